"""How far the two sentences of a pair make the same point."""

import numpy as np
import pandas as pd

from argsift.models.protocol import Model

PAIRS_AT_A_TIME = 10_000


def pair_similarities(model: Model, pairs: pd.DataFrame, progress: bool = False) -> np.ndarray:
    """The cosine for each row of `topic`, `sentence_1` and `sentence_2`."""
    scores = np.empty(len(pairs))
    for topic, places in pairs.groupby("topic").indices.items():
        sentences = pairs[["sentence_1", "sentence_2"]].iloc[places].to_numpy()
        codes, texts = pd.factorize(sentences.ravel())
        vectors = model.encoder.embed(topic, list(texts), progress)
        first, second = codes.reshape(-1, 2).T
        for start in range(0, len(places), PAIRS_AT_A_TIME):
            part = slice(start, start + PAIRS_AT_A_TIME)
            scores[places[part]] = np.vecdot(vectors[first[part]], vectors[second[part]])
    return scores.clip(-1, 1)
