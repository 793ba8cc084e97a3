"""Divide an experiment's corpus into folds."""

from pathlib import Path

import pandas as pd

from argsift_lab.corpora.splits import Split, split_corpus
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(key: str, corpus: Path, out: Path) -> None:
    folds = split_corpus(pd.read_parquet(corpus), entry(Split, key))
    write_table(out, folds.assign(corpus=corpus.stem))


if __name__ == "__main__":
    run(main)
