"""Turn a corpus into a table of sentences, pairs or votes. A missing one gives no rows."""

from pathlib import Path

import pandas as pd

from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.own import OwnCorpus
from argsift_lab.corpora.readers import READERS
from argsift_lab.tables import SHAPES, write_table
from stages.script import entry, run


def main(name: str, out: Path, source: Path | None = None) -> None:
    if source is None:
        own_corpus = entry(OwnCorpus, f"own_corpora.{name}")
        rows, shape = own_corpus.read(), own_corpus.shape
    else:
        corpus = CATALOGUE[name]
        rows = READERS[name](source) if corpus.is_in(source) else pd.DataFrame()
        shape = corpus.shape
    write_table(out, rows, SHAPES[shape])
    print(f"{name}: {len(rows):,} {shape}")


if __name__ == "__main__":
    run(main)
