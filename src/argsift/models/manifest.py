"""A model folder: `model.json`, and an adapter each for classification and similarity."""

import hashlib
import json
from pathlib import Path
from typing import Literal, Self

from pydantic import PositiveFloat, ValidationError

from argsift.errors import InputError
from argsift.settings import Settings, explain
from argsift_lab.training.recipe import ClassifierRecipe, SimilarityRecipe

SHIPPED = Path(__file__).parents[1] / "models"
FORMAT = 2
PARTS = ("classification", "similarity")
FILES = [
    "model.json",
    *(f"{part}/adapter_{name}" for part in PARTS for name in ("config.json", "model.safetensors")),
]


class Manifest(Settings):
    format: Literal[1, 2] = 2
    classification: ClassifierRecipe
    similarity: SimilarityRecipe
    argument_threshold: float = 0.5  # on p(pro) + p(con)
    cluster_threshold: float = 0.5
    # They calibrate the confidence. Format 1 has neither, and the defaults change nothing.
    temperature: PositiveFloat = 1.0
    none_bias: float = 0.0

    @classmethod
    def read(cls, folder: Path) -> Self:
        for name in FILES:
            if not (folder / name).is_file():
                raise InputError(
                    f"{folder} is not a model folder: it has no {name}. "
                    "The pipeline's export stage writes one under results/exports."
                )
        path = folder / "model.json"
        try:
            content = json.loads(path.read_bytes())
            if content["format"] > FORMAT:
                raise InputError(f"{folder} is from a newer argsift. Upgrade to use it.")
            return cls.model_validate(content)
        except ValidationError as error:
            raise InputError(f"{path} is damaged:\n{explain(error)}") from error
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged: {error}") from error


def fingerprint(folder: Path) -> str:
    return hashlib.sha256(b"".join((folder / name).read_bytes() for name in FILES)).hexdigest()[:16]
