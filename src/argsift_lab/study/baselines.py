"""The two learners that read no words."""

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from argsift_lab.study.transfer import Learner

TREE_DEPTHS = (2, 4, 8, 16)


def guess(train: pd.DataFrame, sentences: list[str], setting: float, seed: int) -> np.ndarray:
    # Seeded by the training rows too, or every source would make the same guesses.
    return np.random.default_rng([seed, *train["row"]]).random(len(sentences))


def decision_tree(features: pd.DataFrame) -> Learner:
    """`features` is indexed by sentence."""

    def learn(train: pd.DataFrame, sentences: list[str], depth: float, seed: int) -> np.ndarray:
        tree = DecisionTreeClassifier(max_depth=int(depth), random_state=seed)
        tree.fit(features.loc[train["sentence"]], train["argument"])
        return tree.predict_proba(features.loc[sentences])[:, 1]

    return learn
