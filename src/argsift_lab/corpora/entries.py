"""The entries of params.yaml that download a file, or make a corpus out of others."""

from pydantic import Field, PositiveInt

from argsift.crowd.options import VoteOptions
from argsift.settings import Settings
from argsift_lab.corpora.own import Labels
from argsift_lab.names import Name


class Download(Settings):
    url: str
    sha256: str = Field(pattern=r"^[0-9a-fA-F]{64}$")
    member: str | None = None


class Consolidation(Settings):
    votes: Name
    items: Name
    labels: Labels | None = None
    controls: dict[str | int, str | int] = {}
    options: VoteOptions = VoteOptions()


class Extension(Settings):
    corpus: Name
    extra: Name
    max_rows: PositiveInt | None = None
