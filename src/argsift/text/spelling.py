"""Telling when two typed names, such as answers, groups or labels, are the same one."""

import unicodedata


def spelling_key(name: str) -> str:
    """Names are the same whatever their case, spacing, apostrophes and final full stop."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(plain.split()).removesuffix(".")
