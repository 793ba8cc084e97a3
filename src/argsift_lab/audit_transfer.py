"""Private. How a labelled set and the corpora of Feger et al. 2025 score on each other."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.audit.labelled import MIN_PER_LABEL, text_key
from argsift.audit.model import SEED, predict, presence, score
from argsift.audit.result import TRANSFER_COLUMNS
from argsift.audit.views import tokenise, whole
from argsift.documents.opening import parsing
from argsift.stances import NONE
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.fetch import mirror_folder
from argsift_lab.corpora.readers import READERS

ROWS_PER_LABEL = 850  # The paper's sample.
# A corpus, then the part of it that stands in when it is absent.
STUDY = [
    *([name, f"gaic_{name}"] for name in ("abstrct", "acqua", "aec", "arguminsci", "finarg")),
    *([name, f"gaic_{name}"] for name in ("pe", "sciark", "uselec")),
    *([name] for name in ("ce", "cmv", "taco", "ukp_sentential", "vacc", "webis", "wtp")),
    ["afs_quality", "gaic_afs"],
    ["iam_claims", "gaic_iam"],
]


def corpora_at_hand(workspace: Path | None) -> Iterator[tuple[str, pd.DataFrame]]:
    """From a workspace's prepared tables or a mirror on this machine. Nothing is downloaded."""
    for names in sorted(STUDY):
        for name in names:
            if not (rows := _read(name, workspace)).empty:
                yield name, rows
                break


def _read(name: str, workspace: Path | None) -> pd.DataFrame:
    if workspace and (table := workspace / f"data/prepared/{name}.parquet").is_file():
        with parsing(table):
            if not (rows := pd.read_parquet(table, columns=["sentence", "label"])).empty:
                return rows
    corpus, mirror = CATALOGUE[name], mirror_folder()
    if mirror and corpus.is_in(folder := mirror / corpus.mirror_name):
        with parsing(folder):
            return READERS[name](folder)
    return pd.DataFrame()


def measure_transfer(own: pd.DataFrame, own_keys: set[str], workspace: Path | None) -> pd.DataFrame:
    """`own` has `text` and `is_argument`. A corpus that it is mostly a part of has no scores."""
    own, results = _balanced(own), []
    for name, rows in corpora_at_hand(workspace):
        rows = pd.DataFrame({"text": rows["sentence"], "is_argument": rows["label"] != NONE})
        rows = rows.assign(key=rows["text"].map(text_key)).drop_duplicates("key")
        is_shared = rows["key"].isin(own_keys)
        other = _balanced(rows[~is_shared])
        is_same = is_shared.sum() >= min(len(rows), len(own_keys)) / 2
        scores = (np.nan, np.nan) if is_same or other.empty else _both_ways(own, other)
        results.append((name, is_shared.sum(), *scores))
    return pd.DataFrame(results, columns=TRANSFER_COLUMNS)


def _balanced(rows: pd.DataFrame) -> pd.DataFrame:
    size = min(ROWS_PER_LABEL, rows["is_argument"].sum(), (~rows["is_argument"]).sum())
    shuffled = rows.sample(frac=1, random_state=SEED)
    return shuffled.groupby("is_argument").head(size if size >= MIN_PER_LABEL else 0)


def _both_ways(own: pd.DataFrame, other: pd.DataFrame) -> tuple[float, float]:
    both = pd.concat([own, other])
    matrix, _ = presence(whole(tokenise(text)) for text in both["text"])
    labels, is_own = both["is_argument"].to_numpy(str), np.arange(len(both)) < len(own)

    def trained_on(train: np.ndarray) -> float:
        predicted = predict(matrix[train], labels[train], matrix[~train])
        return score(labels[~train], predicted).macro_f1

    return trained_on(is_own), trained_on(~is_own)
