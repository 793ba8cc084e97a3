"""The names that entries of params.yaml may have."""

from typing import Annotated

from pydantic import StringConstraints

# Names become file names, parts of dotted keys and words of shell commands.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
FileName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_.-]*$")]
