"""The points that a topic's statements make, when no code frame lists them."""

from itertools import compress

import numpy as np
import pandas as pd

from argsift.clustering.neighbours import unit_vectors
from argsift.clustering.overlap import MAX_FURTHER, further_clusters
from argsift.grouping.membership import (
    find_members,
    fit_quantiles,
    fits,
    point_means,
    similarities_to_points,
    true_to_names,
    with_form_letters,
)
from argsift.grouping.naming import name_points
from argsift.grouping.statements import NO_POINT, Placement, Statements

FURTHER_MARGIN = 0.1  # At the threshold itself, most arguments are faintly near some other point.
# Between two points this alike, a statement that fits both is on their border: it makes one point.
DISTINCT_BELOW = 0.55
FEWEST_TO_JOIN = 5  # statements; fewer do not show what their point is


def place_in_points(
    statements: Statements, rows: np.ndarray, threshold: float | None, comment_count: int
) -> Placement:
    """Group the statements `rows`, at a level of detail of their own if `threshold` is None."""
    vectors = statements.vectors
    own_words = rows[~statements.table["form_text"].to_numpy(bool)[rows]]
    membership = find_members(statements, own_words, threshold, comment_count)
    points = membership.points
    named = name_points(statements, points)
    names = named.texts
    if threshold is None:
        points, is_kept = true_to_names(statements, membership, named, comment_count)
        names = list(compress(names, is_kept))
    points = with_form_letters(statements, points, rows, membership.threshold)
    names += name_points(statements, (points - len(names)).clip(min=NO_POINT)).texts
    members = np.flatnonzero(points != NO_POINT)
    centrality = fits(vectors, points)

    directions = unit_vectors(point_means(vectors, points))
    # A loose point is no easier to make than the usual one.
    usual_fit = np.median(centrality[members]) if len(members) else 0
    typical_fit = fit_quantiles(vectors, points, 0.5).clip(min=usual_fit)
    typical_fit[np.bincount(points[members]) < FEWEST_TO_JOIN] = np.inf
    also, further = (np.full((len(points), MAX_FURTHER), NO_POINT) for _ in range(2))
    for batch, similarities in similarities_to_points(statements, points, members):
        own = points[batch]
        if threshold is None:
            is_distinct = directions[own] @ directions.T < DISTINCT_BELOW
            is_made = is_distinct & (similarities >= typical_fit)
            made = np.where(is_made, similarities, -np.inf)
            also[batch] = further_clusters(made, own, membership.threshold)
            similarities[is_made] = -np.inf
        further[batch] = further_clusters(similarities, own, membership.threshold + FURTHER_MARGIN)

    stances = statements.table["stance"].iloc[members].groupby(points[members]).first()
    table = pd.DataFrame({"stance": stances, "name": names})
    counted = np.column_stack([points, also])
    return Placement(
        points=table.assign(parent_name=None, candidate=False),
        counted=counted,
        further=further,
        centrality=centrality,
        scores=np.full(counted.shape, np.nan),
        threshold=membership.threshold,
    )
