"""Checking a request for an edit against the signature of its function in `actions.py`."""

import inspect
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Union

from pydantic import Field, TypeAdapter, create_model

from argsift.edits.actions import ACTIONS
from argsift.settings import Settings, as_input_error

Request = dict[str, Any]  # `action`, and its arguments


def _schema(action: str) -> type[Settings]:
    _, *arguments = inspect.signature(ACTIONS[action].function).parameters.values()
    fields: dict[str, Any] = {"action": (Literal[action], action)}
    for one in arguments:
        fields[one.name] = (one.annotation, ... if one.default is one.empty else one.default)
    return create_model(action.title().replace("_", ""), __base__=Settings, **fields)


Edit: Any = Annotated[Union[*map(_schema, ACTIONS)], Field(discriminator="action")]  # noqa: UP007
_EDIT = TypeAdapter(Edit)


def checked(request: Mapping[str, Any]) -> Request:
    """Return the request with its defaults, and with plain values for a table's numbers."""
    with as_input_error():
        return _EDIT.validate_python(request).model_dump()
