"""Choosing between int8 in ONNX Runtime and PyTorch, which is loaded only when it is needed."""

import os
import platform
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from argsift.errors import InputError
from argsift.models.runtime.cache import converted
from argsift.models.runtime.int8 import Int8Classifier, Int8Encoder, Int8Network, Parts
from argsift_lab.training.recipe import ClassifierRecipe, SimilarityRecipe

if TYPE_CHECKING:
    from argsift.models.runtime.pytorch import PyTorchClassifier
    from argsift_lab.systems.similarity.bi_encoder import BiEncoder

    Classifier = Int8Classifier | PyTorchClassifier
    Encoder = Int8Encoder | BiEncoder

ENGINES = ("auto", "int8", "pytorch")


def open_classifier(folder: Path, recipe: ClassifierRecipe) -> "Classifier":
    if parts := _int8_parts(folder, recipe):
        return Int8Classifier(Int8Network(parts), recipe.hypothesis, bool(parts["sentence_first"]))
    from argsift.models.runtime.pytorch import PyTorchClassifier

    return PyTorchClassifier(folder, recipe)


def open_encoder(folder: Path, recipe: SimilarityRecipe) -> "Encoder":
    if parts := _int8_parts(folder, recipe):
        return Int8Encoder(Int8Network(parts), recipe.topic_removal)
    from argsift_lab.systems.similarity.bi_encoder import BiEncoder

    return BiEncoder.from_adapter(folder, recipe)


def _int8_parts(folder: Path, recipe: ClassifierRecipe | SimilarityRecipe) -> Parts:
    """Empty where PyTorch is to run the network."""
    engine = os.environ.get("ARGSIFT_ENGINE") or "auto"
    if engine not in ENGINES:
        raise InputError(f"ARGSIFT_ENGINE is {engine!r}; it must be one of {', '.join(ENGINES)}.")
    if engine == "pytorch" or (engine == "auto" and _has_gpu()):
        return {}
    parts = converted(folder, recipe)
    return {} if engine == "auto" and parts.get("bf16_wins") else parts


def _has_gpu() -> bool:
    """Asking PyTorch takes seconds, so it is asked only where there is a sign of one."""
    is_apple_silicon = (platform.system(), platform.machine()) == ("Darwin", "arm64")
    if not (is_apple_silicon or any(map(shutil.which, ("nvidia-smi", "rocm-smi", "amd-smi")))):
        return False
    from argsift.models.networks.hardware import best_device

    return best_device().type != "cpu"
