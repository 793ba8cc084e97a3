"""Nesting related points under a broad one, so that there is a short list to read first."""

from itertools import chain, zip_longest

import numpy as np
import pandas as pd

from argsift.clustering.adaptive import centred
from argsift.clustering.neighbours import unit_vectors
from argsift.clustering.vectors import cluster_vectors
from argsift.mapping.key_phrases import without_repeats

SHORT_LIST = 8  # entries on a side
CUTS = (0.5, 0.4, 0.3, 0.25, 0.2, 0.15)  # past the last, points are too unlike to share a heading
LARGEST_SHARE = 0.4  # of the side's comments in points
PHRASES_PER_NAME = 3


def broad_names(points: pd.DataFrame, means: np.ndarray) -> pd.Series:
    """For one side's points, the name of each one's broad point, or null if it stands alone.

    `points` has `name`, `phrases` and `comments`, the largest first, and `means` their vectors.
    """
    sizes = points["comments"].to_numpy()
    groups, *coarser_levels = cluster_vectors(centred(unit_vectors(means)), CUTS)
    for coarser in coarser_levels:
        if len(set(groups)) > SHORT_LIST:
            is_too_large = np.bincount(coarser, sizes) > LARGEST_SHARE * sizes.sum()
            groups = np.where(is_too_large[coarser], groups, groups.max() + 1 + coarser)
    names = pd.Series(None, points.index, dtype=object)
    taken: set[str] = set()
    for _, children in points.groupby(groups, sort=False):
        if 1 < len(children) < len(points):
            name = _name(children)
            if name in taken:
                name = f"{name}: {children['name'].iloc[0]}"
            names[children.index] = name
            taken.add(name)
    return names


def _name(children: pd.DataFrame) -> str:
    """A heading, and not a claim: no one sentence is true of points that differ."""
    in_turn = [phrase for phrase in chain(*zip_longest(*children["phrases"])) if phrase]
    heading = ", ".join(without_repeats(in_turn, PHRASES_PER_NAME))
    return heading[:1].upper() + heading[1:] or f"{children['name'].iloc[0].rstrip('.')}, …"
