"""Draw the rows that an exported model learns from and is tuned on."""

from pathlib import Path

import pandas as pd

from argsift.models.manifest import CLASSIFIERS
from argsift_lab.export.mixture import training_rows, tuning_rows
from argsift_lab.export.options import Mix
from argsift_lab.export.similarity_mix import similarity_training_pairs
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(key: str, prepared: Path, out: Path) -> None:
    mix = entry(Mix, key)
    corpora = {
        name: pd.read_parquet(prepared / f"{name}.parquet").assign(corpus=name)
        for name in mix.corpora
    }
    for part in CLASSIFIERS:
        write_table(out / f"{part}.parquet", training_rows(corpora, mix, part))
    write_table(out / "similarity.parquet", similarity_training_pairs(corpora, mix))
    write_table(out / "tuning.parquet", tuning_rows(corpora, mix))


if __name__ == "__main__":
    run(main)
