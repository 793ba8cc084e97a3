"""Mapping a labelled corpus by the steps that `argsift map` takes, for `score_map` to score."""

import numpy as np
import pandas as pd

from argsift.errors import InputError
from argsift.grouping.group import group
from argsift.judging.judge import Judged, judge
from argsift.maps.point_lists import numbers_in
from argsift.models.protocol import Model, under
from argsift.stances import ARGUMENT, CON, NONE, OTHER_SIDE, PRO, PROBABILITY_COLUMNS
from argsift.surveys.questions import Question, for_languages
from argsift.text.languages import ENGLISH, languages_of
from argsift.text.sentences import sentence_spans
from argsift_lab.corpora.subjects import marked
from argsift_lab.evaluation.map_scores import (
    AS_GIVEN,
    OFF_TOPIC,
    UNCLASSIFIED,
    WHOLE_COMMENTS,
    WITH_LABELS,
)
from argsift_lab.export.options import Wording

OFF_TOPIC_COMMENTS = 100
LABEL_DRAWS = 10
MIN_UNLABELLED = 20


def map_sentences(rows: pd.DataFrame, model: Model, wordings: dict[str, Wording]) -> pd.DataFrame:
    """Each row judged whole, as `predicted`, under each `wording` of its topic."""
    results = []
    for topic, other_topic in _with_another(rows["topic"]).items():
        part = rows[rows["topic"] == topic]
        if (part["label"] == ARGUMENT).all() and part["point"].notna().any():
            # Aspects span both sides, so these arguments are clustered as if they had one.
            part = part.dropna(subset="point").assign(predicted=PRO, confidence=1.0)
            results.append(_clustered(topic, part, model).assign(wording=UNCLASSIFIED))
            continue
        found = _clustered(topic, _stances(topic, part, model), model)
        results.append(found.assign(wording=AS_GIVEN))
        if other_topic != topic:
            misfiled = _stances(other_topic, part[part["label"] != NONE], model)
            results.append(misfiled.assign(wording=OFF_TOPIC))
    for name, wording in wordings.items():
        for word, typed in (wording.same | wording.opposite).items():
            part = rows[marked(rows["topic"], [word])]
            if part.empty:
                raise InputError(f"wordings.{name}: no topic has {word!r}.")
            if word in wording.opposite:
                part = part.assign(label=part["label"].replace(OTHER_SIDE))
            results.append(_stances(typed, part, model).assign(wording=name))
    return pd.concat(results)


def map_comments(rows: pd.DataFrame, model: Model, labels: int) -> pd.DataFrame:
    """Each topic as a collection: as it is, with some `labels`, and under a wrong topic."""
    random = np.random.default_rng(0)
    results = []
    for topic, part in rows.groupby("topic"):
        plain = judged_positions(str(topic), part, model)
        results.append(plain.assign(wording=WHOLE_COMMENTS))
        if labels and len(part) >= labels + MIN_UNLABELLED:
            for _ in range(LABEL_DRAWS):
                labelled = part.sample(labels, random_state=random)["label"]
                taught = judged_positions(str(topic), part, model, labelled).drop(labelled.index)
                results.append(taught.assign(wording=WITH_LABELS, untaught=plain["predicted"]))

    others = _with_another(rows["topic"])
    sided = rows[(rows["label"] != NONE) & (rows["topic"].map(others) != rows["topic"])]
    drawn = sided.sample(min(OFF_TOPIC_COMMENTS, len(sided)), random_state=random)
    for topic, part in drawn.groupby("topic"):
        results.append(judged_positions(others[str(topic)], part, model).assign(wording=OFF_TOPIC))
    return pd.concat(results).assign(unit="comment")


def _with_another(topics: pd.Series) -> dict[str, str]:
    """Neighbours in the alphabet may share a subject, so each gets the one furthest from it."""
    listed = sorted(set(topics))
    return dict(zip(listed, np.roll(listed, len(listed) // 2).tolist(), strict=True))


def _stances(topic: str, rows: pd.DataFrame, model: Model) -> pd.DataFrame:
    sentences = pd.DataFrame({"comment": rows.index, "text": rows["sentence"]})
    judged = _judged(topic, rows, sentences, model).sentences
    classified = model.classifier.classify(under(topic, rows["sentence"]))
    raw = classified[PROBABILITY_COLUMNS].set_index(rows.index)
    return rows.join(raw).assign(predicted=judged["stance"], confidence=judged["confidence"])


def judged_positions(
    topic: str, rows: pd.DataFrame, model: Model, labels: pd.Series | None = None
) -> pd.DataFrame:
    """Adds the position that each comment of one topic is `predicted` to have."""
    judged = _judged(topic, rows, split_comments(rows), model, labels).comments
    return rows.assign(predicted=judged["position"], confidence=judged["confidence"])


def split_comments(rows: pd.DataFrame) -> pd.DataFrame:
    """One row per sentence: its `text`, and its row's index as `comment`."""
    sentences = [
        (comment, text[start:end])
        for comment, text in rows["sentence"].items()
        for start, end in sentence_spans(text)
    ]
    return pd.DataFrame(sentences, columns=["comment", "text"])


def _judged(
    topic: str,
    rows: pd.DataFrame,
    sentences: pd.DataFrame,
    model: Model,
    labels: pd.Series | None = None,
) -> Judged:
    comments = pd.DataFrame({"comment": rows.index, "text": rows["sentence"]})
    comments = comments.assign(label=labels, closed_answer=None, campaign=None)
    comments["language"] = languages_of(list(rows["sentence"]))
    question = for_languages(_question(topic), comments, model.manifest.languages)
    languages = sentences["comment"].map(comments["language"])
    return judge(question, comments, sentences.assign(language=languages), model)


def _clustered(topic: str, rows: pd.DataFrame, model: Model) -> pd.DataFrame:
    if rows["point"].isna().all():
        return rows
    sentences = rows.assign(
        text=rows["sentence"],
        stance=rows["predicted"],
        comment=rows.index,
        language=ENGLISH,
        form_text=False,
        lean=rows["predicted"].map({PRO: 1.0, CON: 0.0}),
        concedes=False,
    )
    grouped = group({topic: _question(topic)}, sentences, model).sentences
    others = pd.concat(
        [numbers_in(grouped[name]) for name in ("also_clusters", "further_clusters")]
    )
    by_row = others.groupby(level=0).agg(list)
    further = [by_row.get(row, []) for row in rows.index]
    return rows.assign(cluster=grouped["cluster"], further_clusters=further)


def _question(topic: str) -> Question:
    return Question(topic, sides=True, reason="", multilingual=False)
