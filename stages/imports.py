"""Which of the workspace's code a file imports."""

import ast
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
# These word a refusal, validate a setting, or read or write a file as it is. No result depends on
# them, so no stage does.
PLUMBING = [
    "src/argsift/errors.py",
    "src/argsift/storage",
    "src/argsift/settings.py",
    "src/argsift/models/loading",
    "src/argsift/models/source.py",
    "src/argsift_lab/names.py",
    "stages/script.py",
]
# The rest of argsift.tables is the schemas, on which the stages that write them do depend.
PLUMBING_OF_TABLES = {"write_table", "EXTRA"}


def imported_files(file: Path) -> set[Path]:
    """`file` and our modules that it imports at any depth, plumbing aside."""
    found, waiting = set(), [file]
    while waiting:
        file = waiting.pop()
        if file in found or any(file.is_relative_to(ROOT / path) for path in PLUMBING):
            continue
        found.add(file)
        for module in _imported_names(file):
            base = (ROOT if module[0] == "stages" else ROOT / "src").joinpath(*module)
            if (imported := base.with_suffix(".py")).is_file():
                waiting.append(imported)
    return found


def _imported_names(file: Path) -> Iterator[list[str]]:
    """Each dotted name that may be a module, as a list of its parts."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = {alias.name for alias in node.names}
            if node.module == "argsift.tables" and names <= PLUMBING_OF_TABLES:
                continue
            parts = node.module.split(".") if node.module else []
            if node.level:
                parts = [str(file.parents[node.level - 1]), *parts]
            yield parts
            yield from ([*parts, name] for name in names)
