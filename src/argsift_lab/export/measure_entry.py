"""An entry of `measures` in params.yaml."""

from pathlib import Path
from typing import Literal

from argsift.settings import Settings
from argsift_lab.export.options import Wording
from argsift_lab.names import Name


class Measure(Settings):
    model: Path
    corpus: Name
    rows: Literal["dev", "test", "all"]
    system: str | None = None
    topics: list[str] = []
    wordings: dict[Name, Wording] = {}
