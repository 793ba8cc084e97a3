"""Divide an experiment's corpus into folds."""

from pathlib import Path

import pandas as pd

from argsift.corpora.splits import DEV, Split, split_corpus
from argsift.errors import InputError
from argsift.tables import write_table
from stages.script import params, run


def main(key: str, corpus: Path, out: Path) -> None:
    folds = split_corpus(pd.read_parquet(corpus), Split(**params(key)))
    needs_tuning = "similar" in folds and folds["similar"].notna().any()
    if needs_tuning and not key.startswith("embeddings.") and not (folds["role"] == DEV).any():
        raise InputError(f"{key} leaves no dev pairs to tune a trained model's thresholds on.")
    write_table(out, folds.assign(corpus=corpus.stem))


if __name__ == "__main__":
    run(main)
