"""Nesting related points under a broad one, so that there is a short list to read first."""

import numpy as np
import pandas as pd

from argsift.clustering.adaptive import centred
from argsift.clustering.neighbours import unit_vectors
from argsift.clustering.vectors import cluster_vectors
from argsift.grouping.membership import point_means
from argsift.grouping.naming import name_points
from argsift.grouping.statements import NO_POINT, Statements
from argsift.maps.tables import AND_RELATED

SHORT_LIST = 8  # entries on a side
CUTS = (0.5, 0.4, 0.33, 0.27)  # past the last, points are too unlike to share a heading
LARGEST_SHARE = 0.5  # of the side's comments in points
ONE_CLAIM_FROM = 0.6  # the mean cosine of a broad point's children


def broad_names(statements: Statements, members: np.ndarray, points: pd.DataFrame) -> pd.Series:
    """The name of each point's broad point, or null if it stands alone.

    `points` has `stance`, `name` and `comments`, the largest first. `members` holds each
    statement's label in their index.
    """
    directions = unit_vectors(point_means(statements.vectors, members))
    families = [
        children
        for _, side in points.groupby("stance")
        for children in _families(side, directions[side.index])
    ]
    # Children that say nearly the same get a sentence. No one sentence is true of the others.
    headings = [
        None if _likeness(children, directions) >= ONE_CLAIM_FROM else _after_the_largest(children)
        for children in families
    ]
    claim_of = np.full(len(directions) + 1, NO_POINT)
    unnamed = [own for own, heading in zip(families, headings, strict=True) if heading is None]
    for number, children in enumerate(unnamed):
        claim_of[children.index] = number
    claims = iter(name_points(statements, claim_of[members], set(points["name"])).texts)

    names = pd.Series(None, points.index, dtype=object)
    for children, heading in zip(families, headings, strict=True):
        name = heading or next(claims)
        if (names[points["stance"] == children["stance"].iloc[0]] == name).any():
            name = f"{name}: {children['name'].iloc[0]}"
        names[children.index] = name
    return names


def _after_the_largest(children: pd.DataFrame) -> str:
    return str(children["name"].iloc[0]).removesuffix(".") + AND_RELATED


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
