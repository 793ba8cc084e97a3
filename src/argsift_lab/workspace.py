"""Private. Writing a pipeline workspace."""

import shutil
from pathlib import Path

from argsift.errors import InputError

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
CODE = {"src/argsift": PACKAGE.with_name("argsift"), "src/argsift_lab": PACKAGE} | {
    name: TEMPLATE / name for name in ("stages", "workflow", "profiles")
}
GRAPH = ["Snakefile", "dvc.yaml"]
SETTINGS = [".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitignore"]
NOT_COPIED = shutil.ignore_patterns("__pycache__", "_workspace")


def write_workspace(folder: Path, preset: str | None, update: bool) -> None:
    from dulwich.repo import Repo

    if preset is not None and preset not in PRESETS:
        raise InputError(f"The preset {preset!r} is not one of {', '.join(PRESETS)}.")
    is_new = not folder.exists() or (
        folder.is_dir() and all(entry.name == ".git" for entry in folder.iterdir())
    )
    if not is_new:
        if not all((folder / name).exists() for name in [*GRAPH, "src/argsift", "stages"]):
            raise InputError(f"{folder} is not empty and not a workspace. Name a new folder.")
        if PACKAGE.resolve().is_relative_to((folder / "src").resolve()):
            raise InputError(f"{folder} holds the argsift that is running, and cannot be updated.")
        if not update:
            raise InputError(f"{folder} is a workspace already. --update replaces its code.")

    for name, source in CODE.items():
        shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(source, folder / name, ignore=NOT_COPIED)
    shutil.copytree(
        TEMPLATE / "data/sample", folder / "data/sample", ignore=NOT_COPIED, dirs_exist_ok=True
    )
    (folder / ".dvc").mkdir(exist_ok=True)
    for name in GRAPH + (SETTINGS if is_new else []):
        shutil.copyfile(TEMPLATE / name, folder / name)
    if is_new or preset is not None:
        shutil.copyfile(TEMPLATE / PRESETS[preset or "sample"], folder / "params.yaml")
    if not (folder / ".git").exists():
        Repo.init(folder).close()
