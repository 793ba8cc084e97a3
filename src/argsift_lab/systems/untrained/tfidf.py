"""The tf-idf baseline."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from argsift.errors import InputError


def tfidf_cosines(pairs: pd.DataFrame, training_texts: list[str]) -> np.ndarray:
    """The vocabulary and its weights come from `training_texts` alone."""
    try:
        vectorizer = TfidfVectorizer(stop_words="english").fit(training_texts)
    except ValueError as error:
        raise InputError("The training sentences hold nothing but stop words.") from error
    codes, texts = pd.factorize(pairs[["sentence_1", "sentence_2"]].to_numpy().ravel())
    vectors = vectorizer.transform(texts)
    return np.asarray(vectors[codes[::2]].multiply(vectors[codes[1::2]]).sum(axis=1)).ravel()
