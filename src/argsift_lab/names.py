"""The names that entries of params.yaml may have, and lists that must not repeat one."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints

# Names become file names, parts of dotted keys and words of shell commands.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
FileName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_.-]*$")]


def _distinct(values: list[object]) -> list[object]:
    if len(set(values)) < len(values):
        raise ValueError("has an entry twice")
    return values


Distinct = AfterValidator(_distinct)
