"""Pre-train an encoder contrastively on arguments and other sentences."""

from pathlib import Path

import pandas as pd

from argsift_lab.study.contrastive import pretrain
from argsift_lab.study.options import ContrastiveRecipe
from stages.script import entry, run


def main(name: str, rows: Path, out: Path) -> None:
    recipe = entry(ContrastiveRecipe, f"contrastive_runs.{name}.pretrain")
    pretrain(pd.read_parquet(rows), recipe, out)


if __name__ == "__main__":
    run(main)
