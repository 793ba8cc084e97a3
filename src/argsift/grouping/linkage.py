"""Points as Reimers et al. 2019 make them, for `--threshold`: each cluster is a point."""

from dataclasses import replace

import numpy as np
import pandas as pd

from argsift.clustering.neighbours import batches
from argsift.clustering.overlap import NO_CLUSTER, further_clusters
from argsift.clustering.vectors import cluster_vectors, mean_vectors
from argsift.grouping.assigning import MATCH_COLUMNS
from argsift.grouping.frame import as_frame
from argsift.grouping.naming import most_central_first, name_group
from argsift.grouping.statements import Statements
from argsift.stances import NONE

UNNAMED = "(no quote can serve as a name)"
NEAR_MARGIN = 0.1  # At the threshold itself, most arguments are faintly near some other point.


def linked_points(
    statements: Statements, rows: np.ndarray, threshold: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return a frame and its matches, by average linkage of each side's arguments.

    No classifier checks a member. Its `probability` is the encoder's alone.
    """
    matcher, table = statements.matcher, statements.table.iloc[rows]
    if matcher.question.sides:
        table = table[table["stance"] != NONE]
    # The threshold is a plain cosine, as in the paper.
    vectors = replace(matcher, origin=0.0).embed(statements.texts(statements.everything))
    points: list[dict] = []
    matches = []
    for stance, side in table.groupby("stance"):
        clusters = cluster_vectors(vectors[side.index], [threshold])[0]
        is_point = np.bincount(clusters, side["sentences"])[clusters] > 1
        members, clusters = side.index[is_point].to_numpy(), pd.factorize(clusters[is_point])[0]
        if not len(members):
            continue
        means = mean_vectors(vectors[members], clusters)
        for batch in batches(np.arange(len(members))):
            cosines = vectors[members[batch]] @ means.T
            near = further_clusters(cosines, clusters[batch], threshold + NEAR_MARGIN)
            for role, column in zip(
                ["own", "near", "near"], [clusters[batch], *near.T], strict=True
            ):
                cosine = pd.Series(cosines[np.arange(len(batch)), column])
                found = pd.DataFrame({"statement": members[batch], "point": column + len(points)})
                found = found.assign(probability=matcher.probability(cosine), role=role)
                matches.append(found[column != NO_CLUSTER])
        for cluster in range(len(means)):
            own = most_central_first(statements, members[clusters == cluster])
            points.append({"stance": stance, "name": name_group(statements, own) or UNNAMED})
    matches = matches or [pd.DataFrame(columns=list(MATCH_COLUMNS))]
    return as_frame(points), pd.concat(matches, ignore_index=True).astype(MATCH_COLUMNS)
