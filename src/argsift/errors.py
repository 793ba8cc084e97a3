"""The errors that users are meant to read."""


class InputError(ValueError):
    """A file, setting or model that the user can put right. The message says how."""


class Conflict(InputError):
    """The map is in use, or has changed since it was read. Nothing was written."""
