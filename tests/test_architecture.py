"""What docs/architecture.md says of the code, beyond the contracts that lint-imports checks."""

import ast
import re
import tomllib
from collections import defaultdict

from tests.tiny import ROOT

OF_NAMED_TUPLES = {"_asdict", "_fields", "_make", "_replace"}


def room_of(module):
    return ".".join(module.split(".")[:2])


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in OF_NAMED_TUPLES


def defined_names(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
            yield node.attr


def trespasses(sources):
    """List the underscore names that a module takes from another room."""
    trees = {module: ast.parse(source) for module, source in sources.items()}
    owners = defaultdict(set)
    for module, tree in trees.items():
        for name in filter(is_private, defined_names(tree)):
            owners[name].add(room_of(module))
    found = []
    for module, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and room_of(node.module) != room_of(module):
                found += [(module, one.name) for one in node.names if is_private(one.name)]
            # An attribute that no room defines is a library's.
            elif isinstance(node, ast.Attribute) and node.attr in owners:
                found += [] if room_of(module) in owners[node.attr] else [(module, node.attr)]
    return found


def test_no_room_uses_the_underscore_names_of_another():
    sources = {
        ".".join(file.relative_to(root).with_suffix("").parts): file.read_bytes()
        for root, pattern in [(ROOT / "src", "**/*.py"), (ROOT, "stages/*.py")]
        for file in root.glob(pattern)
    }
    assert "argsift.maps.tables" in sources
    assert trespasses(sources) == []


def test_an_import_and_an_attribute_are_both_noticed():
    use = "from top.maps.store import _helper\nstore._cache\nrow._replace()"
    sources = {
        "top.maps.store": "_cache = {}\ndef _helper(): ...",
        "top.maps.counts": use,
        "top.outputs.page": use,
    }
    assert trespasses(sources) == [("top.outputs.page", "_helper"), ("top.outputs.page", "_cache")]


def test_the_architecture_page_lists_the_rooms_in_the_order_of_the_contracts():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    contracts = [one for one in project["tool"]["importlinter"]["contracts"] if "containers" in one]
    rooms = [room for one in contracts for layer in one["layers"] for room in layer.split(" | ")]
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    first_cells = re.findall(r"^\| \d+ \|(.*?)\|", page, re.MULTILINE)
    assert re.findall(r"`(\w+)", " ".join(first_cells)) == rooms
