"""Private. Telling the files that `init` wrote from a user's work."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from dulwich.errors import NotGitRepository
from dulwich.object_store import iter_tree_contents
from dulwich.objects import Blob
from dulwich.repo import Repo

RECORD = "workflow/written.txt"
RECORD_HEADER = "# Format 1. What `argsift init` wrote: the start of each file's Git blob id.\n"
ID_LENGTH = 12


class Version(NamedTuple):
    """One content of one file."""

    blob_id: str
    path: str


def version_of(path: str, content: bytes) -> Version:
    # Git on Windows may have changed the line ends.
    if b"\0" not in content:
        content = content.replace(b"\r\n", b"\n")
    return Version(Blob.from_string(content).id.decode()[:ID_LENGTH], path)


def record_of(versions: Iterable[Version]) -> bytes:
    lines = (f"{version.blob_id} {version.path}\n" for version in versions)
    return (RECORD_HEADER + "".join(lines)).encode()


def written_versions(workspace: Path) -> set[Version]:
    record = workspace / RECORD
    lines = record.read_text(encoding="utf-8").splitlines() if record.is_file() else []
    return {Version(*line.split(" ", 1)) for line in lines if " " in line and line[0] != "#"}


def committed_versions(workspace: Path) -> set[Version]:
    try:
        with Repo(workspace) as repo:
            tree = repo.get_object(repo.head()).tree  # type: ignore[attr-defined]
            return {
                Version(file.sha.decode()[:ID_LENGTH], file.path.decode(errors="surrogateescape"))
                for file in iter_tree_contents(repo.object_store, tree)
                if file.sha and file.path
            }
    except (NotGitRepository, KeyError):  # KeyError: there is no commit yet.
        return set()
