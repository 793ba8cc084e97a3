"""Score pairs from an embedder's pooled token vectors: by their cosine, or with the SVR."""

from pathlib import Path

import pandas as pd

from argsift.tables import write_table
from argsift_lab.corpora.pairs import pairs_to_score, sentences_of, without_training
from argsift_lab.corpora.splits import Split, require_dev_pairs, split_corpus
from argsift_lab.systems.embedders.options import read_embedder
from argsift_lab.systems.embedders.svr import cosines, svr_scores
from stages.script import params, run


def main(name: str, corpus: Path, folder: Path, out: Path) -> None:
    entry, rows = params("vector_similarities")[name], pd.read_parquet(corpus)
    embedder = read_embedder(params("embedders")[folder.name])
    if rows.empty or not embedder.is_in(folder):
        return write_table(out, rows.head(0))

    from argsift_lab.systems.embedders.embed import sentence_vectors

    folds = split_corpus(rows, Split(**entry["split"])).assign(corpus=corpus.stem)
    if trained := entry.get("method") == "svr":
        require_dev_pairs(folds, f"vector_similarities.{name}.split")
    else:
        folds = without_training(folds)
    vectors, scored = sentence_vectors(embedder, folder, sentences_of(rows)), []
    for _, fold in folds.groupby("fold"):
        training = fold[fold["role"] == "train"]
        pairs = pairs_to_score(fold.drop(training.index))
        scores = svr_scores(training, pairs, vectors) if trained else cosines(pairs, vectors)
        scored.append(pairs.assign(prediction=scores))
    return write_table(out, pd.concat(scored))


if __name__ == "__main__":
    run(main)
