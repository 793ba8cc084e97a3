"""Rows that teach which of the code book's subjects a text is about."""

from pathlib import Path

import pandas as pd

from argsift.stances import NONE, PRO
from argsift_lab.corpora.cells import read_cells
from argsift_lab.corpora.labelled_readers import digest


def beside_subjects(rows: pd.DataFrame, labels: Path) -> pd.DataFrame:
    """Sets each text beside the subjects that were labelled for its point.

    The subject is the new `point`, and `label` says whether the text is about it.
    """
    table = read_cells(labels).rename(columns={"true": PRO, "false": NONE})
    table = table.melt("key", [PRO, NONE], var_name="label", value_name="point")
    table = table.assign(point=table["point"].str.split("; ")).explode("point")
    rows = rows.dropna(subset="point")
    rows = rows.assign(key=(rows["topic"] + " " + rows["point"]).map(digest))
    return rows.drop(columns=["point", "label"]).merge(table[table["point"] != ""], on="key")
