"""Add another corpus's train rows to a corpus, as extra rows that are only ever trained on."""

from pathlib import Path

import pandas as pd

from argsift.tables import EXTRA, PAIRS, SENTENCES, write_table
from stages.script import params, run


def main(name: str, corpus: Path, extra: Path, out: Path) -> None:
    rows, added = pd.read_parquet(corpus), pd.read_parquet(extra)
    added = added[added["split"].fillna("train") == "train"].sample(frac=1, random_state=0)
    added = added.iloc[: params("extended")[name].get("max_rows") if len(rows) else 0]
    joined = pd.concat([rows, added.assign(split=EXTRA, similar=None)])
    write_table(out, joined, SENTENCES if "sentence" in rows else PAIRS)


if __name__ == "__main__":
    run(main)
