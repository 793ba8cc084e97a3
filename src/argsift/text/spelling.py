"""Telling when two typed names, such as groups or labels, are the same one."""

from typing import TypeVar

import pandas as pd

Names = TypeVar("Names", pd.Series, pd.Index)


def spelling_keys(names: Names) -> Names:
    """Ignores case, spacing, a closing full stop, and how Unicode stores a letter."""
    keys = names.astype("str").str.normalize("NFKC").str.casefold()
    return keys.str.replace(r"\s+", " ", regex=True).str.strip().str.removesuffix(".")
