"""The figures of Feger et al. 2025. Their cells are CC BY-NC-SA, so users bring that file."""

from pathlib import Path

import pandas as pd

from argsift.errors import InputError
from argsift_lab.study_analysis.cells import (
    ALL_OTHERS,
    CELL,
    IN_CORPUS,
    LEAVE_ONE_OUT,
    ON_SOURCE,
    ON_TARGET,
    PAIRWISE,
    PLAIN,
    PROTOCOLS,
)

MAIN_SEED = 42
# The paper's mean macro-F1 on its 17 corpora at its main seed.
PAPER_MEANS = pd.DataFrame(
    {
        "WRAP": [0.765, 0.599, 0.663],
        "BERT": [0.778, 0.565, 0.638],
        "RoBERTa": [0.778, 0.553, 0.650],
        "DistilBERT": [0.780, 0.545, 0.632],
    },
    index=list(PROTOCOLS),
).T
PAPER_OVERLAPS = {"all words": 0.204, "stop words": 0.895, "content words": 0.196}
# Any other corpus has the paper's name, in lower case.
PAPER_NAMES = {
    "afs_quality": "afs",
    "gaic_aec": "aec",
    "gaic_afs": "afs",
    "iam_claims": "iam",
    "ukp_sentential": "ukp",
}
COLUMNS = dict.fromkeys(["experiment", "model", "train_set", "test_set"], "str") | {
    "seed": "int64",
    "macro_f1": "float64",
}


def read_published(path: Path) -> pd.DataFrame:
    """In the columns of our cells, under the paper's names for corpora."""
    try:
        rows = pd.read_csv(path, usecols=list(COLUMNS), dtype=COLUMNS)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} must be a CSV file with the columns {', '.join(COLUMNS)}: {error}"
        ) from error
    joint = rows["experiment"].str.startswith(LEAVE_ONE_OUT)
    manipulated = rows["experiment"].str.endswith("_manipulated")
    cells = rows[["seed", ON_SOURCE]].assign(
        system=rows["model"],
        manipulation=manipulated.map({True: "content_words", False: PLAIN}),
        source=rows["train_set"].str.lower().mask(joint, ALL_OTHERS),
        target=rows["test_set"].str.lower(),
        protocol=joint.map({True: LEAVE_ONE_OUT, False: PAIRWISE}),
    )
    cells.loc[cells["source"] == cells["target"], "protocol"] = IN_CORPUS
    return cells


def beside_published(cells: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    """Adds `published` to our cells: from the same seed if the paper has it, else its main one."""
    ours = cells.assign(
        system=cells["published_as"],
        seed=cells["seed"].where(cells["seed"].isin(published["seed"]), MAIN_SEED),
        source=cells["source"].replace(PAPER_NAMES),
        target=cells["target"].replace(PAPER_NAMES),
    )
    key = ["system", "manipulation", "seed", *CELL]
    theirs = published.groupby(key)[ON_SOURCE].mean()
    return cells.assign(published=theirs.reindex(pd.MultiIndex.from_frame(ours[key])).to_numpy())


def encoders_in(published: pd.DataFrame) -> pd.DataFrame:
    return published[published["system"].isin(PAPER_MEANS.index)]


def on_our_corpora(published: pd.DataFrame, corpora: list[str]) -> pd.DataFrame:
    """The encoders' plain cells at the main seed among these corpora, under our names for them."""
    ours = {PAPER_NAMES.get(name, name): name for name in corpora} | {ALL_OTHERS: ALL_OTHERS}
    rows = encoders_in(published).query("seed == @MAIN_SEED and manipulation == @PLAIN")
    rows = rows.assign(source=rows["source"].map(ours), target=rows["target"].map(ours))
    return rows.dropna(subset=["source", "target"])


def agreement(cells: pd.DataFrame) -> pd.DataFrame:
    """Our means and the paper's on the cells that both have, and Pearson's r between them."""
    rows = []
    shared = cells.dropna(subset="published")
    for (system, manipulation), part in shared.groupby(["system", "manipulation"], sort=False):
        means = part.groupby(CELL)[[ON_SOURCE, ON_TARGET, "published"]].mean()
        groups = dict(list(means.groupby("protocol")))
        groups["whole_matrix"] = means.drop(LEAVE_ONE_OUT, errors="ignore")
        for protocol, group in groups.items():
            if len(group):
                varies = (group[[ON_TARGET, "published"]].nunique() > 1).all()
                rows.append(
                    {"system": system, "manipulation": manipulation, "protocol": protocol}
                    | {"cells": len(group), **group.mean()}
                    | {"r": group[ON_TARGET].corr(group["published"]) if varies else None}
                )
    names = ["system", "manipulation", "protocol", "cells", ON_SOURCE, ON_TARGET, "published", "r"]
    return pd.DataFrame(rows, columns=names).astype({"r": float})
