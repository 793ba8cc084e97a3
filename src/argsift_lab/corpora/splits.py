"""Dividing a corpus into folds of train, dev and test rows."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field, NonNegativeInt, PositiveInt

from argsift.errors import InputError
from argsift.settings import Settings
from argsift_lab.corpora.subjects import touching
from argsift_lab.names import Name
from argsift_lab.tables import EXTRA

TRAIN, DEV, TEST = "train", "dev", "test"


class Split(Settings):
    method: Literal["leave_one_topic_out", "aspect_folds", "topic_folds", "within_topic", "given"]
    folds: int = Field(4, ge=2)
    dev: NonNegativeInt = 1  # topics kept for tuning, or folds under within_topic
    max_dev_rows: PositiveInt | None = None
    seed: NonNegativeInt = 0
    only_folds: list[NonNegativeInt] | None = Field(None, min_length=1)


class Experiment(Settings):
    """What every system's entry in params.yaml has."""

    corpus: Name
    split: Split
    system: str | None = None  # its label in the score table


def split_corpus(rows: pd.DataFrame, split: Split) -> pd.DataFrame:
    """Each fold's rows, with `fold`, `role` and `protocol`."""
    if rows.empty:
        return rows.assign(fold=0, role="", protocol="")
    is_extra = rows["split"] == EXTRA
    rows, extra = rows[~is_extra].reset_index(drop=True), rows[is_extra]
    folds, crosses_topics = [], True
    for number, roles in enumerate(_roles(rows, split, np.random.default_rng(split.seed))):
        fold = rows.assign(fold=number, role=roles).dropna(subset="role")
        for role in (TRAIN, TEST):
            if not (fold["role"] == role).any():
                raise InputError(
                    f"The {split.method} split leaves fold {number} with no {role} rows. "
                    "Lower `folds` or `dev`, or add data."
                )
        if split.max_dev_rows:
            dev = fold[fold["role"] == DEV].sample(frac=1, random_state=split.seed)
            fold = fold.drop(dev.index[split.max_dev_rows :])
        tested = fold["role"] == TEST
        crosses_topics &= set(fold["topic"][tested]).isdisjoint(fold["topic"][~tested])
        if len(extra):
            held_out = set(fold["topic"][tested]) | set(fold["topic"]).difference(
                fold["topic"][fold["role"] == TRAIN]
            )
            kept = extra[~touching(extra, held_out)]
            fold = pd.concat([fold, kept.assign(fold=number, role=TRAIN)])
        folds.append(fold)
    if split.only_folds:
        if max(split.only_folds) >= len(folds):
            raise InputError(f"only_folds: the folds are numbered 0 to {len(folds) - 1}.")
        folds = [folds[number] for number in sorted(set(split.only_folds))]
    protocol = "cross_topic" if crosses_topics else "within_topic"
    return pd.concat(folds, ignore_index=True).assign(protocol=protocol)


def _roles(rows: pd.DataFrame, split: Split, random: np.random.Generator) -> Iterator[pd.Series]:
    topics = sorted(set(rows["topic"]))
    has_own_split = rows["split"].notna().all()
    if split.method == "given":
        if not has_own_split:
            raise InputError("The split method `given` needs a corpus with a `split` column.")
        yield rows["split"]
    elif split.method == "aspect_folds":
        text = Path(__file__).with_name("aspect_folds.toml").read_text(encoding="utf-8")
        for fold in tomllib.loads(text)["fold"]:
            yield _by_group(rows["topic"], fold[TEST], fold[DEV])
    elif split.method == "within_topic":
        parts = rows.iloc[random.permutation(len(rows))].groupby("topic").cumcount() % split.folds
        for part in range(split.folds):
            dev = [(part + step + 1) % split.folds for step in range(split.dev)]
            yield _by_group(parts.sort_index(), [part], dev)
    elif split.method == "leave_one_topic_out" and has_own_split:
        # Stab et al.: the other topics' train and dev rows, and this topic's test rows.
        for topic in topics:
            yield rows["split"].where((rows["topic"] == topic) == (rows["split"] == TEST))
    else:
        groups = [[topic] for topic in topics]
        if split.method == "topic_folds":
            shuffled = random.permutation(topics).tolist()
            groups = [shuffled[fold :: split.folds] for fold in range(split.folds)]
        for held_out in groups:
            others = [topic for topic in topics if topic not in held_out]
            yield _by_group(
                rows["topic"], held_out, random.permutation(others)[: split.dev].tolist()
            )


def _by_group(groups: pd.Series, test: Sequence[object], dev: Sequence[object]) -> pd.Series:
    roles = np.select([groups.isin(test), groups.isin(dev)], [TEST, DEV], TRAIN)
    return pd.Series(roles, index=groups.index)
