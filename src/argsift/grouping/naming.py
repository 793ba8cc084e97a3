"""Naming a group of statements: by a member's claim that the others support, or by its subject."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from argsift.clustering.neighbours import unit_vectors
from argsift.grouping.claims import claims_in, wording_penalty
from argsift.grouping.statements import Statements
from argsift.grouping.subjects import nearest_subjects
from argsift.text.languages import ENGLISH
from argsift.text.words import UNSPACED_SCRIPT, content_stems

MEMBERS_READ = 200  # the most central, whose words show what the group is about
CLAIMS_READ = 20  # for whether they are fit to print
PRINTABLE_FROM = 0.3
PRINTABLE_WEIGHT = 0.4
CLAIMS_TRIED = 4
MEMBERS_ASKED = 8  # whether they make a claim
SHARED_FROM = 0.2  # a word that this share of the members use is no one's own detail
MANY_MEMBERS, COMMON_WORD = 12, 0.15  # among so many, this share should have some word in common
RARE_WORD_PENALTY = 0.02
SUPPORT_WEIGHT = 0.6
FEWEST_FOR_A_SUBJECT = 3  # members
SUBJECTS_TRIED = 5
SUBJECT_FROM = 0.5  # the probability of a match, for the group as a whole
# A claim tells a reader more than a subject does, so it wins unless it holds far fewer members.
SUBJECT_MARGIN = 0.15


class _Claim(NamedTuple):
    text: str
    source: int  # the statement that it is from
    penalty: float


class _Name(NamedTuple):
    text: str | None = None
    support: float = -1.0  # about the share of the members that it is true of


def name_group(statements: Statements, members: np.ndarray) -> str | None:
    """Return None if there is nothing that a report could print as their heading.

    `members` are in the order of `most_central_first`.
    """
    if statements.matcher.question.multilingual and _share_no_word(statements.table.iloc[members]):
        return None
    claim = _best_claim(statements, members)
    if claim.support + SUBJECT_MARGIN >= 1:
        return claim.text
    subject = _best_subject(statements, members)
    return subject.text if subject.support > claim.support + SUBJECT_MARGIN else claim.text


def _best_subject(statements: Statements, members: np.ndarray) -> _Name:
    matcher = statements.matcher
    is_english = statements.table["language"].iloc[members].mode()[0] == ENGLISH
    # The nearest subject is often wrong, so only a classifier that judges names may choose one.
    if len(members) < FEWEST_FOR_A_SUBJECT or not (
        is_english and matcher.model.manifest.name_wording
    ):
        return _Name()
    centre = unit_vectors(statements.vectors[members].sum(axis=0))
    encoder = matcher.model.unrecorded().encoder_for(matcher.question.multilingual)
    near = nearest_subjects(encoder, centre, SUBJECTS_TRIED)
    support = _support(statements, near, [members] * len(near))
    fits = matcher.probability(pd.Series(matcher.embed(near) @ centre), support).round(5)
    asked = content_stems(matcher.question.text, ENGLISH)
    fits = fits.mask([content_stems(subject, ENGLISH) <= asked for subject in near], 0)
    best = fits.argmax()
    return _Name(near[best], support[best]) if fits[best] >= SUBJECT_FROM else _Name()


def _best_claim(statements: Statements, members: np.ndarray) -> _Name:
    vectors, matcher = statements.vectors, statements.matcher
    total = vectors[members].sum(axis=0)
    claims = _claims_among(statements, members[:MEMBERS_READ])
    centre = unit_vectors(total)
    claims.sort(key=lambda claim: round(claim.penalty - vectors[claim.source] @ centre / 2, 5))
    claims = claims[:CLAIMS_READ]
    printable = matcher.printable([claim.text for claim in claims])
    claims = [
        claim._replace(penalty=claim.penalty + PRINTABLE_WEIGHT * (1 - probability))
        for claim, probability in zip(claims, printable, strict=True)
        if probability >= PRINTABLE_FROM
    ]
    if not claims:
        return _Name()

    # A claim is measured against the other members, since it always fits its own source.
    sources = np.array([claim.source for claim in claims])
    others = unit_vectors(total - vectors[sources] * (len(members) > 1))
    fits = np.vecdot(matcher.embed([claim.text for claim in claims]), others)
    scores = (fits - [claim.penalty for claim in claims]).round(5)
    tried = np.argsort(-scores, kind="stable")[:CLAIMS_TRIED]
    support = _support(
        statements,
        [claims[place].text for place in tried],
        [members[members != sources[place]] for place in tried],
    )
    best = np.argmax((scores[tried] + SUPPORT_WEIGHT * support.to_numpy()).round(5))
    return _Name(claims[tried[best]].text, support[best])


def most_central_first(statements: Statements, members: np.ndarray) -> np.ndarray:
    vectors = statements.vectors[members]
    centralities = (vectors @ unit_vectors(vectors.sum(axis=0))).round(5)
    return members[np.argsort(-centralities, kind="stable")]


def _support(statements: Statements, names: list[str], groups: list[np.ndarray]) -> pd.Series:
    """Estimate the share of its group that each name is true of, from the more central members."""
    asked = [
        rows[:: max(1, 2 * len(rows) // (3 * MEMBERS_ASKED))][:MEMBERS_ASKED] for rows in groups
    ]
    places = np.repeat(range(len(names)), [len(rows) for rows in asked])
    # One call keeps all cores busy.
    heard = statements.matcher.support(
        [names[place] for place in places], statements.texts(np.concatenate(asked))
    )
    means = (heard["p_pro"] - heard["p_con"]).groupby(places).mean()
    return means.reindex(range(len(names)), fill_value=0.0)


def _claims_among(statements: Statements, members: np.ndarray) -> list[_Claim]:
    rows = statements.table.iloc[members]
    question = statements.matcher.question
    texts = list(zip(rows["text"], rows["language"], strict=True))
    uses = Counter(stem for text in texts for stem in content_stems(*text))
    asked = content_stems(question.text, texts[0][1])
    needed = max(1, SHARED_FROM * (len(members) - 1))

    # A point is better named by someone who holds it, in words of their own.
    is_borrowed = rows["concedes"] | rows["form_text"]
    claims: dict[str, _Claim] = {}
    for member, (text, language) in zip(members, texts, strict=True):
        for claim in claims_in(text, language):
            stems = content_stems(claim, language)
            if question.sides and stems and stems <= asked:
                continue  # It repeats the proposal, and gives no reason.
            rare_words = sum(
                max(0, 1 - (uses[stem] - 1) / needed) for stem in sorted(stems - asked)
            )
            penalty = (
                wording_penalty(claim, question.sides)
                + RARE_WORD_PENALTY * rare_words
                + 0.5 * is_borrowed[member]
                + 0.3 * (stems <= asked)  # it says nothing of its own
            )
            claims.setdefault(claim, _Claim(claim, member, penalty))
    return list(claims.values())


def _share_no_word(members: pd.DataFrame) -> bool:
    """The multilingual encoder puts short texts whose words it hardly knows all in one place."""
    language = members["language"].mode()[0]
    texts = members["text"][members["language"] == language]
    if len(texts) < MANY_MEMBERS or texts.str.contains(UNSPACED_SCRIPT).any():
        return False
    uses = Counter(stem for text in texts for stem in content_stems(text, language))
    return max(uses.values(), default=0) < COMMON_WORD * len(texts)
