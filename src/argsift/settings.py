"""The base of every group of settings."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, ConfigDict, ValidationError

from argsift.errors import InputError


class Settings(BaseModel):
    """Refuses unknown keys, so that a mistyped one cannot pass as a default."""

    # A command uses few of the models, so each is built when it is first used.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


@contextmanager
def as_input_error() -> Iterator[None]:
    """Report the mistakes that pydantic finds in the block as the user's."""
    try:
        yield
    except ValidationError as error:
        raise InputError(explain(error).strip()) from error


def explain(error: ValidationError) -> str:
    """A line for each mistake, which names its key."""
    lines = []
    for mistake in error.errors():
        key = ".".join(map(str, mistake["loc"]))
        problem = {"extra_forbidden": "unknown key", "missing": "missing"}.get(mistake["type"])
        if mistake["type"] == "value_error":
            problem = mistake["msg"].removeprefix("Value error, ")
        problem = problem or f"{mistake['msg']}, not {mistake['input']!r}"
        lines.append(f"  {key}: {problem}" if key else f"  {problem}")
    return "\n".join(lines)
