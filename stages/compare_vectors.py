"""Score pairs from an embedder's pooled token vectors. A missing embedder gives no rows."""

import hashlib
from functools import partial
from pathlib import Path

import pandas as pd

from argsift_lab.corpora.splits import split_corpus
from argsift_lab.systems.core.pairs import sentences_of
from argsift_lab.systems.core.running import run_system
from argsift_lab.systems.embedders.options import Embedder
from argsift_lab.systems.vectors.linguistic import LinguisticFeatures
from argsift_lab.systems.vectors.options import VectorSimilarity
from argsift_lab.systems.vectors.similarity import VectorSystem
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(name: str, corpus: Path, folder: Path, out: Path) -> None:
    experiment = entry(VectorSimilarity, f"vector_similarities.{name}")
    embedder = entry(Embedder, f"embedders.{experiment.embedder}")
    rows = pd.read_parquet(corpus)
    if rows.empty or not embedder.is_in(folder):
        write_table(out, rows.head(0))
        return

    from argsift_lab.systems.embedders.embed import sentence_vectors, token_vectors

    folds = split_corpus(rows, experiment.split).assign(corpus=corpus.stem)
    vectors = sentence_vectors(embedder, folder, sentences_of(rows))
    checksum = hashlib.sha256(b"".join(vector.tobytes() for vector in vectors.values()))
    further = None
    if experiment.method == "svr_full":
        further = LinguisticFeatures(sentences_of(rows), partial(token_vectors, embedder, folder))
    system = VectorSystem(experiment.method, vectors, further)
    run_system(system, folds, 0, out, checksum.hexdigest())


if __name__ == "__main__":
    run(main)
