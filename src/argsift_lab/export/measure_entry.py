"""An entry of `measures` in params.yaml."""

from pathlib import Path
from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from argsift.settings import Settings
from argsift_lab.export.options import Wording
from argsift_lab.names import Name


class Measure(Settings):
    model: Path
    corpus: Name
    rows: Literal["dev", "test", "all"]
    system: str | None = None
    unit: Literal["sentence", "comment"] = "sentence"  # what a row of the corpus is
    labels: NonNegativeInt = 0  # how many of a topic's comments to label, to see what they teach
    topics: list[str] = []
    max_topics: PositiveInt | None = None  # a random sample of them, where all would take long
    wordings: dict[Name, Wording] = {}
