"""Tables as the page carries them, with each distinct value once."""

from typing import Any

import pandas as pd


def coded(column: pd.Series) -> dict[str, list]:
    """Return its distinct values, and each row's place among them. A null has the place -1."""
    codes, values = pd.factorize(column)
    return {"values": values.tolist(), "codes": codes.tolist()}


def columns(rows: pd.DataFrame) -> dict[str, Any]:
    return {name: coded(rows[name]) for name in rows}
