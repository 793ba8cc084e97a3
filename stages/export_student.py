"""Write a model folder: a student's classifier with its thresholds, and its teacher's encoder."""

from pathlib import Path

import pandas as pd

from argsift.models.model import model_from
from argsift_lab.export.calibration import tune_thresholds
from argsift_lab.export.entry import Student
from argsift_lab.export.folder import assemble_student, write_manifest
from stages.script import entry, run


def main(name: str, weights: Path, taught: Path, out: Path) -> None:
    student = entry(Student, f"students.{name}")
    corpora = pd.read_parquet(taught / "classification.parquet")["corpus"]
    manifest = assemble_student(student.classification, corpora, weights, student.teacher, out)
    tuned = tune_thresholds(model_from(out, manifest), pd.read_parquet(taught / "tuning.parquet"))
    write_manifest(manifest.model_copy(update=tuned.model_dump()), out)


if __name__ == "__main__":
    run(main)
