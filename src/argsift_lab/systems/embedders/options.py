"""Which token vectors a system reads."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from argsift.settings import Settings

FileName = Annotated[str, StringConstraints(pattern=r"^\w[\w.+-]*$")]


class _Embedder(Settings):
    source: str = ""  # where its files come from

    @property
    def files(self) -> list[str]:
        return [name for key, name in self if key in ("vectors", "options", "weights")]

    def is_in(self, folder: Path) -> bool:
        return all((folder / file).is_file() for file in self.files)

    def steps(self, folder: Path) -> str:
        files = "".join(f"\n  {(folder / file).as_posix()}" for file in self.files)
        return (
            f"The embedder {folder.name} must be placed by hand. {self.source}\nPut it at:{files}"
        )


class Static(_Embedder):
    kind: Literal["static"]
    vectors: FileName


class Elmo(_Embedder):
    kind: Literal["elmo"]
    options: FileName
    weights: FileName


class InferSent(_Embedder):
    kind: Literal["infersent"]
    version: Literal[1, 2]
    vectors: FileName
    weights: FileName


class Transformer(_Embedder):
    kind: Literal["transformer"]
    model: str
    revision: str | None = None
    max_tokens: int = Field(64, ge=16)


Embedder = Annotated[Static | Elmo | InferSent | Transformer, Field(discriminator="kind")]
