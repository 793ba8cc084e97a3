"""What each topic asks: whether it has sides, and the claim that they are sides of."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from argsift.surveys import wording
from argsift.surveys.plan import Plan, PlannedColumn
from argsift.text.languages import ENGLISH, language_of

MULTILINGUAL_FROM = 0.1  # the share of comments
GIVEN = "positions were given"


class Question(NamedTuple):
    text: str  # the claim that texts are judged against
    sides: bool
    reason: str  # why it has sides, or none
    multilingual: bool  # whether enough is in other languages to need the multilingual encoder
    title: str = ""  # what reports call it
    closed: Sequence[str] = ()  # the closed questions whose answers are its headline
    follows: str | None = None  # the closed question that its texts explain
    blank: int = 0  # how many respondents wrote nothing


def question_of(
    topic: str, comments: pd.DataFrame, plan: Plan, labels_give_sides: bool = True
) -> Question:
    """Describe one topic, from the plan and from its comments' languages and labels."""
    foreign = (comments["language"] != ENGLISH).mean() if len(comments) else 0.0
    columns = [one for one in plan.columns if one.is_text]
    if plan.has_topic:
        question = _given_topic(topic, plan, _closed_columns(columns, plan), foreign)
    else:
        own = [one for one in columns if plan.topic_of(one).casefold() == topic.casefold()]
        question = _from_headers(own, plan)
    if labels_give_sides and not question.sides and comments["label"].notna().any():
        question = question._replace(sides=True, reason=GIVEN)
    return question._replace(multilingual=bool(foreign >= MULTILINGUAL_FROM))


def for_languages(question: Question, comments: pd.DataFrame, known: Sequence[str]) -> Question:
    """Revise a question for models that know these languages, where reading assumed English."""
    foreign = (~comments["language"].isin(known)).mean() if len(comments) else 0.0
    return question._replace(multilingual=bool(foreign >= MULTILINGUAL_FROM))


def are_foreign(question: Question, languages: ArrayLike, known: Sequence[str]) -> np.ndarray:
    """Say which texts need the multilingual classifier, for their language or their question's."""
    if question.multilingual and language_of(question.text) not in (None, *known):
        return np.ones(np.shape(languages), bool)
    return ~np.isin(languages, known)


def closed_question_on(topic: str, question: str, plan: Plan) -> str:
    """Name a closed question. With a column of topics, each topic has one of its own."""
    return f"{topic} ({question})" if plan.with_role("topic") else question


def _given_topic(topic: str, plan: Plan, closed: list[PlannedColumn], foreign: float) -> Question:
    # A column of questions is a survey in long form, whose questions nobody chose as topics.
    are_questions = any("question" in one.column.casefold() for one in plan.with_role("topic"))
    # Only in English is an open question recognised, so elsewhere sides need a clear sign.
    is_unclear = are_questions or (foreign > 0.5 and language_of(topic) != ENGLISH)
    sided = [closed_question_on(topic, one.question, plan) for one in closed if one.positions]
    if plan.sides != "auto":
        sides, reason = plan.sides == "yes", f"--sides is {plan.sides}"
    elif sided:
        sides, reason = True, GIVEN
    elif wording.is_open(topic):
        sides, reason = False, "it reads as an open question"
    elif is_unclear and not wording.clearly_has_sides(topic):
        sides, reason = False, "it is not clearly a proposal or a yes/no question"
    else:
        sides, reason = True, "it reads as a subject, a proposal or a yes/no question"
    follows = closed_question_on(topic, closed[0].question, plan) if closed else None
    claim = wording.without_code(topic)
    return Question(claim, sides, reason, False, topic, sided if sides else [], follows)


def _from_headers(columns: list[PlannedColumn], plan: Plan) -> Question:
    """Several columns are one question if they explain the same answer."""
    first = next((one for one in columns if one.role != "explanation"), columns[0])
    explained = plan.explained_by(first)
    asked = first if explained is None or _stands_alone(first) else explained
    title = " ".join(asked.question.split())
    claim = wording.without_code(title)
    if explained is None or explained.is_text:
        deciding = explained or first
        reason = deciding.reason or "the plan says so"
        return Question(claim, deciding.role == "sides", reason, False, title)
    (closed,) = _closed_columns([first], plan)
    if closed.positions:
        return Question(claim, True, GIVEN, False, title, [closed.question], closed.question)
    reason = "it explains answers that are not for or against"
    return Question(claim, False, reason, False, title, [], closed.question)


def _stands_alone(explanation: PlannedColumn) -> bool:
    """Say whether it was reworded, or was named with a header that is a proposal itself."""
    is_proposal = wording.clearly_has_sides(explanation.column) and " - " not in explanation.column
    return bool(explanation.wording or (explanation.topic and is_proposal))


def _closed_columns(columns: list[PlannedColumn], plan: Plan) -> list[PlannedColumn]:
    """Return the first column of each closed question that these text columns explain."""
    questions = plan.closed_questions()
    explained = filter(None, map(plan.explained_by, columns))
    names = dict.fromkeys(one.question for one in explained if one.role == "closed")
    return [questions[name][0] for name in names]
