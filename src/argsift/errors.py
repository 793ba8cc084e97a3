"""The one error that users are meant to read."""


class InputError(ValueError):
    """A file, setting or model that the user can put right. The message says how."""
