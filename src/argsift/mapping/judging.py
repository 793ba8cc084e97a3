"""The judge step: a stance for each sentence, and a position for each comment."""

from typing import Any, NamedTuple

import pandas as pd

from argsift.documents.language import ENGLISH
from argsift.mapping.decision import decide, without_unsure
from argsift.mapping.questions import Question
from argsift.models.protocol import Model
from argsift.stances import CON, NONE, PRO


class Judged(NamedTuple):
    """One topic's rows, under the indexes that they were given with."""

    comments: pd.DataFrame  # with `position`, `confidence`, `decided_by` and `text_position`
    sentences: pd.DataFrame  # with `stance`, `confidence`, `cut` and `unsure`
    facts: dict[str, Any]  # for the topic's entry in run.json


def judge(
    question: Question,
    comments: pd.DataFrame,
    sentences: pd.DataFrame,
    model: Model,
    min_confidence: float = 0.0,
    whole_comments: bool = True,
) -> Judged:
    """Judge one topic's rows of a `Reading`. A search has no `whole_comments`."""
    sentences = sentences.assign(stance=NONE, confidence=1.0, cut=False, unsure=False)
    readable = sentences[(sentences["language"] == ENGLISH) & question.sides]
    if len(readable):
        classified = model.classify(question.text, list(readable["text"])).set_index(readable.index)
        decided = without_unsure(decide(classified, model.manifest), model.manifest, min_confidence)
        sentences.update(decided[["stance", "confidence", "cut", "unsure"]])
    comments = comments.join(positions_from_sentences(sentences), on="comment")
    comments = comments.assign(text_position=comments["position"], decided_by="model")
    for column, name in [("closed_answer", "closed answer"), ("label", "label")]:
        given = comments[column].notna()
        comments.loc[given, "position"] = comments[column]
        comments.loc[given, ["confidence", "decided_by"]] = 1.0, name
    return Judged(comments, sentences, {})


def positions_from_sentences(sentences: pd.DataFrame) -> pd.DataFrame:
    """`position` and `confidence` by comment: those of its surest argument."""
    ranked = sentences.assign(is_argument=sentences["stance"].isin([PRO, CON]))
    surest = ranked.sort_values(["is_argument", "confidence"]).groupby("comment").last()
    return surest[["stance", "confidence"]].rename(columns={"stance": "position"})
