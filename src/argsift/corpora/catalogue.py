"""The corpora that argsift knows, and where their files come from."""

import tomllib
from pathlib import Path
from typing import Literal

from argsift.corpora.fetch import (
    Address,
    NotFoundError,
    fetch_file,
    mirror_addresses,
    scratch_folder,
)
from argsift.settings import Settings


class Corpus(Settings):
    name: str
    shape: Literal["sentences", "pairs"]
    credit: str
    files: dict[str, str]  # SHA-256 by path
    archive: str | None = None
    folder_url: str | None = None
    by_hand: str | None = None

    def is_in(self, folder: Path) -> bool:
        return all((folder / file).is_file() for file in self.files)

    def steps(self, folder: Path) -> str:
        files = "".join(f"\n  {(folder / file).as_posix()}" for file in self.files)
        return f"{self.name} must be placed by hand. {self.by_hand}\nThen put it at:{files}"

    def fetch(self, folder: Path) -> None:
        """Get every file, except those that must be placed by hand and that no mirror has."""
        with scratch_folder() as downloads:
            for file, sha256 in self.files.items():
                # Rebuilt text differs from user to user, so it has no checksum to meet.
                if self.by_hand and (folder / file).is_file():
                    continue
                try:
                    fetch_file(folder / file, sha256, self._addresses(file), Path(downloads))
                except NotFoundError:
                    if not self.by_hand:
                        raise
                    return

    def _addresses(self, file: str) -> list[Address]:
        addresses = mirror_addresses(f"{self.name}/{file}")
        if self.archive:
            addresses.append(Address(self.archive, member=file))
        if self.folder_url:
            addresses.append(Address(f"{self.folder_url}/{file}"))
        return addresses


_ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CATALOGUE = {name: Corpus(name=name, **entry) for name, entry in _ENTRIES.items()}
