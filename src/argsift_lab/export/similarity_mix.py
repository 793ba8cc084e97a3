"""The pairs that a map's encoder learns from, and the threshold that goes with it."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from argsift.clustering.vectors import cluster_vectors
from argsift.models.protocol import Model
from argsift.models.wording import as_sentence, subject
from argsift.stances import NONE, PRO
from argsift_lab.corpora.subjects import on_subject
from argsift_lab.evaluation.metrics import key_point_ari
from argsift_lab.evaluation.options import Tuning
from argsift_lab.evaluation.thresholds import best_threshold
from argsift_lab.export.drawing import is_worded, together, usable
from argsift_lab.export.options import Mix
from argsift_lab.export.subject_rows import beside_subjects

SENTENCES_PER_BLOCK = 32
FEWEST_PER_BLOCK = 24
MEMBERS_PER_POINT = 4
ASIDES_PER_BLOCK = 6  # texts that make no point
CLUSTER_THRESHOLDS = Tuning(lowest=0, highest=0.9, step=0.01, smoothing=0.03)
PAIR_COLUMNS = ["topic", "sentence_1", "sentence_2", "score"]


def similarity_training_pairs(corpora: dict[str, pd.DataFrame], mix: Mix) -> pd.DataFrame:
    """Scored pairs in `block`s that share sentences, which training encodes together."""
    random = np.random.default_rng(mix.seed)
    parts = []

    def allowed(name: str) -> pd.DataFrame:
        rows = usable(corpora[name], mix)
        return rows[~on_subject(rows, mix.similarity_leave_out, mix.similarity_leave_out)]

    def add(name: str, kind: str, groups: Iterator[list[Pair]], count: int) -> None:
        if pairs := _in_blocks(groups, count):
            table = pd.DataFrame(pairs, columns=["block", *PAIR_COLUMNS])
            parts.append(table.assign(corpus=name, block=name + kind + table["block"].astype(str)))

    for name, count in mix.similarity_pairs.items():
        rows = allowed(name)
        if name in mix.claim_rows:
            rows = rows[rows["label"] == PRO]
        if "point" in rows:
            groups = _pairs_by_point(rows[rows["point"].notna() | (rows["label"] == NONE)], random)
        else:
            groups = _labelled_pairs(rows, random)
        add(name, "", groups, count)
    for name, count in mix.subject_pairs.items():
        assert mix.subjects
        groups = _pairs_by_subject(beside_subjects(allowed(name), mix.subjects), random)
        add(name, " subjects ", groups, count)
    table = together(parts, "train on")
    for column in ("sentence_1", "sentence_2"):
        table[column] = table[column].map({text: as_sentence(text) for text in set(table[column])})
    table["topic"] = table["topic"].map({topic: subject(topic) for topic in set(table["topic"])})
    return table[["corpus", "block", *PAIR_COLUMNS]]


def tune_cluster_threshold(model: Model, rows: pd.DataFrame) -> float:
    """For plain linkage's ARI against key points, with each side of a topic weighted by its size.

    Sides are scored apart: over a whole topic, one cluster a side already has an ARI near .4.
    """
    curves, weights = [], []
    for (topic, _), side in rows[rows["label"] != NONE].groupby(["topic", "label"]):
        if side["point"].notna().any():
            vectors = model.encoder.embed(str(topic), list(side["sentence"]))
            levels = cluster_vectors(vectors, CLUSTER_THRESHOLDS.thresholds)
            curves.append([key_point_ari(side["point"], pd.Series(level)) for level in levels])
            weights.append(side["point"].count())
    return best_threshold(list(np.average(curves, axis=0, weights=weights)), CLUSTER_THRESHOLDS)


Pair = tuple[str, str, str, float]  # `PAIR_COLUMNS`


def _pairs_by_point(rows: pd.DataFrame, random: np.random.Generator) -> Iterator[list[Pair]]:
    """All pairs within small samples of a topic, without end; similar if they share a point.

    A point that is put into words joins its members, so that texts come to lie near their claim.
    A text that makes no point is unlike those that do. Of two such texts, nothing is known.
    """
    frames = [
        (str(topic), _members(part), part["sentence"][part["point"].isna()].to_numpy())
        for topic, part in rows.groupby("topic")
        if part["point"].count() > 1
    ]
    while frames:
        for place in random.permutation(len(frames)):
            topic, members, asides = frames[place]
            sample: list[str] = list(random.permutation(asides)[:ASIDES_PER_BLOCK])
            for point in random.permutation(len(members)):
                name, texts = members[point]
                sample += [*name, *map(str, random.permutation(texts)[:MEMBERS_PER_POINT])]
                if len(sample) >= SENTENCES_PER_BLOCK:
                    break
            points = {
                text: {n for n, (name, texts) in enumerate(members) if text in [*name, *texts]}
                for text in sample[:SENTENCES_PER_BLOCK]
            }
            yield [
                (topic, first, second, float(bool(points[first] & points[second])))
                for first, second in combinations(points, 2)
                if points[first] or points[second]
            ]


def _pairs_by_subject(rows: pd.DataFrame, random: np.random.Generator) -> Iterator[list[Pair]]:
    """Small samples of a topic's texts, each beside its point's subjects, without end."""
    topics = [part for _, part in rows.groupby("topic")]
    while topics:
        for place in random.permutation(len(topics)):
            part = topics[place]
            texts = random.permutation(part["sentence"].unique())[:FEWEST_PER_BLOCK]
            part = part[part["sentence"].isin(texts)]
            scores = (part["label"] == PRO).astype(float)
            yield list(zip(part["topic"], part["point"], part["sentence"], scores, strict=True))


def _members(rows: pd.DataFrame) -> list[tuple[list[str], list[str]]]:
    """For each point of a topic: its name, if it has one in words, and its texts."""
    return [
        ([str(point)] if is_worded(str(point)) else [], list(part["sentence"]))
        for (_, point), part in rows.groupby(["label", "point"])
    ]


def _labelled_pairs(rows: pd.DataFrame, random: np.random.Generator) -> Iterator[list[Pair]]:
    """Each pair once, in groups of one topic that share their first sentences."""
    first_sentence = rows.groupby(["topic", "sentence_1"]).ngroup()
    groups = [part for _, part in rows.groupby(["topic", first_sentence // SENTENCES_PER_BLOCK])]
    for place in random.permutation(len(groups)):
        yield list(groups[place][PAIR_COLUMNS].itertuples(index=False, name=None))


def _in_blocks(groups: Iterator[list[Pair]], count: int) -> list[tuple[int, str, str, str, float]]:
    """The first `count` pairs. Small groups share a block, since a block is one training step."""
    pairs: list[tuple[int, str, str, str, float]] = []
    block = 0
    sentences: set[str] = set()
    for group in groups:
        pairs += [(block, *pair) for pair in group]
        sentences.update(text for _, first, second, _ in group for text in (first, second))
        if len(pairs) >= count:
            break
        if len(sentences) >= FEWEST_PER_BLOCK:
            block, sentences = block + 1, set()
    return pairs[:count]
