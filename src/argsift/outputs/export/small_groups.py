"""Pooling groups, so that no table of a copy to publish tells of fewer than five people.

Each figure is a sum over a group, and sums can be subtracted: a small group is the total less the
others, or a district less one of its wards. Any such sum over a set of people lies in the span of
the groups' indicator columns, and the leverages of those people then add up to 1 or more. So
groups are pooled until the four highest leverages add up to less.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd

from argsift.surveys.closed import BOX_SEPARATOR

MAX_GROUPS = 200  # per column
MIN_PUBLISHED_GROUP = 5  # people
SMALLER_GROUPS = "(smaller groups)"
GroupKey = tuple[str, str]  # a column, and a label in it


def pooled_groups(
    rows: pd.DataFrame, columns: Collection[str], boxes: Collection[str], publish: bool
) -> pd.DataFrame:
    """Relabel the rows that answer one question. In a column of tick `boxes`, drop small ones."""
    people = rows[["person", *columns]].drop_duplicates().reset_index(drop=True)
    members: dict[GroupKey, np.ndarray] = {}
    for column in columns:
        labels = people[column].dropna()
        if column in boxes:
            labels = labels.str.split(BOX_SEPARATOR).explode()
        sizes = people["person"][labels.index].groupby(labels.to_numpy()).nunique()
        sizes = sizes[sizes >= (MIN_PUBLISHED_GROUP if publish else 1)]
        for label in sizes.sort_values(ascending=False, kind="stable").index[:MAX_GROUPS]:
            members[column, label] = people.index.isin(labels.index[labels == label])

    weights = 1 / people.groupby("person")["person"].transform("size").to_numpy()
    while publish and members and (row := _exposed_row(members, weights)) is not None:
        del members[_group_to_pool(members, row, boxes)]

    def pooled(column: str, cell: str) -> str | None:
        if column not in boxes:
            return cell if (column, cell) in members else SMALLER_GROUPS
        ticked = [box for box in cell.split(BOX_SEPARATOR) if (column, box) in members]
        return BOX_SEPARATOR.join(ticked) or None

    relabelled = {
        column: rows[column].map({one: pooled(column, one) for one in people[column].dropna()})
        for column in columns
    }
    return rows.assign(**relabelled).astype(dict.fromkeys(columns, "str"))


def _exposed_row(members: dict[GroupKey, np.ndarray], weights: np.ndarray) -> int | None:
    """Find someone whom the groups' sums may single out, with up to three others."""
    design = np.column_stack([np.ones(len(weights)), *members.values()])
    inverse = np.linalg.pinv(design.T @ (design * weights[:, None]), 1e-10, hermitian=True)
    leverages = ((design @ inverse) * design).sum(axis=1)
    is_safe = np.sort(leverages)[1 - MIN_PUBLISHED_GROUP :].sum() < 1 - 1e-6
    return None if is_safe else int(leverages.argmax())


def _group_to_pool(
    members: dict[GroupKey, np.ndarray], row: int, boxes: Collection[str]
) -> GroupKey:
    """Choose the group whose pooling widens the smallest set that this row is counted in."""
    pools: dict[str, np.ndarray] = {}
    for (column, _), is_member in members.items():
        pools[column] = pools.get(column, True) & ~is_member

    def sizes(key: GroupKey) -> tuple[float, int]:
        is_member = members[key]
        rest = ~is_member if key[0] in boxes else pools[key[0]]
        own = is_member if is_member[row] else rest
        return own.sum() if own[row] else np.inf, is_member.sum()

    return min(members, key=sizes)
