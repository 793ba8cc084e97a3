"""The entries of params.yaml that download a file, or add one corpus to another."""

from pathlib import Path

from pydantic import Field, PositiveInt

from argsift.settings import Settings
from argsift_lab.names import Name


class Download(Settings):
    url: str
    sha256: str = Field(pattern=r"^[0-9a-fA-F]{64}$")
    member: str | None = None

    @property
    def local_source(self) -> Path | None:
        return None if "://" in self.url else Path(self.url).expanduser()


class Extension(Settings):
    corpus: Name
    extra: Name
    max_rows: PositiveInt | None = None
