"""Naming a point by the sentence or clause of its members that is truest of them all."""

import re
from collections import Counter
from collections.abc import Collection, Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from argsift.clustering.neighbours import unit_vectors
from argsift.grouping.clauses import REMOVED, name_candidates
from argsift.grouping.membership import fits, point_means
from argsift.grouping.statements import NO_POINT, Names, Statements
from argsift.text.words import content_stems, says_something, word_count

GERMAN = "de"
MEMBERS_READ = 200  # the most central, whose words show what the point is about
MEMBERS_OFFERED = 12
CLAUSES_EMBEDDED = 4  # for each point, since each costs a call of the model
MOST_WORDS = 9
LONGEST_NAME = 30  # words
SHARED_FROM = 0.2  # a word that this share of the members use is no one's own detail
WORD_COST = 0.012
RARE_WORD_COST = 0.025
RIVAL_WEIGHT = 0.25
LEANS_ON_CONTEXT = re.compile(
    r"\W*(or|then|which|they|these|those|that|he|she|such|otherwise|instead|as a result"
    r"|on the other hand|if|when|even|except|not only|like|for|with)\b",
    re.IGNORECASE,
)
# These mostly stand for the topic, which the reader knows.
OPENS_WITH_PRONOUN = re.compile(r"\W*(it|this)\b", re.IGNORECASE)
BREAKS_OFF = re.compile(r"\b(the|a|an|of|on|to|and|or|but|because|for|with)\W*$")
PERSONAL = re.compile(r"\b(I|[Mm]y|me)\b")
NAME_OR_NUMBER = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|\d+")


class Candidate(NamedTuple):
    point: int
    statement: Hashable
    text: str
    is_whole: bool  # so that the statement's vector serves
    flaws: float


def name_points(statements: Statements, points: np.ndarray, taken: Collection[str] = ()) -> Names:
    """A name for each point, by how well it fits the other members and not another point.

    One that is `taken` is chosen only for want of another.
    """
    centrality = fits(statements.vectors, points).round(5)
    members = statements.table.assign(point=points, centrality=centrality)
    members = members[points != NO_POINT].sort_values("centrality", ascending=False, kind="stable")
    if members.empty:
        return Names([], statements.vectors[:0])
    candidates = [
        candidate
        for _, own in members.groupby("point")
        for candidate in _candidates(statements, own)
    ]
    table = pd.DataFrame(candidates)
    vectors = statements.vectors[table["statement"]]
    if len(clauses := table["text"][~table["is_whole"]]):
        vectors[clauses.index] = statements.embed(list(clauses))

    means, sizes = point_means(statements.vectors, points), np.bincount(points[points != NO_POINT])
    directions, stances = unit_vectors(means), members.groupby("point")["stance"].first().to_numpy()
    flaws = table["flaws"] + table["text"].isin(taken)
    chosen = []
    for point, (_, own) in enumerate(table.groupby("point")):
        others = means[point] * sizes[point] - statements.vectors[own["statement"]]
        fit = np.vecdot(vectors[own.index], unit_vectors(others)) if sizes[point] > 1 else 1.0
        is_rival = (stances == stances[point]) & (np.arange(len(means)) != point)
        rival_fit = (vectors[own.index] @ directions.T)[:, is_rival].max(axis=1, initial=0)
        merit = (fit - RIVAL_WEIGHT * rival_fit - flaws[own.index]).round(5)
        chosen.append(merit.idxmax())
    return Names(list(table["text"][chosen].map(_shortened)), vectors[chosen])


def _candidates(statements: Statements, members: pd.DataFrame) -> list[Candidate]:
    """`members` are one point's, the most central first."""
    if not members["form_text"].all():
        members = members[~members["form_text"]]
    read = members.head(MEMBERS_READ).to_dict("index")
    asked = content_stems(statements.question.text, members["language"].iloc[0])
    uses = Counter(
        stem
        for member in read.values()
        for stem in content_stems(member["text"], member["language"])
    )

    def rarity(stems: set[str]) -> float:
        """About how many of them the other members do not use."""
        needed = max(1, SHARED_FROM * (len(read) - 1))
        return sum(1 - min(1, max(uses[stem] - 1, 0) / needed) for stem in sorted(stems - asked))

    def lone_details(text: str, language: str) -> int:
        if language == GERMAN:  # every noun has a capital
            return 0
        details = NAME_OR_NUMBER.findall(text)
        return sum(one.isdigit() or rarity(content_stems(one, language)) > 0 for one in details)

    def promise(statement: Hashable) -> float:
        member = read[statement]
        return member["centrality"] - 0.5 * _flaws(member["text"], statements.question.sides)

    wholes, clauses = [], []
    for statement in sorted(read, key=promise, reverse=True)[:MEMBERS_OFFERED]:
        member = read[statement]
        language = member["language"]
        for place, text in enumerate(name_candidates(member["text"], language)):
            stems = content_stems(text, language)
            flaws = (
                _flaws(text, statements.question.sides)
                + RARE_WORD_COST * rarity(stems)
                + 0.1 * lone_details(text, language)
                + 0.2 * (1 - member["confidence"]) * statements.question.sides
                + 0.5 * (stems <= asked)  # it only repeats the question
                - 0.03 * np.log(member["sentences"]) * (not member["form_text"])
            )
            if place == 0:
                wholes.append(Candidate(member["point"], statement, text, True, flaws))
            elif says_something(text, language):
                clauses.append(Candidate(member["point"], statement, text, False, flaws))
    return wholes + sorted(clauses, key=lambda clause: clause.flaws)[:CLAUSES_EMBEDDED]


def _flaws(text: str, has_sides: bool) -> float:
    """What a text loses as a name, on the scale of cosine similarity."""
    words = word_count(text)
    fewest = 4 if has_sides else 2  # a theme can be a noun, but an argument needs a verb
    return (
        WORD_COST * max(words - MOST_WORDS, 0)
        + 0.04 * max(fewest - words, 0)
        + 0.08 * bool(LEANS_ON_CONTEXT.match(text))
        + 0.02 * bool(OPENS_WITH_PRONOUN.match(text))
        + 0.03 * bool(PERSONAL.search(text))
        + 0.1 * text.endswith(("?", ":", "...", "…"))
        + 0.1 * bool(BREAKS_OFF.search(text))
        + 0.5 * (REMOVED in text)
    )


def _shortened(name: str) -> str:
    words = name.split()
    return name if len(words) <= LONGEST_NAME else " ".join(words[:LONGEST_NAME]) + "…"
