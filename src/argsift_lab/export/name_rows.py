"""Rows that teach a classifier whether a text is fit to print as a point's name."""

import numpy as np
import pandas as pd

from argsift.stances import NONE, PRO
from argsift_lab.corpora.cells import read_cells
from argsift_lab.corpora.labelled_readers import digest, excerpts
from argsift_lab.export.drawing import draw, is_worded, usable
from argsift_lab.export.membership import EMPTY_PHRASES
from argsift_lab.export.options import Mix, Names


def name_rows(corpora: dict[str, pd.DataFrame], mix: Mix) -> list[pd.DataFrame]:
    """Returns labelled clauses, written points as fit names, and stock phrases as unfit ones."""
    if mix.names is None:
        return []
    random = np.random.default_rng(mix.seed)
    parts = _labelled_clauses(corpora, mix, mix.names)
    for name, count in mix.names.points.items():
        points = usable(corpora[name], mix)["point"].dropna().drop_duplicates()
        fit = pd.DataFrame({"sentence": [point for point in points if is_worded(point)]})
        unfit = pd.DataFrame({"sentence": EMPTY_PHRASES})
        parts.append(draw(fit, count, random).assign(label=PRO, corpus=name))
        parts.append(draw(unfit, count // 2, random).assign(label=NONE, corpus=name))
    return [part.assign(topic=mix.names.wording) for part in parts]


def _labelled_clauses(
    corpora: dict[str, pd.DataFrame], mix: Mix, names: Names
) -> list[pd.DataFrame]:
    parts = []
    for name, labels in read_cells(names.labels).groupby("corpus"):
        if name in corpora:
            texts = {digest(text): text for text in usable(corpora[str(name)], mix)["sentence"]}
            rows = labels[labels["text"].isin(texts)]
            clauses = excerpts(rows["text"].map(texts), rows["start"], rows["end"])
            parts.append(rows.assign(sentence=clauses))
    return parts
