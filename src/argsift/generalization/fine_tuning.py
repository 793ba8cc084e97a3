"""Any encoder as a learner of argument or not."""

import numpy as np
import pandas as pd

from argsift.classification.classifier import StanceClassifier
from argsift.generalization.options import StudyRecipe
from argsift.generalization.transfer import Learner
from argsift.stances import ARGUMENT, NONE, STANCES
from argsift.training.recipe import ClassifierRecipe, Recipe


def fine_tuning(recipe: StudyRecipe) -> Learner:
    # A fixed hypothesis takes the place of the topic, which few of the corpora have.
    topic = recipe.hypothesis or ""
    shared = recipe.model_dump(include=set(Recipe.model_fields) - {"learning_rate"})

    def learn(train: pd.DataFrame, sentences: list[str], rate: float, seed: int) -> np.ndarray:
        if recipe.max_rows_a_source:
            train = train.groupby(["corpus", "argument"]).head(recipe.max_rows_a_source // 2)
        model = StanceClassifier.train(
            train.assign(topic=topic, label=np.where(train["argument"], ARGUMENT, NONE)),
            ClassifierRecipe(**shared, learning_rate=rate, hypothesis="{topic}" if topic else None),
            seed,
        )
        return 1 - model.probabilities([topic] * len(sentences), sentences)[:, STANCES.index(NONE)]

    return learn
