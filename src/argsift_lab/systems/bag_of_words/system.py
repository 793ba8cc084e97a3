"""The kind `bag_of_words`: logistic regression on a sentence's tf-idf vector, without the topic."""

import numpy as np
import pandas as pd
from pydantic import PositiveFloat
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from argsift.settings import Settings
from argsift.stances import ARGUMENT, PRO, STANCES
from argsift_lab.systems.core.protocol import System


class BagOfWords(System):
    task = "classification"

    class Recipe(Settings):  # the keys under `train`
        c: PositiveFloat = 1.0

    def predict(self, training: pd.DataFrame, rows: pd.DataFrame, seed: int) -> np.ndarray:
        regression = LogisticRegression(C=self.recipe.c, class_weight="balanced", max_iter=1000)
        model = make_pipeline(TfidfVectorizer(), regression)
        # Where arguments have no side, scoring adds up pro and con.
        model.fit(training["sentence"], training["label"].replace(ARGUMENT, PRO))
        probabilities = pd.DataFrame(model.predict_proba(rows["sentence"]), columns=model.classes_)
        return probabilities.reindex(columns=STANCES, fill_value=0).to_numpy()
