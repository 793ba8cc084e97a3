"""The table in an SPSS file, as its labels show it."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyreadstat

from argsift.documents.grid import as_text, distinct_names
from argsift.documents.limits import check_table_size


def read_spss(path: Path) -> tuple[pd.DataFrame, dict[str, str], dict[str, list[str]]]:
    """Returns the table, each column's variable name, and its value labels in their order.

    A value that the file declares as missing is blank.
    """
    about: Any = pyreadstat.read_sav(path, metadataonly=True, user_missing=True)[1]
    check_table_size(path, rows=about.number_rows or 0, columns=about.number_columns)
    values: Any = pyreadstat.read_sav(path, output_format="dict")[0]
    variables = about.column_names
    questions = [about.column_names_to_labels[variable] or variable for variable in variables]
    columns, scales = {}, {}
    for name, variable in zip(distinct_names(questions), variables, strict=True):
        labels = about.variable_value_labels.get(variable, {})
        columns[name] = [labels.get(value) or as_text(value) for value in values[variable]]
        missing = about.missing_ranges.get(variable, [])
        if labels:
            scales[name] = [
                labels[value]
                for value in sorted(labels)
                if not any(span["lo"] <= value <= span["hi"] for span in missing)
            ]
    return pd.DataFrame(columns), dict(zip(columns, variables, strict=True)), scales
