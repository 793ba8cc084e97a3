"""Nesting related points under a broad one, so that there is a short list to read first."""

import re

import numpy as np
import pandas as pd

from argsift.clustering.adaptive import centred
from argsift.clustering.neighbours import unit_vectors
from argsift.clustering.vectors import cluster_vectors
from argsift.documents.language import ENGLISH
from argsift.mapping.key_phrases import phrases_in, stems_asked, without_repeats
from argsift.mapping.membership import point_means
from argsift.mapping.naming import name_points
from argsift.mapping.statements import NO_POINT, Statements

SHORT_LIST = 8  # entries on a side
CUTS = (0.5, 0.4, 0.3, 0.25)  # past the last, points are too unlike to share a heading
LARGEST_SHARE = 0.5  # of the side's comments in points
ONE_CLAIM_FROM = 0.6  # the mean cosine of a broad point's children
PHRASES_PER_HEADING = 3
PHRASES_OFFERED = 6  # for each child


def broad_names(statements: Statements, members: np.ndarray, points: pd.DataFrame) -> pd.Series:
    """The name of each point's broad point, or null if it stands alone.

    `points` has `stance`, `name`, `phrases` and `comments`, the largest first. `members` holds each
    statement's label in their index.
    """
    directions = unit_vectors(point_means(statements.vectors, members))
    families = [
        children
        for _, side in points.groupby("stance")
        for children in _families(side, directions[side.index])
    ]
    # Children that say nearly the same get a sentence. No one sentence is true of the others.
    is_one_claim = [_likeness(own, directions) >= ONE_CLAIM_FROM for own in families]
    claim_of = np.full(len(directions) + 1, NO_POINT)
    for number, place in enumerate(np.flatnonzero(is_one_claim)):
        claim_of[families[place].index] = number
    claims = iter(name_points(statements, claim_of[members], set(points["name"])).texts)

    names = pd.Series(None, points.index, dtype=object)
    for children, has_claim in zip(families, is_one_claim, strict=True):
        name = next(claims) if has_claim else _heading(statements, members, children, directions)
        if (names[points["stance"] == children["stance"].iloc[0]] == name).any():
            name = f"{name}: {children['name'].iloc[0]}"
        names[children.index] = name
    return names


def _families(side: pd.DataFrame, directions: np.ndarray) -> list[pd.DataFrame]:
    sizes = side["comments"].to_numpy()
    groups, *coarser_levels = cluster_vectors(centred(directions), CUTS)
    for coarser in coarser_levels:
        if len(set(groups)) > SHORT_LIST:
            is_too_large = np.bincount(coarser, sizes) > LARGEST_SHARE * sizes.sum()
            groups = np.where(is_too_large[coarser], groups, groups.max() + 1 + coarser)
    return [own for _, own in side.groupby(groups, sort=False) if 1 < len(own) < len(side)]


def _likeness(children: pd.DataFrame, directions: np.ndarray) -> float:
    """The mean cosine between two different children, weighted by their sizes."""
    sizes = children["comments"].to_numpy(float)
    total, own = sizes @ directions[children.index], sizes @ sizes
    return float((total @ total - own) / (sizes.sum() ** 2 - own))


def _heading(
    statements: Statements, members: np.ndarray, children: pd.DataFrame, directions: np.ndarray
) -> str:
    """For each of the largest children, the phrase that is nearest to it in meaning."""
    chosen: list[str] = []
    spellings = []
    for point in children.index[: PHRASES_PER_HEADING + 1]:
        own = statements.table[members == point]
        language = own["language"].mode()[0]
        in_name = phrases_in(children["name"][point], language, stems_asked(statements))
        offered = list(dict.fromkeys([*children["phrases"][point], *in_name]))[:PHRASES_OFFERED]
        if offered and len(chosen) < PHRASES_PER_HEADING:
            best = offered[(statements.embed(offered) @ directions[point]).round(5).argmax()]
            if best in without_repeats([*chosen, best], PHRASES_PER_HEADING)[len(chosen) :]:
                chosen.append(best)
                spellings.append(_as_written(best, " ".join(own["text"])))
    if len(spellings) < 2:
        return f"{children['name'].iloc[0].rstrip('.')}, …"
    *first, last = spellings
    heading = f"{', '.join(first)}{' and' if language == ENGLISH else ','} {last}"
    return heading[0].upper() + heading[1:]


def _as_written(phrase: str, text: str) -> str:
    """With the capitals that it always has inside a sentence: "American", "Lärm"."""
    found = re.findall(rf"(?<=[^\W\d] ){re.escape(phrase)}\b", text, re.IGNORECASE)
    return max(found, default=phrase)
