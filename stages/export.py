"""Write a model folder: the two adapters, their tuned thresholds and a card."""

import os
import shutil
from pathlib import Path

import pandas as pd

from argsift.files import write_json, write_text
from argsift.models.manifest import PARTS, Manifest
from argsift.models.model import MapModel
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.export.calibration import (
    calibrate,
    classify_labelled,
    tune_argument_threshold,
    tune_cluster_threshold,
)
from stages.script import params, run


def main(name: str, adapters: Path, mix: Path, out: Path) -> None:
    # The cluster threshold's curve is flat enough for int8's rounding to move its peak far.
    os.environ["ARGSIFT_ENGINE"] = "pytorch"
    export = params("exports")[name]
    manifest = Manifest(**{part: export[part] for part in PARTS})
    model, rows = MapModel(adapters, manifest), pd.read_parquet(mix / "tuning.parquet")
    classified = classify_labelled(model, rows[rows["for_stance"]])
    tuned = calibrate(classified) | {
        "argument_threshold": tune_argument_threshold(model, classified),
        "cluster_threshold": tune_cluster_threshold(model, rows),
    }
    card = [
        "# argsift map model",
        "",
        "Two LoRA adapters for English text. Use them with `argsift map --model`.",
        "The terms of each base model and corpus below apply to them.",
    ]
    for part in PARTS:
        shutil.copytree(adapters / part, out / part, dirs_exist_ok=True)
        card += ["", f"## {part.capitalize()}, on {export[part]['model']}", ""]
        for corpus, count in (
            pd.read_parquet(mix / f"{part}.parquet")["corpus"].value_counts().items()
        ):
            credit = CATALOGUE[corpus].credit if corpus in CATALOGUE else f"own corpus `{corpus}`"
            card.append(f"- {count:,} rows: {credit}")
    write_text(out / "README.md", "\n".join(card) + "\n")
    write_json(out / "model.json", manifest.model_dump() | tuned)


if __name__ == "__main__":
    run(main)
