"""Add another corpus's train rows to a corpus, as extra rows that are only ever trained on."""

from pathlib import Path

import pandas as pd

from argsift_lab.corpora.entries import Extension
from argsift_lab.tables import EXTRA, PAIRS, SENTENCES, write_table
from stages.script import entry, run


def main(name: str, prepared: Path, out: Path) -> None:
    extension = entry(Extension, f"extended.{name}")
    rows = pd.read_parquet(prepared / f"{extension.corpus}.parquet")
    added = pd.read_parquet(prepared / f"{extension.extra}.parquet")
    added = added[added["split"].fillna("train") == "train"].sample(frac=1, random_state=0)
    added = added.iloc[: extension.max_rows if len(rows) else 0]
    joined = pd.concat([rows, added.assign(split=EXTRA, similar=None)])
    write_table(out, joined, SENTENCES if "sentence" in rows else PAIRS)


if __name__ == "__main__":
    run(main)
