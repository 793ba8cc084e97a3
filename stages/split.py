"""Divide an experiment's corpus into folds."""

from pathlib import Path

import pandas as pd

from argsift.tables import write_table
from argsift_lab.corpora.splits import Split, require_dev_pairs, split_corpus
from stages.script import params, run


def main(key: str, corpus: Path, out: Path) -> None:
    folds = split_corpus(pd.read_parquet(corpus), Split(**params(key)))
    if not key.startswith("embeddings."):
        require_dev_pairs(folds, key)
    write_table(out, folds.assign(corpus=corpus.stem))


if __name__ == "__main__":
    run(main)
