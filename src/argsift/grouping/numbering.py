"""Numbers for points and broad points. A map never gives one number to two points."""

import pandas as pd

from argsift.maps.tables import MapTables

NAME_COLUMNS = {"cluster": "name", "parent": "parent_name"}


class Numbering:
    """A point of the same question, side and name as one of the `earlier` map keeps its number."""

    def __init__(self, earlier: MapTables | None = None) -> None:
        self.highest = dict.fromkeys(NAME_COLUMNS, 0)
        self._known: dict[tuple[str, ...], int] = {}
        if earlier is None:
            return
        recorded = {"cluster": earlier.run.highest_cluster, "parent": earlier.run.highest_parent}
        for column, name in NAME_COLUMNS.items():
            rows = earlier.clusters[["topic", "stance", name, column]].dropna()
            self._known |= {(column, *key): number for *key, number in rows.to_numpy()}
            self.highest[column] = int(max([recorded[column], *rows[column]]))

    def numbered(self, topic: str, frame: pd.DataFrame) -> pd.DataFrame:
        """Fill in `cluster` and `parent`, in the order of the frame's rows."""
        clusters = [
            self._known.pop(("cluster", topic, stance, name), 0) or self._next("cluster")
            for stance, name in frame[["stance", "name"]].to_numpy()
        ]
        headings = list(zip(frame["stance"], frame["parent_name"], strict=True))
        parents = {
            (stance, name): self._known.pop(("parent", topic, stance, name), 0)
            or self._next("parent")
            for stance, name in dict.fromkeys(headings)
            if name
        }
        return frame.assign(
            cluster=pd.array(clusters, "Int64"),
            parent=pd.array([parents.get(heading) for heading in headings], "Int64"),
        )

    def _next(self, column: str) -> int:
        self.highest[column] += 1
        return self.highest[column]
