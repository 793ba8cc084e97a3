"""Rows that teach a classifier whether a text makes a point.

Under a question, a text that only implies its side still has that side. Under a point, a text on
the same side that gives another reason is `none`. The mix's `point_wording` tells the two apart.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from argsift.models.wording import as_topic
from argsift.stances import CON, NONE, PRO
from argsift_lab.export.composing import PHRASES
from argsift_lab.export.drawing import draw, is_worded, stems, usable
from argsift_lab.export.options import Mix
from argsift_lab.export.subject_rows import beside_subjects
from argsift_lab.training.loss import NOT_PRO

Record = dict[Any, Any]  # a corpus's row
COLUMNS = ["point", "sentence", "label"]
# Verdicts, pleasantries and vague remarks. They make no point, and are none that others can make.
EMPTY_PHRASES = [
    *PHRASES[PRO]["verdicts"],
    *PHRASES[CON]["verdicts"],
    *(phrase for kind in ("greetings", "backgrounds", "sign_offs") for phrase in PHRASES[kind]),
    *PHRASES["undecided"],
    *PHRASES["vague"] * 3,
]
# What is set beside a point, and how often.
KINDS = {
    "member": 0.42,
    "same side": 0.31,
    "other side": 0.12,
    "no side": 0.05,
    "empty text": 0.04,
    "empty claim": 0.06,
}
MAX_CLAIM_WORDS = 22
FELLOW_DRAWS, NEAR_MISS_DRAWS = 4, 3


def membership_rows(corpora: dict[str, pd.DataFrame], mix: Mix) -> list[pd.DataFrame]:
    """Returns one table a corpus, with the point in its wording as `topic`."""
    random = np.random.default_rng(mix.seed)
    parts = [
        _half_matching(usable(corpora[name], mix), count, random)
        for name, count in mix.claim_rows.items()
    ]
    parts += [
        _from_groups(usable(corpora[name], mix), count, mix.named_share, random).assign(corpus=name)
        for name, count in mix.point_rows.items()
    ]
    parts += [
        _half_matching(beside_subjects(usable(corpora[name], mix), mix.subjects), count, random)
        for name, count in mix.subject_rows.items()
        if mix.subjects
    ]
    return [_with_point_as_topic(part, mix) for part in parts]


def _with_point_as_topic(rows: pd.DataFrame, mix: Mix) -> pd.DataFrame:
    return rows.assign(
        topic=[mix.point_wording.replace("{point}", as_topic(point)) for point in rows["point"]]
    )


def _half_matching(rows: pd.DataFrame, count: int, random: np.random.Generator) -> pd.DataFrame:
    """Most labelled pairs do not match, so those that do are drawn first, up to half of `count`."""
    matching = draw(rows[rows["label"] == PRO], count // 2, random)
    return pd.concat([matching, draw(rows[rows["label"] != PRO], count - len(matching), random)])


def _from_groups(
    rows: pd.DataFrame, count: int, named_share: float, random: np.random.Generator
) -> pd.DataFrame:
    """Each row sets a point's name, or one of its members, beside a text on the same topic."""
    rows = rows[rows["point"].notna() | (rows["label"] == NONE)].reset_index(drop=True)
    by_topic = {topic: part.to_dict("records") for topic, part in rows.groupby("topic")}
    anchors = rows[rows["point"].notna()].to_dict("records")
    made: dict[tuple[str, str], str] = {}
    # A draw can fail, as for a point of one member with no name, so more are tried than needed.
    for _ in range(4 * count if anchors else 0):
        anchor = anchors[random.integers(len(anchors))]
        if row := _row(anchor, by_topic[anchor["topic"]], named_share, random):
            made[row[:2]] = row[2]
        if len(made) == count:
            break
    return pd.DataFrame([(*pair, label) for pair, label in made.items()], columns=COLUMNS)


def _row(
    anchor: Record, topic_rows: list[Record], named_share: float, random: np.random.Generator
) -> tuple[str, str, str] | None:
    def one(texts: Sequence[str]) -> str:
        return texts[int(random.integers(len(texts)))] if texts else ""

    texts: dict[str, list[str]] = {kind: [] for kind in KINDS}
    for row in topic_rows:
        texts[_relation(row, anchor)].append(row["sentence"])
    fellows = [
        text
        for text in texts["member"]
        if text != anchor["sentence"] and len(text.split()) <= MAX_CLAIM_WORDS
    ]
    fellows = [one(fellows) for _ in range(FELLOW_DRAWS)]
    name = anchor["point"] if is_worded(anchor["point"]) else ""
    # An anecdote is no name for a point. The member nearest the name, or the shortest, may be.
    fellow = min(fellows, key=lambda text: (-len(stems(text) & stems(name)), len(text)))
    claim = name if name and random.random() < named_share else fellow or name
    if not claim:
        return None
    kind = str(random.choice(list(KINDS), p=list(KINDS.values())))
    if kind == "member":
        return claim, anchor["sentence"], PRO
    if kind == "empty text":
        return claim, one(EMPTY_PHRASES), NONE
    if kind == "empty claim":
        return one(EMPTY_PHRASES), one([anchor["sentence"], one(EMPTY_PHRASES)]), NONE
    # A map asks only about texts that are near the point, so near misses teach most.
    drawn = [one(texts[kind]) for _ in range(NEAR_MISS_DRAWS)]
    text = max(drawn, key=lambda text: len(stems(text) & stems(claim)))
    return (claim, text, NOT_PRO if kind == "other side" else NONE) if text else None


def _relation(row: Record, anchor: Record) -> str:
    if row["label"] == NONE:
        return "no side"
    if row["label"] != anchor["label"]:
        return "other side"
    return "member" if row["point"] == anchor["point"] else "same side"
