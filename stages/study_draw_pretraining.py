"""Draw the sentences that an encoder is pre-trained on."""

from pathlib import Path

import pandas as pd

from argsift_lab.study.draws import DRAWS, pretraining_rows
from argsift_lab.study.options import ContrastiveRecipe
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(name: str, prepared: Path, draws: Path, out: Path) -> None:
    recipe = entry(ContrastiveRecipe, f"contrastive_runs.{name}.pretrain")
    corpora = {corpus: pd.read_parquet(prepared / f"{corpus}.parquet") for corpus in recipe.corpora}
    rows = pretraining_rows(corpora, pd.read_parquet(draws), recipe)
    write_table(out, rows, DRAWS)
    print(f"{name}: {len(rows):,} sentences of {', '.join(corpora)}")


if __name__ == "__main__":
    run(main)
