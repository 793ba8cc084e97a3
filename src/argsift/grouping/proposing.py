"""The propose step: a frame from the statements themselves. Clusters only suggest its points."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from argsift.clustering.adaptive import adaptive_clusters
from argsift.grouping.assigning import assign, counted, unmatched
from argsift.grouping.frame import MAX_EXAMPLES, as_examples, as_frame
from argsift.grouping.naming import most_central_first, name_group
from argsift.grouping.nesting import nested
from argsift.grouping.statements import Statements
from argsift.stances import CON, NONE, PRO

# The second round hears what the first left out, such as those who want the opposite of a theme.
# It cuts more finely, or a mixed cluster that no name was true of would only form again.
FINER_BY = (0.0, 0.25)  # in each round
GROUPS_A_ROUND = 20  # on one side
FEW_COMMENTS = 20
MANY_COMMENTS = 100
LARGEST_SHARE = 0.35  # of a side's comments; a larger cluster is cut again
SHORT_LIST = 12  # top-level points on one side
NOTABLE_SHARE = 0.02  # of the comments; so many keep a point even beyond the short list


def propose(statements: Statements, rows: np.ndarray) -> pd.DataFrame:
    """Make a frame for the statements `rows`."""
    points: list[dict] = []
    rest = rows
    for finer_by in FINER_BY:
        found = [
            {"stance": side, "name": name, "examples": _examples(statements, members)}
            for side, members in _groups(statements, rest, finer_by)
            if (name := name_group(statements, members))
        ]
        new, matches = _tried(statements, as_frame(found), rest)
        points += new.to_dict("records")
        rest = unmatched(matches, rest)
    frame, _ = _tried(statements, as_frame(points).drop_duplicates(["stance", "name"]), rows)
    if len(frame) > 1:
        frame = nested(statements.matcher, frame)
    return _short_list(statements, frame, rows)


def _groups(
    statements: Statements, rows: np.ndarray, finer_by: float
) -> Iterator[tuple[str, np.ndarray]]:
    """Cluster each side apart, since a claim and its denial embed alike."""
    stances = statements.table["stance"].to_numpy()[rows]
    sides = {NONE: rows}
    if statements.matcher.question.sides:
        sides = {side: rows[stances == side] for side in (PRO, CON)}
    for side, own in sides.items():
        if not len(own):
            continue

        def is_too_large(clusters: np.ndarray, own: np.ndarray = own) -> np.ndarray:
            counts = statements.comment_counts(own, clusters)
            return counts > max(FEW_COMMENTS, LARGEST_SHARE * counts.sum())

        clusters = adaptive_clusters(statements.vectors[own], is_too_large, finer_by)
        sizes = _sizes(statements, own, clusters, clusters.max() + 1)
        for cluster in np.argsort(-sizes, kind="stable")[:GROUPS_A_ROUND]:
            if sizes[cluster] >= _fewest(statements):
                yield side, most_central_first(statements, own[clusters == cluster])


def _tried(
    statements: Statements, frame: pd.DataFrame, rows: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Keep the points that enough texts make, the largest first, with the surest as examples."""
    frame = frame.reset_index(drop=True)
    matches = assign(statements, frame, rows, roughly=True)
    own = matches.query("role == 'own'").sort_values("probability", ascending=False, kind="stable")
    sizes = _sizes(statements, own["statement"].to_numpy(), own["point"].to_numpy(), len(frame))
    kept = [one for one in np.argsort(-sizes, kind="stable") if sizes[one] >= _fewest(statements)]
    examples = [_examples(statements, own["statement"][own["point"] == one]) for one in kept]
    frame = as_frame(frame.iloc[kept].assign(examples=examples))
    return frame, matches[matches["point"].isin(kept)]


def _short_list(statements: Statements, frame: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """Leave out the points that one text makes alone, and small ones at the end of a long list."""
    members = counted(assign(statements, frame, rows))
    sizes = _sizes(
        statements, members["statement"].to_numpy(), members["point"].to_numpy(), len(frame)
    )
    frame, sizes = frame[sizes > 1].reset_index(drop=True), sizes[sizes > 1]
    beneath = frame.groupby(["stance", "parent_name"])["name"].transform("size")
    frame["parent_name"] = frame["parent_name"].where(beneath > 1, "")
    heading = frame["parent_name"].mask(frame["parent_name"] == "", frame["name"])
    totals = pd.Series(sizes).groupby([frame["stance"], heading]).sum()
    places = totals.groupby(level=0).rank(method="first", ascending=False)
    is_notable = totals >= max(
        NOTABLE_SHARE * statements.comments.shape[1], 2 * _fewest(statements)
    )
    listed = totals.index[(places <= SHORT_LIST) | is_notable]
    is_listed = pd.MultiIndex.from_arrays([frame["stance"], heading]).isin(listed)
    return frame[is_listed].reset_index(drop=True)


def _examples(statements: Statements, members: np.ndarray | pd.Series) -> str:
    return as_examples(statements.texts(np.asarray(members)[:MAX_EXAMPLES]))


def _sizes(statements: Statements, rows: np.ndarray, groups: np.ndarray, size: int) -> np.ndarray:
    """Count each group's comments. A few may be documents, so there it counts sentences."""
    if statements.comments.shape[1] < FEW_COMMENTS:
        return np.bincount(groups, statements.table["sentences"].to_numpy(float)[rows], size)
    return statements.comment_counts(rows, groups, size)


def _fewest(statements: Statements) -> int:
    """Among hundreds of texts two are alike by chance, and among thousands several are."""
    by_chance = round(statements.comments.shape[1] ** 0.5 / 10)
    return max(by_chance, 3 if statements.comments.shape[1] >= MANY_COMMENTS else 2)
