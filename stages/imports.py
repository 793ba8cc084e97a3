"""Which of the workspace's files can change what a script computes."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from argsift.errors import InputError

# These word a refusal, validate a setting, or write a file as it is. No result depends on them.
PLUMBING = [
    "src/argsift/errors.py",
    "src/argsift/settings.py",
    "src/argsift/storage/files.py",
    "src/argsift_lab/names.py",
    "stages/script.py",
]
PACKAGES = {"argsift": "src", "argsift_lab": "src", "stages": "."}
# It leads to all of the product, so it counts only for code that calls a public function.
PUBLIC_INTERFACE = "src/argsift/__init__.py"
# A stage that runs a model folder names it among its deps.
SHIPPED_MODELS = "src/argsift/models/shipped"
IMPORT_MODULE = re.compile(rb"""import_module\(\s*["']([\w.]+)""")


class Code:
    """The code under `root` as it is now. Each file is read once, however many scripts use it."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._plumbing = {root / path for path in PLUMBING}
        self._imported_by = cache(self._find_imports)
        self._data_beside = cache(self._find_data)
        self._data_in = cache(self._list_data)
        self._file_of = cache(self._find_file)

    def used_by(self, file: Path) -> list[str]:
        """`file`, the modules that it imports at any depth, and the data files beside them."""
        modules, waiting = set(), [self._root / file]
        while waiting:
            module = waiting.pop()
            if module not in modules and module not in self._plumbing:
                modules.add(module)
                waiting += self._imported_by(module)
        files = modules.union(*map(self._data_beside, modules))
        return sorted(file.as_posix().removeprefix(f"{self._root.as_posix()}/") for file in files)

    def _find_imports(self, module: Path) -> set[Path]:
        named = {self._file_of(name) for name in self._names_in(module)}
        # Python runs the __init__.py of every package on the way to a module.
        folders = module.relative_to(self._root).parents
        packages = {self._root / folder / "__init__.py" for folder in folders}
        packages.discard(self._root / PUBLIC_INTERFACE)
        return {file for file in named | packages if file and file.is_file()}

    def _names_in(self, module: Path) -> Iterator[str]:
        """The dotted names that it imports, also inside functions and through `import_module`."""
        source = module.read_bytes()
        yield from (name.decode() for name in IMPORT_MODULE.findall(source))
        try:
            tree = ast.parse(source)
        except SyntaxError as error:
            raise InputError(f"{module}, line {error.lineno}: {error.msg}") from error
        package = [part for part in module.relative_to(self._root).parent.parts if part != "src"]
        for node in _statements(tree):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                parents = package[: len(package) + 1 - node.level] if node.level else []
                origin = [*parents, node.module] if node.module else parents
                yield from (".".join([*origin, alias.name]) for alias in node.names)

    def _find_file(self, name: str) -> Path | None:
        """The module of that name, or else the one that defines it."""
        parts = name.split(".")
        if parts[0] not in PACKAGES:
            return None
        path = self._root.joinpath(PACKAGES[parts[0]], *parts)
        for base in (path, path.parent):
            for file in (base / "__init__.py", base.with_suffix(".py")):
                if file.is_file():
                    return file
        return None

    def _find_data(self, module: Path) -> set[Path]:
        """Modules at the top of a package share little but their folder, so they must name it."""
        if module.parent.name in PACKAGES and b"__file__" not in module.read_bytes():
            return set()
        return self._data_in(module.parent)

    def _list_data(self, folder: Path) -> set[Path]:
        files = set()
        for path in folder.iterdir():
            if path.name.startswith((".", "__pycache__")) or path == self._root / SHIPPED_MODELS:
                continue
            if path.is_dir() and not any(path.glob("*.py")):
                files |= self._data_in(path)
            elif path.is_file() and path.suffix != ".py":
                files.add(path)
        return files


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, without the expressions, which are most of a file and import nothing."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
