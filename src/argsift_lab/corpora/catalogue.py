"""The corpora that argsift knows, and where their files come from."""

import shutil
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from argsift.settings import Settings
from argsift.storage.files import replacing
from argsift_lab.corpora.fetch import (
    Address,
    NotFoundError,
    fetch_file,
    mirror_addresses,
    mirror_folder,
    scratch_folder,
)


class Corpus(Settings):
    name: str
    shape: Literal["sentences", "pairs", "votes"]
    credit: str
    files: dict[str, str] = {}  # SHA-256 by path
    checksum_list: str | None = None  # in checksums/, for a corpus of hundreds of files
    unchecked: list[str] = []  # patterns of files placed by hand, of which no checksum is known
    files_of: str | None = None  # the entry whose files it reads
    archive: str | None = None
    publisher_url: str | None = None
    folder_url: str | None = None
    file_urls: dict[str, str] = {}  # by path, for files that lie in different places
    by_hand: str | None = None
    restricted: bool = False  # although it can be downloaded

    @property
    def is_restricted(self) -> bool:
        """Whether its text, or tables made from it, may not be passed on."""
        return self.restricted or (self.by_hand is not None and self.shape != "votes")

    @property
    def mirror_name(self) -> str:
        return self.files_of or self.name

    def checksums(self) -> dict[str, str]:
        if self.checksum_list is None:
            return self.files
        listed = (Path(__file__).with_name("checksums") / self.checksum_list).read_text("utf-8")
        return {file: sha256 for sha256, file in map(str.split, listed.splitlines())}

    def is_in(self, folder: Path) -> bool:
        return all((folder / file).is_file() for file in self.checksums()) and all(
            any(folder.glob(pattern)) for pattern in self.unchecked
        )

    def steps(self, folder: Path) -> str:
        wanted = [*self.files, *self.unchecked]
        files = "".join(f"\n  {(folder / file).as_posix()}" for file in wanted)
        return f"{self.name} must be placed by hand. {self.by_hand}\nThen put it at:{files}"

    def fetch(self, folder: Path) -> None:
        """Get every file, except those that must be placed by hand and that no mirror has."""
        self._copy_unchecked(folder)
        first = 0  # The source that gave the last file: one that failed is not asked for each.
        with scratch_folder() as downloads:
            for file, sha256 in self.checksums().items():
                # Rebuilt text differs from user to user, so it has no checksum to meet.
                if self.by_hand and (folder / file).is_file():
                    continue
                addresses = self._addresses(file)
                in_turn = addresses[first:] + addresses[:first]
                try:
                    if used := fetch_file(folder / file, sha256, in_turn, Path(downloads)):
                        first = addresses.index(used)
                except NotFoundError:
                    if not self.by_hand:
                        raise
                    return

    def _copy_unchecked(self, folder: Path) -> None:
        if (mirror := mirror_folder()) is None:
            return
        source = mirror / self.mirror_name
        for pattern in [pattern for pattern in self.unchecked if not any(folder.glob(pattern))]:
            for path in source.glob(pattern):
                with replacing(folder / path.relative_to(source)) as draft:
                    shutil.copyfile(path, draft)

    def _addresses(self, file: str) -> list[Address]:
        addresses = mirror_addresses(f"{self.mirror_name}/{file}")
        if self.archive:
            addresses.append(Address(self.archive, member=file))
        if file in self.file_urls:
            addresses.append(Address(self.file_urls[file]))
        urls = filter(None, [self.publisher_url, self.folder_url])
        return addresses + [Address(f"{url}/{file}") for url in urls]


def _corpora(entries: dict[str, Any]) -> Iterator[Corpus]:
    """An entry with `parts` is not itself a corpus: its files hold one for each part."""
    for name, entry in entries.items():
        fields = entries.get(entry.get("files_of"), {}) | entry
        if parts := fields.pop("parts", None):
            yield from (Corpus(name=f"{name}_{part}", files_of=name, **fields) for part in parts)
        else:
            yield Corpus(name=name, **fields)


_ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CATALOGUE = {corpus.name: corpus for corpus in _corpora(_ENTRIES)}
GAIC_CORPORA: list[str] = _ENTRIES["gaic"]["parts"]
