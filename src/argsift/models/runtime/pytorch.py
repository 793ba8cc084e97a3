"""The classifier as it was trained, behind the same call as the int8 one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from argsift.models.networks.layers import skip_unread_tokens
from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.training.recipe import ClassifierRecipe


class PyTorchClassifier:
    def __init__(self, folder: Path, recipe: ClassifierRecipe) -> None:
        self._classifier = StanceClassifier.from_adapter(folder, recipe)
        skip_unread_tokens(self._classifier.checkpoint.network)

    def judge(
        self, topic: str, sentences: Sequence[str], progress: str | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The probabilities of `STANCES`, and which sentences were cut."""
        inputs = [topic] * len(sentences), sentences
        return self._classifier.probabilities(*inputs, progress), self._classifier.overflows(
            *inputs
        )
