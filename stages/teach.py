"""Draw the rows that a student learns from and is tuned on, and let its teacher label them."""

from pathlib import Path

import pandas as pd

from argsift.models.model import open_model
from argsift.tables import write_table
from argsift_lab.export.mixture import stance_training_rows, tuning_rows
from argsift_lab.export.options import StanceMix
from argsift_lab.export.teaching import soft_labels
from stages.script import entry, run


def main(key: str, teacher: Path, prepared: Path, out: Path) -> None:
    mix = entry(StanceMix, key)
    corpora = {
        name: pd.read_parquet(prepared / f"{name}.parquet").assign(corpus=name)
        for name in mix.stance_rows
    }
    write_table(out / "tuning.parquet", tuning_rows(corpora, mix))
    rows = stance_training_rows(corpora, mix)
    write_table(out / "classification.parquet", soft_labels(rows, open_model(teacher)))


if __name__ == "__main__":
    run(main)
