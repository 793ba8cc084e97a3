"""A model folder's `model.json`: all that is needed to run its networks."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveInt, StringConstraints, ValidationError

from argsift.errors import InputError
from argsift.models.loading.hub import stamp
from argsift.models.migrations import upgraded
from argsift.models.thresholds import Cutoffs, Thresholds
from argsift.settings import Settings, explain

SHIPPED = Path(__file__).with_name("shipped")
FORMAT = 4
CLASSIFIERS = ("classification", "second_reader", "multilingual")
PARTS = (*CLASSIFIERS, "similarity")
BASE = "base"  # a part's subfolder for a base model that is not on the hub

Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")]
FileName = Annotated[str, StringConstraints(pattern=rf"^({BASE}/)?\w[\w.-]*$")]


class KnownAnswer(Settings):
    """What a network gave when it was exported, which it must give again when it is loaded."""

    topic: str
    sentences: list[str] = Field(min_length=2)
    outputs: list[float]


class Part(Settings):
    """A network: a base model, and the files of its subfolder that change it."""

    model: str
    revision: str | None = None
    max_tokens: int = Field(64, ge=16)
    files: dict[FileName, str | None] = {}  # with their SHA-256, if it is known
    known_answer: KnownAnswer | None = None
    terms: list[str] = []  # of the base model, and of each corpus that it learned from

    @property
    def has_own_base(self) -> bool:
        return any(name.startswith(f"{BASE}/") for name in self.files)

    def base_model(self, folder: Path) -> str:
        return str(folder / BASE) if self.has_own_base else self.model

    def identity(self, folder: Path) -> list[object]:
        """Returns all that decides what the network computes, for the keys of caches."""
        return [
            self.model_dump(exclude={"files", "known_answer", "terms", "cutoffs"}),
            [checksum(folder / name) for name in self.files],
            None if self.has_own_base else stamp(self.model),
        ]


class ClassifierPart(Part):
    hypothesis: str | None = "{topic}"
    sentence_first: bool | None = None  # by default, only if the base model has an NLI head
    layers: PositiveInt | None = None  # how many of the lowest are kept, under a linear head


class EncoderPart(Part):
    topic_removal: float = Field(0, ge=0, le=1)
    cutoffs: Cutoffs = Cutoffs()


class Manifest(Thresholds):
    format: Literal[4] = 4
    languages: list[Language] = Field(default=["en"], min_length=1)
    preprocessing: Literal["plain", "subject_as_claim"] = "plain"
    point_wording: str | None = "{point}"  # how a point is put to the classifier, if at all
    name_wording: str | None = None  # asks it whether a text can stand as a point's name
    restrictions: list[str] = []  # what the terms forbid, in sentences for a report
    classification: ClassifierPart
    second_reader: ClassifierPart | None = None  # slower and more accurate, in the same languages
    multilingual: ClassifierPart | None = None  # for all other languages
    tested_languages: list[Language] = []  # those in which `multilingual` has been measured
    similarity: EncoderPart
    provenance: dict[str, Any] = {}  # how it was trained. Nothing reads this

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / "model.json"
        _require(folder, path.name)
        try:
            content = json.loads(path.read_bytes())
            if content["format"] > FORMAT:
                raise InputError(f"{folder} is from a newer argsift. Upgrade to use it.")
            manifest = cls.model_validate(upgraded(content))
        except ValidationError as error:
            raise InputError(f"{path} is damaged:\n{explain(error)}") from error
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged: {error}") from error
        for name in manifest.files:
            _require(folder, name)
        return manifest

    def as_point(self, claim: str) -> str:
        return (self.point_wording or "{point}").replace("{point}", claim)

    @property
    def parts(self) -> dict[str, Part]:
        return {name: getattr(self, name) for name in PARTS if getattr(self, name)}

    @property
    def files(self) -> list[str]:
        """Those of the folder that the networks are made of."""
        return [f"{name}/{file}" for name, part in self.parts.items() for file in part.files]


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for name in ("model.json", *Manifest.read(folder).files):
        digest.update((folder / name).read_bytes())
    return digest.hexdigest()[:16]


def checksum(path: Path) -> str:
    content = path.read_bytes()
    if path.suffix in (".json", ".txt"):
        content = content.replace(b"\r\n", b"\n")  # as git may check it out on Windows
    return hashlib.sha256(content).hexdigest()


def _require(folder: Path, name: str) -> None:
    if not (folder / name).is_file():
        raise InputError(
            f"{folder} is not a model folder: it has no {name}. "
            "The pipeline's export stage writes one under results/exports."
        )
