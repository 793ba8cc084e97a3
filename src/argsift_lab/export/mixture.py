"""The training and tuning rows of the map models, drawn from several corpora."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from argsift.errors import InputError
from argsift.models.wording import SUPPORT, as_claim, as_sentence, bare_subject, subject
from argsift.stances import NONE, OTHER_SIDE
from argsift_lab.corpora.subjects import marked
from argsift_lab.export.options import Mix

BLOCK_SIZE = 24
# Wordings that `as_claim` leaves alone, so the model has to learn them.
FOR = [
    "We should allow {}.",
    "We should keep {}.",
    "We should have more {}.",
    "We should expand {}.",
    "Is {} a good idea.",
    "{} does more good than harm.",
]
AGAINST = [
    "We should limit {}.",
    "We should restrict {}.",
    "We should reduce {}.",
    "We should remove {}.",
    "We should close down {}.",
    "We should cut {}.",
    "{} is harmful.",
    "{} is a bad idea.",
]
_MOTION_WORDS = {"support", "ban", "adopt", "introduce", "legalize", "subsidize"}
COMMON_IN_TOPICS = ENGLISH_STOP_WORDS | _MOTION_WORDS


def _usable(corpus: pd.DataFrame, mix: Mix, *, for_tuning: bool) -> pd.DataFrame:
    """Never a corpus's own dev or test rows, nor a topic that is left out."""
    rows = corpus[
        corpus["split"].fillna("train").eq("train") & ~marked(corpus["topic"], mix.leave_out)
    ]
    return rows[marked(rows["topic"], mix.tune_on) == for_tuning]


def stance_training_rows(corpora: dict[str, pd.DataFrame], mix: Mix) -> pd.DataFrame:
    """`topic` (as a claim), `sentence`, `label` and `corpus`."""
    random = np.random.default_rng(mix.seed)
    drawn = [
        _draw(_usable(corpora[name], mix, for_tuning=False), count, random)
        for name, count in mix.stance_rows.items()
    ]
    rows = _nonempty(drawn, "train on")
    claims = [as_claim(topic) for topic in rows["topic"]]
    rows = rows.assign(
        topic=[claim.text for claim in claims],
        sentence=rows["sentence"].map(as_sentence),
        label=_swap(rows["label"], [claim.flipped for claim in claims]),
    )
    rows = pd.concat([_reword(rows, mix.reworded, random), _off_topic(rows, mix.off_topic, random)])
    return rows[["corpus", "topic", "sentence", "label"]]


def similarity_training_pairs(corpora: dict[str, pd.DataFrame], mix: Mix) -> pd.DataFrame:
    """Scored pairs in `block`s that share sentences, which training encodes together."""
    random = np.random.default_rng(mix.seed)
    parts = []
    for name, count in mix.similarity_pairs.items():
        rows = _usable(corpora[name], mix, for_tuning=False)
        if "point" in rows:
            pairs = _pairs_by_point(rows.dropna(subset="point"), count, random)
        else:
            pairs = _draw(rows, count, random).assign(block=lambda drawn: drawn["topic"])
        parts.append(pairs.assign(corpus=name, block=name + pairs["block"].astype(str)))
    pairs = _nonempty(parts, "train on")
    for column in ("sentence_1", "sentence_2"):
        pairs[column] = pairs[column].map({text: as_sentence(text) for text in set(pairs[column])})
    pairs["topic"] = pairs["topic"].map({topic: subject(topic) for topic in set(pairs["topic"])})
    return pairs[["corpus", "block", "topic", "sentence_1", "sentence_2", "score"]]


def tuning_rows(corpora: dict[str, pd.DataFrame], mix: Mix) -> pd.DataFrame:
    """The sentences of the topics kept out of training. `for_stance` marks a sample of them."""
    random = np.random.default_rng(mix.seed)
    parts = []
    for name, corpus in corpora.items():
        if "point" in corpus:
            rows = _usable(corpus, mix, for_tuning=True)
            sampled = random.permutation(len(rows)) < mix.max_tuning_rows
            parts.append(rows.assign(for_stance=sampled & (name in mix.stance_rows)))
    rows = _nonempty(parts, "tune on")
    if rows["point"].isna().all():
        raise InputError("No topic under `tune_on` has key points to tune the clusters on.")
    return rows


def _nonempty(parts: list[pd.DataFrame], purpose: str) -> pd.DataFrame:
    if not any(map(len, parts)):
        raise InputError(f"The mix has no rows to {purpose}. Check `leave_out` and `tune_on`.")
    return pd.concat([part for part in parts if len(part)], ignore_index=True)


def _draw(rows: pd.DataFrame, count: int, random: np.random.Generator) -> pd.DataFrame:
    """`count` rows, or all of them. A row is never drawn twice."""
    return rows.iloc[random.permutation(len(rows))[:count]]


def _swap(labels: pd.Series, flipped: Sequence[bool]) -> pd.Series:
    return labels.mask(np.array(flipped, dtype=bool), labels.replace(OTHER_SIDE))


def _reword(rows: pd.DataFrame, share: float, random: np.random.Generator) -> pd.DataFrame:
    # A sentence that does not name its subject may speak of "this", which rewording would change.
    eligible = rows["topic"].str.startswith(SUPPORT) & _names_its_subject(rows)
    chosen = _draw(rows[eligible], round(share * len(rows)), random)
    forms = random.choice(FOR + AGAINST, len(chosen))
    topics = [
        as_sentence(form.format(bare_subject(claim)))
        for form, claim in zip(forms, chosen["topic"], strict=True)
    ]
    labels = _swap(chosen["label"], [form in AGAINST for form in forms])
    return pd.concat([rows.drop(chosen.index), chosen.assign(topic=topics, label=labels)])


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
    return np.array([bool(_stems(topic) & _stems(sentence)) for topic, sentence in pairs])


def _stems(text: str) -> set[str]:
    return {
        word[:5] for word in re.findall("[a-z]{3,}", text.lower()) if word not in COMMON_IN_TOPICS
    }


def _pairs_by_point(rows: pd.DataFrame, count: int, random: np.random.Generator) -> pd.DataFrame:
    """All pairs within small blocks of one topic's side; similar if they share a key point."""
    sides = [side for _, side in rows.groupby(["topic", "label"]) if len(side) > 1]
    pairs: list[tuple[int, str, str, str, float]] = []
    while sides and len(pairs) < count:
        side, block = sides[random.integers(len(sides))], len(pairs)
        for one, other in combinations(_draw(side, BLOCK_SIZE, random).to_dict("records"), 2):
            same = float(one["point"] == other["point"])
            pairs.append((block, one["topic"], one["sentence"], other["sentence"], same))
    return pd.DataFrame(
        pairs[:count], columns=["block", "topic", "sentence_1", "sentence_2", "score"]
    )
