"""Which pairs a system learns from, and which it must score."""

from itertools import combinations

import numpy as np
import pandas as pd

from argsift.errors import InputError

MAX_SENTENCES_PER_TOPIC = 2_000


def sentences_of(pairs: pd.DataFrame) -> list[str]:
    return sorted({*pairs["sentence_1"], *pairs["sentence_2"]})


def some_topics(pairs: pd.DataFrame, count: int | None, seed: int) -> pd.DataFrame:
    """The pairs of `count` random topics. Under one seed, a larger count only adds topics."""
    topics = np.random.default_rng(seed).permutation(sorted(set(pairs["topic"])))
    if count and count > len(topics):
        raise InputError(f"`topics` is {count}, but a fold has {len(topics)} to train on.")
    return pairs[pairs["topic"].isin(topics[:count])]


def without_training(folds: pd.DataFrame) -> pd.DataFrame:
    """With nothing to train, all topics but the test ones tune the thresholds."""
    return folds.assign(role=folds["role"].replace("train", "dev"))


def require_dev_pairs(folds: pd.DataFrame, source: str) -> None:
    needs_tuning = "similar" in folds and folds["similar"].notna().any()
    if needs_tuning and not (folds["role"] == "dev").any():
        raise InputError(f"{source} leaves no dev pairs to tune a trained model's thresholds on.")


def pairs_to_score(labelled: pd.DataFrame) -> pd.DataFrame:
    """The labelled pairs and, where clusters will be judged, every other pair in a topic."""
    if labelled["similar"].isna().all():
        return labelled.reset_index(drop=True)
    parts = [labelled]
    for (role, topic), rows in labelled.groupby(["role", "topic"]):
        sentences = sentences_of(rows)
        if len(sentences) > MAX_SENTENCES_PER_TOPIC:
            raise InputError(
                f"The topic {topic!r} has {len(sentences):,} sentences; all pairs are scored, "
                f"so the limit is {MAX_SENTENCES_PER_TOPIC:,}."
            )
        known = set(map(frozenset, zip(rows["sentence_1"], rows["sentence_2"], strict=True)))
        others = [pair for pair in combinations(sentences, 2) if frozenset(pair) not in known]
        unlabelled = pd.DataFrame(others, columns=["sentence_1", "sentence_2"], dtype=str)
        shared = rows[["corpus", "protocol", "fold"]].iloc[0].to_dict()
        parts.append(unlabelled.assign(role=role, topic=topic, **shared))
    return pd.concat(parts, ignore_index=True).astype({"similar": "boolean"})
