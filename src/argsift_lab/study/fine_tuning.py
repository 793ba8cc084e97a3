"""Any encoder as a learner of argument or not.

It has two classes of its own. With pro and con merged, a stance classifier starts at two to one
for an argument, and a short run on balanced rows can end without ever saying no.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import one_hot

from argsift.models.networks.classifier import Classifier, output_by_label
from argsift.models.networks.layers import skip_unread_tokens
from argsift_lab.study.options import StudyRecipe
from argsift_lab.study.transfer import Learner
from argsift_lab.training.classifier import train_classifier
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.loop import open_for_training

NO, YES = 0, 1


def fine_tuning(recipe: StudyRecipe, folder: Path | None = None) -> Learner:
    """`folder` keeps the frozen layers' states from run to run."""
    frozen = FrozenStates(recipe, folder)

    def learn(train: pd.DataFrame, sentences: list[str], rate: float, seed: int) -> np.ndarray:
        if recipe.max_rows_a_source:
            train = train.groupby(["corpus", "argument"]).head(recipe.max_rows_a_source // 2)
        model = _open(recipe, seed)
        no_topics = [""] * len(train)
        inputs = model.tokenize(no_topics, list(train["sentence"]))
        labels = torch.tensor(train["argument"].to_numpy(np.int64), device=model.checkpoint.device)
        at_rate = recipe.model_copy(update={"learning_rate": rate})
        train_classifier(model, inputs, one_hot(labels, 2).bool(), at_rate, seed, frozen)
        return model.probabilities([""] * len(sentences), sentences)[:, YES]

    return learn


def _open(recipe: StudyRecipe, seed: int) -> Classifier:
    hypothesis = recipe.hypothesis or None
    if recipe.layers:
        checkpoint, outputs = open_for_training(recipe, seed), [NO, YES]
    else:
        # An NLI head has three outputs, and is kept only if that many are asked for.
        checkpoint = open_for_training(recipe, seed, outputs=3 if hypothesis else 2)
        skip_unread_tokens(checkpoint.network)
        named = output_by_label(checkpoint)
        outputs = [named.get("neutral", NO), named.get("entailment", YES)]
    return Classifier(checkpoint, hypothesis, sentence_first=True, outputs=outputs)
