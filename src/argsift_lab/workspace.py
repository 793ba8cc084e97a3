"""Private. Writing a pipeline workspace."""

import io
import logging
import os
import shutil
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from dulwich.repo import Repo

from argsift.errors import InputError
from argsift_lab.sharing import SHARING, protect_restricted_text
from argsift_lab.workspace_changes import (
    RECORD,
    committed_versions,
    record_of,
    version_of,
    written_versions,
)
from argsift_lab.workspace_migration import migrated_params

log = logging.getLogger("argsift")

PACKAGE = Path(__file__).parent
# A wheel carries the pipeline inside the package; a checkout has it at the top.
TEMPLATE = PACKAGE / "_workspace" if (PACKAGE / "_workspace").is_dir() else PACKAGE.parents[1]
PRESETS = {
    "sample": "params.yaml",
    "cpu": "workflow/presets/cpu.yaml",
    "paper": "workflow/presets/paper.yaml",
}
# The workspace gets its own copy of the library: DVC tracks it as the stages' code, and
# installing another argsift then neither breaks the workspace nor makes its results stale.
CODE = {
    "src/argsift": PACKAGE.with_name("argsift"),
    "src/argsift_lab": PACKAGE,
    "stages": TEMPLATE / "stages",
    "workflow": TEMPLATE / "workflow",
    "profiles": TEMPLATE / "profiles",
}
DATA = {name: TEMPLATE / name for name in ("data/sample", "data/labels")}
GRAPH = ["Snakefile", "dvc.yaml"]
# An update adds these if they are missing, and never replaces them.
SETTINGS = [
    ".dvc/config",
    ".dvc/.gitignore",
    ".dvcignore",
    ".gitattributes",
    ".gitignore",
    "data/linked/.gitignore",
    SHARING,
]
IGNORED = ["__pycache__", "_workspace", ".*_cache", ".DS_Store", "Thumbs.db"]
DRAFT = ".argsift.partial"
OLD_PARAMS, OLD_CODE = "old_params.yaml", "old_code.zip"
NOTICES = {
    OLD_PARAMS: "params.yaml is rewritten in format 2: `classifiers`, `similarities` and "
    f"`embeddings` are now under `systems`, and `students` is gone. {OLD_PARAMS} is what you had.",
    OLD_CODE: f"The replaced and removed files are in {OLD_CODE}, with any edits of yours.",
}


def write_workspace(folder: Path, preset: str | None, update: bool) -> None:
    if preset is not None and preset not in PRESETS:
        raise InputError(f"The preset {preset!r} is not one of {', '.join(PRESETS)}.")
    is_new = not folder.exists() or (
        folder.is_dir() and all(entry.name in (".git", DRAFT) for entry in folder.iterdir())
    )
    if not is_new:
        _check_updatable(folder, update)

    files = _template_files()
    if is_new or preset is not None:
        files["params.yaml"] = (TEMPLATE / PRESETS[preset or "sample"]).read_bytes()
    outdated: list[str] = []
    kept: dict[str, bytes] = {}
    if not is_new and (folder / RECORD).is_file():
        outdated = _outdated_files(folder, files)
    elif not is_new:
        # Without a record, a user's work cannot be told from what an early version wrote.
        differing = _differing_files(folder, files)
        outdated = [path for path in differing if path not in files]
        kept = {OLD_CODE: _zipped(folder, differing)} if differing else {}
    versions = {version_of(path, content) for path, content in files.items()}
    if "params.yaml" not in files:
        # It stays the user's, and so does the record of whether it was edited.
        versions |= {known for known in written_versions(folder) if known.path == "params.yaml"}
        old = (folder / "params.yaml").read_bytes() if (folder / "params.yaml").is_file() else b""
        if migrated := migrated_params(old):
            files["params.yaml"], kept[OLD_PARAMS] = migrated, old
    files[RECORD] = record_of(sorted(versions, key=lambda version: version.path))
    for path in SETTINGS:
        if not (folder / path).exists():
            files[path] = (TEMPLATE / path).read_bytes()

    try:
        _write(folder, kept | files, outdated)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror or error}.") from error
    for name in kept:
        log.warning(NOTICES[name])
    if warning := protect_restricted_text(folder):
        log.warning(warning)


def _check_updatable(folder: Path, update: bool) -> None:
    if not all((folder / name).exists() for name in [*GRAPH, "src/argsift", "stages"]):
        raise InputError(f"{folder} is not empty and not a workspace. Name a new folder.")
    if PACKAGE.resolve().is_relative_to((folder / "src").resolve()):
        raise InputError(f"{folder} holds the argsift that is running, and cannot be updated.")
    if not update:
        raise InputError(f"{folder} is a workspace already. --update replaces its code.")


def _template_files() -> dict[str, bytes]:
    files = {name: (TEMPLATE / name).read_bytes() for name in GRAPH}
    for name, source in (CODE | DATA).items():
        for path in _files_in(source):
            files[f"{name}/{path}"] = (source / path).read_bytes()
    files.pop(RECORD, None)
    return files


def _files_in(folder: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_ignored(name)]
        for name in names:
            if not _is_ignored(name) and (file := Path(parent, name)).is_file():
                yield file.relative_to(folder).as_posix()


def _is_ignored(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in IGNORED)


def _differing_files(folder: Path, new_files: dict[str, bytes]) -> list[str]:
    """The workspace's files that an update would change, and those of its code that it lacks."""
    paths = {f"{name}/{path}" for name in CODE for path in _files_in(folder / name)}
    paths |= {path for path in new_files if (folder / path).is_file()}
    paths.discard(RECORD)
    return [path for path in sorted(paths) if (folder / path).read_bytes() != new_files.get(path)]


def _zipped(folder: Path, paths: list[str]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in paths:
            archive.write(folder / path, path)
    return content.getvalue()


def _outdated_files(folder: Path, new_files: dict[str, bytes]) -> list[str]:
    """The files of an earlier version that this one lacks. Refuses if work would be at risk."""
    written, committed = written_versions(folder), committed_versions(folder)
    outdated, replaced, uncommitted = [], [], []
    for path in _differing_files(folder, new_files):
        version = version_of(path, (folder / path).read_bytes())
        if version in written:
            if path not in new_files:
                outdated.append(path)
        elif version not in committed:
            uncommitted.append(path)
        elif path in new_files:
            replaced.append(path)

    if uncommitted:
        raise InputError(
            f"{folder} has changes that are not committed:{_listed(uncommitted)}\n"
            "Commit them with Git, or move them away, and then update."
        )
    if replaced:
        log.warning(f"Replacing files that you changed. Git has yours:{_listed(replaced)}")
    return outdated


def _listed(paths: list[str]) -> str:
    return "".join(f"\n  {path}" for path in paths)


def _write(folder: Path, files: dict[str, bytes], outdated: list[str]) -> None:
    """All goes to a draft first, so that a full disk leaves `folder` as it was."""
    existed, draft = folder.exists(), folder / DRAFT
    try:
        shutil.rmtree(draft, ignore_errors=True)
        for path, content in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content)
        if not (folder / ".git").exists():
            Repo.init(draft).close()
        _move_contents(draft, folder)
    except BaseException:
        if not existed:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    for path in outdated:
        (folder / path).unlink()
    for name in CODE:
        _remove_empty_packages(folder / name)


def _move_contents(source: Path, target: Path) -> None:
    for entry in list(source.iterdir()):
        if entry.is_dir() and (target / entry.name).is_dir():
            _move_contents(entry, target / entry.name)
        else:
            entry.replace(target / entry.name)


def _remove_empty_packages(folder: Path) -> None:
    """Python would import one that is left as a namespace package."""
    for parent, _, _ in os.walk(folder, topdown=False):
        if not {entry.name for entry in Path(parent).iterdir()} - {"__pycache__"}:
            shutil.rmtree(parent, ignore_errors=True)
