"""What dvc.yaml cannot name among a stage's deps: its code, a local model, and optional files.

Each script, and each entry that may have such files, gets a fingerprint in results/inputs, on which
its stages depend. `check` writes these. It depends on all the code, and on data/linked, where it
keeps a link to each of the other files, and so runs again when any of them changes.
"""

import hashlib
from pathlib import Path

from argsift.errors import InputError
from argsift.models.manifest import PARTS
from argsift.storage.files import write_json
from stages.imports import Code
from stages.schema import Params
from stages.script import INPUTS, ROOT, checksum

LINKS = Path("data/linked")


def write_fingerprints(params: Params) -> None:
    kinds = {name: entry.kind for name, entry in params.systems.items()}
    code, files = code_of_stages(ROOT, kinds), _named_files(params)
    _link({file for named in files.values() for file in named})
    of_code = {file: checksum(ROOT / file) for file in set().union(*code.values())}
    of_files = {file: checksum(file) for file in set().union(*files.values())}
    fingerprints: dict[str, dict[str, object]] = {
        key: {
            "code": {file: of_code[file] for file in code.get(key, [])},
            "files": [[file.name, of_files[file]] for file in files.get(key, [])],
        }
        for key in code | files
    }
    for name, export in params.exports.items():
        # DVC ignores the order of keys, but a mix draws from its corpora in their order.
        fingerprints[f"exports.{name}.mix"]["mix"] = export.mix.model_dump(mode="json")
        for part in PARTS:
            # DVC refuses a key among `params` that is optional.
            recipe = export.model_dump(mode="json").get(part)
            fingerprints[f"exports.{name}.{part}"]["recipe"] = recipe

    for key, fingerprint in fingerprints.items():
        write_json(INPUTS / f"{key}.json", fingerprint)
    for file in INPUTS.glob("*.json"):
        if file.stem not in fingerprints:
            file.unlink()


def code_of_stages(root: Path, kinds: dict[str, str]) -> dict[str, list[str]]:
    """The files behind each script and each entry of `systems`, by the name of the fingerprint."""
    starts = {
        f"stages.{script.stem}": script.relative_to(root)
        for script in root.glob("stages/*.py")
        if b"\nif __name__" in script.read_bytes() and script.stem != "check"
    }
    for name, kind in kinds.items():
        starts[f"systems.{name}"] = Path("src/argsift_lab/systems", kind, "system.py")
    code = Code(root)
    used = {start: code.used_by(start) for start in set(starts.values())}
    return {key: used[start] for key, start in starts.items()}


def _named_files(params: Params) -> dict[str, list[Path]]:
    files = {key: _model_files(recipe) for key, recipe in _recipes(params).items()}
    for name, download in params.downloads.items():
        files[f"downloads.{name}"] = _if_there(download.local_source)
    for name, study in params.studies.items():
        files[f"studies.{name}"] = _if_there(study.published_file)
    for name, export in params.exports.items():
        paths = [value for _, value in export.mix if isinstance(value, Path)]
        files[f"exports.{name}.mix"] = [path for path in paths if path.is_file()]
    for name, entry in params.maps.items():
        files[f"maps.{name}"] = list(entry.optional_files.values())
        for key, file in entry.optional_files.items():
            if not file.is_file():
                raise InputError(f"params.yaml, maps.{name}.{key}: there is no file {file}.")
    return files


def _if_there(file: Path | None) -> list[Path]:
    return [file] if file and file.is_file() else []


def _recipes(params: Params) -> dict[str, object]:
    recipes: dict[str, object] = {}
    for section in ("systems", "study_runs", "contrastive_runs"):
        for name, entry in getattr(params, section).items():
            recipes[f"{section}.{name}"] = entry.train
    for name, embedder in params.embedders.items():
        recipes[f"embedders.{name}"] = embedder
    for name, export in params.exports.items():
        for part in PARTS:
            recipes[f"exports.{name}.{part}"] = getattr(export, part)
    return recipes


def _model_files(recipe: object) -> list[Path]:
    """None for a hub's model. Subfolders, such as a trainer's checkpoints, are never loaded."""
    model = getattr(recipe, "model", None)
    if not (isinstance(model, str | Path) and Path(model).is_dir()):
        return []
    return sorted(file for file in Path(model).glob("[!.]*") if file.is_file())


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
