"""Score pairs by the cosine of tf-idf or encoder vectors, or at random, with no training."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from argsift_lab.corpora.pairs import pairs_to_score, sentences_of, without_training
from argsift_lab.systems.untrained.options import RANDOM, TFIDF, Embedding
from argsift_lab.systems.untrained.tfidf import tfidf_cosines
from stages.folds import predict_folds
from stages.script import params, run


def main(key: str, split: Path, out: Path) -> None:
    embedding = Embedding(**params(key))

    @cache
    def encoder() -> Callable[[pd.DataFrame, str], np.ndarray]:
        from argsift.models.networks.checkpoint import Checkpoint
        from argsift_lab.systems.similarity.bi_encoder import BiEncoder

        checkpoint = Checkpoint(embedding.model, embedding.revision, embedding.max_tokens)
        return BiEncoder(checkpoint, embedding.topic_removal).score

    def predict(fold: pd.DataFrame) -> pd.DataFrame:
        fold = without_training(fold)
        pairs = pairs_to_score(fold)
        if embedding.model == RANDOM:
            scores = np.random.default_rng(fold["fold"].iloc[0]).random(len(pairs))
        elif embedding.model == TFIDF:
            counted = fold if embedding.vocabulary == "all" else fold[fold["role"] == "dev"]
            scores = tfidf_cosines(pairs, sentences_of(counted))
        else:
            scores = encoder()(pairs, "Embedding")
        return pairs.assign(prediction=scores)

    predict_folds(split, embedding, predict, out)


if __name__ == "__main__":
    run(main)
