"""The judge step: a position for each comment, and a stance for each sentence."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from argsift.judging.adaptation import MIN_GROUPS_TO_TEACH
from argsift.judging.answer_kinds import answer_kinds, comment_kinds
from argsift.judging.evidence import gather_evidence
from argsift.judging.positions import given_positions, read_positions
from argsift.judging.sentence_sides import decide, in_context, without_unsure
from argsift.models.protocol import Model
from argsift.models.thresholds import Thresholds
from argsift.stances import CON, NONE, OTHER_SIDE, PRO
from argsift.surveys.placeholders import TEXT
from argsift.surveys.questions import Question, are_foreign

# As log-odds: the most that the model's reading of a comment, and a given position, weigh
# against a sentence.
MAX_CONTEXT, GIVEN_CONTEXT = 2.5, 3.0


class Judged(NamedTuple):
    """Rows under the indexes that they were given with."""

    # With `position`, `confidence`, `decided_by` and `text_position`; and `taught`, if given
    # positions changed how the others on its topic were read.
    comments: pd.DataFrame
    sentences: pd.DataFrame  # with `stance`, `confidence`, `cut`, `unsure`, `lean`, `concedes`


def judge_topics(
    questions: dict[str, Question],
    comments: pd.DataFrame,
    sentences: pd.DataFrame,
    model: Model,
    min_confidence: float = 0.0,
    whole_comments: bool = True,
) -> Judged:
    """Judge all rows of a `Reading`. Topics that are too small to adapt to are judged at once."""
    comments_of, sentences_of = (rows.groupby("topic").indices for rows in (comments, sentences))
    small = {
        topic: question.text
        for topic, question in questions.items()
        if question.sides
        and not question.multilingual
        and len(comments_of.get(topic, [])) < MIN_GROUPS_TO_TEACH
    }
    parts = [
        judge(
            question,
            comments.iloc[comments_of.get(topic, [])],
            sentences.iloc[sentences_of.get(topic, [])],
            model,
            min_confidence,
            whole_comments,
        )
        for topic, question in questions.items()
        if topic not in small
    ]
    if small:
        whole, apart = (table[table["topic"].isin(small)] for table in (comments, sentences))
        first, claims = questions[next(iter(small))], apart["topic"].map(small)
        parts.append(judge(first, whole, apart, model, min_confidence, whole_comments, claims))
    return Judged(
        pd.concat([part.comments for part in parts]).sort_index(),
        pd.concat([part.sentences for part in parts]).sort_index(),
    )


def judge(
    question: Question,
    comments: pd.DataFrame,
    sentences: pd.DataFrame,
    model: Model,
    min_confidence: float = 0.0,
    whole_comments: bool = True,
    claims: pd.Series | None = None,
) -> Judged:
    """Judge one topic's rows. A search has no `whole_comments`.

    With `claims`, which has each sentence's own, the rows are of many topics, and teach nothing.
    """
    comments = comments.assign(
        position=NONE, text_position=NONE, confidence=1.0, decided_by="model", taught=False
    )
    sentences = sentences.assign(
        stance=NONE, confidence=1.0, cut=False, unsure=False, lean=np.nan, concedes=False
    )
    comments, sentences = comments.assign(answer_kind=TEXT), sentences.assign(answer_kind=TEXT)
    if not question.sides and whole_comments and len(sentences):
        encoder = model.encoder_for(question.multilingual)
        sentences["answer_kind"] = answer_kinds(question.text, sentences, encoder)
        comments["answer_kind"] = comments["comment"].map(comment_kinds(sentences))
    if not question.sides or sentences.empty:
        return Judged(comments, sentences)

    rows = sentences[["comment", "text"]].assign(
        claim=question.text if claims is None else claims,
        is_foreign=are_foreign(question, sentences["language"], model.manifest.languages),
    )
    evidence = gather_evidence(rows, model, whole_comments)
    with_evidence = comments.join(evidence.comments, on="comment")
    adapt = whole_comments and claims is None
    read = read_positions(question, with_evidence, sentences, model, adapt)
    comments = _with_given(comments.assign(**read.table[["text_position", "confidence"]]))

    context = comments.assign(log_odds=read.table["log_odds"]).set_index("comment")
    rows = rows.join(evidence.sentences)
    rows = rows.join(context[["position", "decided_by", "log_odds"]], on="comment")
    rows["comment_confidence"] = rows["comment"].map(context["confidence"])
    decided = _stances(rows, model.manifest, whole_comments)
    decided = without_unsure(decided, model.manifest, min_confidence)
    sentences = sentences.assign(
        **decided[["stance", "confidence", "unsure"]],
        cut=decided["cut"].astype(bool),
        lean=_leans(decided, model.manifest, whole_comments, read.taught),
        concedes=(decided["stance"] == decided["position"].map(OTHER_SIDE)) & whole_comments,
    )
    return Judged(comments.assign(taught=read.taught), sentences)


def _with_given(comments: pd.DataFrame) -> pd.DataFrame:
    given = given_positions(comments)
    sources = [comments["label"].notna(), comments["closed_answer"].notna()]
    return comments.assign(
        position=given.fillna(comments["text_position"]),
        confidence=comments["confidence"].mask(given.notna(), 1.0),
        decided_by=np.select(sources, ["label", "closed answer"], "model"),
    )


def _stances(rows: pd.DataFrame, thresholds: Thresholds, whole_comments: bool) -> pd.DataFrame:
    """Decide the stance of each sentence, which stands beside its comment's columns."""
    comment, position = rows["comment"], rows["position"]
    is_given, has_side = rows["decided_by"] != "model", position.isin([PRO, CON])
    is_alone = comment.map(comment.value_counts()) == 1
    # A lone sentence is its comment, and would only be counted twice.
    prior = (thresholds.context_weight * rows["log_odds"]).clip(-MAX_CONTEXT, MAX_CONTEXT)
    prior = prior.where(has_side & ~is_alone & whole_comments, 0.0)
    prior = prior.mask(
        is_given, np.select([position == PRO, position == CON], [GIVEN_CONTEXT, -GIVEN_CONTEXT])
    )
    rows = decide(in_context(rows, prior.to_numpy(float)), thresholds)

    stance = rows["stance"]
    if whole_comments:
        # A concession needs something to be conceded against.
        argues_own_side = (stance == position).groupby(comment).transform("any")
        is_opposed = stance == position.map(OTHER_SIDE)
        stance = stance.mask(is_opposed & (is_alone | (is_given & ~argues_own_side)), position)
    stance = stance.mask(is_given & (position == NONE), NONE)
    # Where the comment has overruled the sentence, it is the comment's confidence that counts.
    confidence = rows["confidence"].where(stance == rows["stance"], rows["comment_confidence"])
    return rows.assign(stance=stance, confidence=confidence)


def _leans(
    rows: pd.DataFrame, thresholds: Thresholds, whole_comments: bool, taught: bool
) -> pd.Series:
    """Give the probability that a sentence is for rather than against, if it makes a point.

    It is null for one that can join no side, such as an aside in a comment that takes none.
    """
    position, stance = rows["position"], rows["stance"]
    of_comment = expit(rows["log_odds"].astype(float))
    # No point overrules what people said, or what the model learned from them.
    is_settled = (rows["decided_by"] != "model") | taught
    of_comment = of_comment.mask(is_settled, position.map({PRO: 1.0, CON: 0.0}))
    odds = rows["p_pro"].astype(float).clip(1e-6) / rows["p_con"].astype(float).clip(1e-6)
    own = expit(np.log(odds) / thresholds.temperature)
    has_side = position.isin([PRO, CON]) & whole_comments
    is_concession = stance == position.map(OTHER_SIDE)
    lean = own.mask(has_side & ~is_concession, of_comment)
    return lean.where((has_side | (stance != NONE)) & ~rows["unsure"])
