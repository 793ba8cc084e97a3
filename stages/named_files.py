"""Dependencies that dvc.yaml cannot name: a `model` that may be a folder, and optional files.

Each entry that may have such files gets a fingerprint in results/inputs, on which its stages
depend. `check` writes these. It depends on data/linked, where it keeps a link to each file, and so
runs again when one of them changes.
"""

import hashlib
from pathlib import Path

from argsift.errors import InputError
from argsift.storage.files import write_json
from argsift_lab.systems.core.registry import system_file
from stages.imports import imported_files
from stages.schema import Params
from stages.script import INPUTS

LINKS = Path("data/linked")


def record_named_files(params: Params) -> None:
    named = _models(params) | _files_of_maps(params)
    _link({file for files in named.values() for file in files})
    for name, entry in params.systems.items():
        # `check` depends on all the code already, so this needs no links.
        named[f"systems.{name}"] += sorted(imported_files(system_file(entry.kind)))

    checksums = {file: _sha256(file) for files in named.values() for file in files}
    for key, files in named.items():
        write_json(INPUTS / f"{key}.json", [[file.name, checksums[file]] for file in files])
    INPUTS.mkdir(parents=True, exist_ok=True)
    for fingerprint in INPUTS.glob("*.json"):
        if fingerprint.stem not in named:
            fingerprint.unlink()


def _models(params: Params) -> dict[str, list[Path]]:
    recipes: dict[str, object] = {}
    for section in ("classifiers", "similarities", "systems", "study_runs", "contrastive_runs"):
        for name, entry in getattr(params, section).items():
            recipes[f"{section}.{name}"] = entry.train
    for name, untrained in params.embeddings.items():
        recipes[f"embeddings.{name}"] = untrained.embed
    for name, embedder in params.embedders.items():
        recipes[f"embedders.{name}"] = embedder
    for name, export in params.exports.items():
        recipes[f"exports.{name}.classification"] = export.classification
        recipes[f"exports.{name}.similarity"] = export.similarity
    for name, student in params.students.items():
        recipes[f"students.{name}"] = student.classification
    return {key: _model_files(getattr(recipe, "model", None)) for key, recipe in recipes.items()}


def _model_files(model: object) -> list[Path]:
    """None for a hub's model. Subfolders, such as a trainer's checkpoints, are never loaded."""
    if not (isinstance(model, str | Path) and Path(model).is_dir()):
        return []
    return sorted(file for file in Path(model).glob("[!.]*") if file.is_file())


def _files_of_maps(params: Params) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    for name, entry in params.maps.items():
        files[f"maps.{name}"] = list(entry.optional_files.values())
        for key, file in entry.optional_files.items():
            if not file.is_file():
                raise InputError(f"params.yaml, maps.{name}.{key}: there is no file {file}.")
    return files


def _link(files: set[Path]) -> None:
    targets = {}
    for file in files:
        # The path's hash keeps apart the config.json of several models.
        prefix = hashlib.sha256(bytes(file)).hexdigest()[:8]
        targets[LINKS / f"{prefix}.{file.name}"] = file if file.is_absolute() else "../.." / file
    LINKS.mkdir(parents=True, exist_ok=True)
    for link in LINKS.iterdir():
        if link.is_symlink() and link not in targets:
            link.unlink()
    for link, target in targets.items():
        if not link.is_symlink():
            link.symlink_to(target)


def _sha256(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
