"""Split an LSTM's corpus and store its token vectors. A missing embedder gives no rows."""

from pathlib import Path

import pandas as pd

from argsift_lab.corpora.splits import Split, split_corpus
from argsift_lab.systems.embedders.options import Embedder
from argsift_lab.systems.embedders.store import write_tokens
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(name: str, corpus: Path, folder: Path, split: Path, out: Path) -> None:
    embedder = entry(Embedder, f"embedders.{folder.name}")
    rows = pd.read_parquet(corpus)
    if rows.empty or not embedder.is_in(folder):
        rows = rows.head(0)
        write_tokens(out, [])
    else:
        from argsift_lab.systems.embedders.embed import token_vectors

        write_tokens(out, token_vectors(embedder, folder, [*rows["topic"], *rows["sentence"]]))
    folds = split_corpus(rows, entry(Split, f"lstms.{name}.split"))
    write_table(split, folds.assign(corpus=corpus.stem))


if __name__ == "__main__":
    run(main)
