"""An entry of `maps` in params.yaml."""

from pathlib import Path

from argsift.settings import Settings
from argsift.surveys.options import MapOptions


class Map(Settings):
    input: Path
    model: Path
    options: MapOptions
    labels: Path | None = None
    key_points: Path | None = None
    edits: Path | None = None

    @property
    def optional_files(self) -> dict[str, Path]:
        files = {"labels": self.labels, "key_points": self.key_points, "edits": self.edits}
        return {key: file for key, file in files.items() if file is not None}
