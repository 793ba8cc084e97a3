"""Which of the workspace's files can change what a script computes."""

import ast
from collections.abc import Iterator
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


class Code:
    """The code under `root` as it is now. Each file is read once, however many scripts use it."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._imports: dict[Path, set[Path]] = {}

    def used_by(self, file: Path) -> list[Path]:
        """`file`, the modules that it imports at any depth, and the data files beside them."""
        plumbing = {self._root / path for path in PLUMBING}
        modules, waiting = set(), [self._root / file]
        while waiting:
            module = waiting.pop()
            if module not in modules and module not in plumbing:
                modules.add(module)
                waiting += self._imported_by(module)
        folders = {module.parent for module in modules if self._may_read_data(module)}
        data = {file for folder in folders for file in self._data_in(folder)}
        return sorted(file.relative_to(self._root) for file in modules | data)

    def _imported_by(self, module: Path) -> set[Path]:
        if module not in self._imports:
            named = {self._file_of(name) for name in self._names_in(module)}
            # Python runs the __init__.py of every package on the way to a module.
            packages = {folder / "__init__.py" for folder in module.parents}
            packages = {file for file in packages if file.is_relative_to(self._root)}
            packages.discard(self._root / PUBLIC_INTERFACE)
            self._imports[module] = {file for file in named | packages if file and file.is_file()}
        return self._imports[module]

    def _names_in(self, module: Path) -> Iterator[str]:
        """The dotted names that it imports, also inside functions and through `import_module`."""
        try:
            tree = ast.parse(module.read_bytes())
        except SyntaxError as error:
            raise InputError(f"{module}, line {error.lineno}: {error.msg}") from error
        package = [part for part in module.relative_to(self._root).parent.parts if part != "src"]
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                parents = package[: len(package) + 1 - node.level] if node.level else []
                source = [*parents, node.module] if node.module else parents
                yield from (".".join([*source, alias.name]) for alias in node.names)
            elif isinstance(node, ast.Call) and node.args:
                called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
                if called == "import_module" and isinstance(node.args[0], ast.Constant):
                    yield str(node.args[0].value)

    def _file_of(self, name: str) -> Path | None:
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

    def _may_read_data(self, module: Path) -> bool:
        """Any module of a subpackage. Those at the top have little in common but their folder."""
        return module.parent.name not in PACKAGES or b"__file__" in module.read_bytes()

    def _data_in(self, folder: Path) -> Iterator[Path]:
        for path in folder.iterdir():
            if path.name.startswith((".", "__pycache__")) or path == self._root / SHIPPED_MODELS:
                continue
            if path.is_dir() and not any(path.glob("*.py")):
                yield from self._data_in(path)
            elif path.is_file() and path.suffix != ".py":
                yield path
