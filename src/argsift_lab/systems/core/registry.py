"""The kinds of system. A kind is a folder of argsift_lab/systems that has a system.py."""

from importlib import import_module
from pathlib import Path

from argsift.errors import InputError
from argsift_lab.systems.core.protocol import System

FOLDER = Path(__file__).parents[1]


def kinds() -> list[str]:
    return sorted(file.parent.name for file in FOLDER.glob("*/system.py"))


def system_class(kind: str) -> type[System]:
    """Only this kind is imported, so that a job loads no code that it does not depend on."""
    if kind not in kinds():
        raise InputError(f"{kind!r} is not one of the kinds {', '.join(kinds())}")
    module = import_module(f"argsift_lab.systems.{kind}.system")
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__ == module.__name__
        if System in value.__mro__
    ]
    if len(classes) != 1 or not hasattr(classes[0], "task"):
        raise InputError(f"{module.__file__} must define one subclass of System, with a `task`")
    return classes[0]
