"""The training and tuning rows of a map's classifier, drawn from several corpora."""

import re

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from argsift.errors import InputError
from argsift.models.wording import as_sentence, as_topic
from argsift.stances import NONE, OTHER_SIDE
from argsift_lab.corpora.subjects import on_subject
from argsift_lab.export.composing import composed_comments, stock_phrases
from argsift_lab.export.options import Mix
from argsift_lab.export.rewording import reword

_MOTION_WORDS = {"support", "ban", "adopt", "introduce", "legalize", "subsidize"}
COMMON_IN_TOPICS = ENGLISH_STOP_WORDS | _MOTION_WORDS


def _usable(corpus: pd.DataFrame, mix: Mix, *, for_tuning: bool) -> pd.DataFrame:
    """Never a corpus's own dev or test rows, nor a topic that is left out."""
    rows = corpus[corpus["split"].fillna("train").eq("train") & ~on_subject(corpus, mix.leave_out)]
    return rows[on_subject(rows, mix.tune_on) == for_tuning]


def stance_training_rows(corpora: dict[str, pd.DataFrame], mix: Mix) -> pd.DataFrame:
    """`corpus`, `topic`, `sentence` and `label`, as the classifier will be given them."""
    random = np.random.default_rng(mix.seed)
    usable = {name: _usable(corpora[name], mix, for_tuning=False) for name in mix.stance_rows}
    drawn = [
        _draw(usable[name], count, random)
        for name, count in mix.stance_rows.items()
        for _ in range(mix.repeats.get(name, 1))
    ]
    rows = _nonempty(drawn, "train on")
    written = [
        write(usable[name], count, random).assign(corpus=name)
        for write, counts in [(composed_comments, mix.composed), (stock_phrases, mix.phrases)]
        for name, count in counts.items()
    ]
    # "I agree" keeps its side whatever the topic says, so written rows never get its opposite.
    parts = [
        _reworded(rows, mix.reworded, random, opposites=True),
        _reworded(_off_topic(rows, mix.off_topic, random), mix.reworded, random, opposites=True),
        *(_reworded(part, mix.reworded, random, opposites=False) for part in written),
    ]
    rows = pd.concat(parts, ignore_index=True)
    rows = rows.assign(
        topic=rows["topic"].map(as_topic), sentence=rows["sentence"].map(as_sentence)
    )
    return rows[["corpus", "topic", "sentence", "label"]]


def tuning_rows(corpora: dict[str, pd.DataFrame], mix: Mix) -> pd.DataFrame:
    """Rows that training never saw: samples of them are marked `for_stance` and `for_position`."""
    random = np.random.default_rng(mix.seed)
    parts = []
    for name, corpus in corpora.items():
        if "point" in corpus:
            rows = _usable(corpus, mix, for_tuning=True)
            sampled = random.permutation(len(rows)) < mix.max_tuning_rows
            for_stance = sampled & (name in mix.stance_rows)
            parts.append(rows.assign(for_stance=for_stance, for_position=False))
    for name, count in mix.tuning_comments.items():
        comments = _draw(corpora[name][corpora[name]["split"] == "dev"], count, random)
        parts.append(comments.assign(for_stance=False, for_position=True))
    rows = _nonempty(parts, "tune on")
    if isinstance(mix, Mix) and rows["point"].isna().all():
        raise InputError("No topic under `tune_on` has key points to tune the clusters on.")
    return rows


def _nonempty(parts: list[pd.DataFrame], purpose: str) -> pd.DataFrame:
    if not any(map(len, parts)):
        raise InputError(f"The mix has no rows to {purpose}. Check `leave_out` and `tune_on`.")
    return pd.concat([part for part in parts if len(part)], ignore_index=True)


def _draw(rows: pd.DataFrame, count: int, random: np.random.Generator) -> pd.DataFrame:
    """`count` rows, or all of them. A row is never drawn twice."""
    return rows.iloc[random.permutation(len(rows))[:count]]


def _reworded(
    rows: pd.DataFrame, share: float, random: np.random.Generator, *, opposites: bool
) -> pd.DataFrame:
    """With a share of the topics in other words, and the sides swapped under an opposite."""
    topics, labels = list(rows["topic"]), list(rows["label"])
    names_subject = _names_its_subject(rows)
    for row in np.flatnonzero(random.random(len(rows)) < share):
        wording = reword(topics[row], bool(opposites and names_subject[row]), random)
        if not wording.is_opposite:
            topics[row] = wording.topic
        elif opposites:
            topics[row], labels[row] = wording.topic, OTHER_SIDE.get(labels[row], labels[row])
    return rows.assign(topic=topics, label=labels)


def _off_topic(rows: pd.DataFrame, share: float, random: np.random.Generator) -> pd.DataFrame:
    """Arguments under a wrong topic, as `none`.

    Only those that name their own subject: "It costs too much" could be about anything.
    """
    arguments = rows[(rows["label"] != NONE) & _names_its_subject(rows)]
    wrong = rows["topic"].to_numpy()[random.integers(len(rows), size=len(arguments))]
    plainly_elsewhere = [
        not _stems(other) & _stems(f"{own} {sentence}")
        for own, sentence, other in zip(
            arguments["topic"], arguments["sentence"], wrong, strict=True
        )
    ]
    misfiled = arguments.assign(topic=wrong, label=NONE)[np.array(plainly_elsewhere, dtype=bool)]
    return _draw(misfiled, round(share * len(rows)), random)


def _names_its_subject(rows: pd.DataFrame) -> np.ndarray:
    pairs = zip(rows["topic"], rows["sentence"], strict=True)
    return np.array([bool(_stems(topic) & _stems(sentence)) for topic, sentence in pairs], bool)


def _stems(text: str) -> set[str]:
    return {
        word[:5] for word in re.findall("[a-z]{3,}", text.lower()) if word not in COMMON_IN_TOPICS
    }
