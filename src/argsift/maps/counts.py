"""Every figure that the page, Word or Excel shows. docs/map.md describes the tables' columns.

A review counts again after each edit. So a table is made only when it is asked for, and rows are
counted in NumPy: each is put into a numbered bin, such as its question or its point and group.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from argsift.maps import closed_counts
from argsift.maps.point_lists import memberships
from argsift.maps.run import Run, Totals
from argsift.stances import CON, MIXED, NONE, POSITIONS, PRO, STANCES
from argsift.surveys.placeholders import DONT_KNOW, NO_COMMENT
from argsift.text.languages import ENGLISH

SURE_FROM = 0.7  # a side or a position with less confidence is shown as uncertain
POINT_KEYS = ["topic", "stance", "cluster", "parent"]
Columns = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Counts:
    sentences: pd.DataFrame
    comments: pd.DataFrame  # the map's table `positions`
    clusters: pd.DataFrame
    respondents: pd.DataFrame
    closed_answers: pd.DataFrame
    run: Run

    @cached_property
    def topics(self) -> list[str]:
        return list(self.run.topics)

    @cached_property
    def memberships(self) -> pd.DataFrame:
        return memberships(self.sentences)

    def counted_clusters(self) -> pd.DataFrame:
        """Return `clusters` with its counts made again."""
        fine = self._fine_members
        figures = self._point_figures(fine, fine["point"].to_numpy(), self.clusters["topic"])
        del figures["uncertain"]
        return self.clusters.reset_index(drop=True).assign(**figures)

    def totals(self, skipped: int) -> Totals:
        hidden = self.clusters["hidden"].to_numpy(bool)
        in_points = self._fine_members[~hidden[self._fine_members["point"]]]
        return Totals(
            comments=len(self.comments),
            people=pd.concat([self.comments["person"], self.respondents["person"]]).nunique(),
            sentences=len(self.sentences),
            **{stance: int((self.sentences["stance"] == stance).sum()) for stance in STANCES},
            points=int((~hidden).sum()),
            in_points=in_points["sentence"].nunique(),
            comments_in_points=in_points["comment"].nunique(),
            unsure=int(self.sentences["unsure"].sum()),
            cut=int(self.sentences["cut"].sum()),
            campaigns=self.comments["campaign"].nunique(),
            in_campaigns=int(self.comments["campaign"].count()),
            skipped=skipped,
        )

    def of_question(self, topic: str) -> Any:
        """Return the topic's row of `questions`, as a named tuple."""
        return self._question_rows[topic]

    @cached_property
    def _question_rows(self) -> dict[str, Any]:
        return {row.topic: row for row in self.questions.itertuples()}

    @cached_property
    def questions(self) -> pd.DataFrame:
        """One row per question, with what the remarks on it count."""
        comments, topics, size = self.comments, self._topic_bins, len(self.topics)

        def count(rows: Any) -> np.ndarray:
            return np.bincount(topics[np.asarray(rows)], minlength=size)

        is_listed = ~(self.clusters["candidate"] | self.clusters["hidden"]).to_numpy(bool)
        covered = self._fine_members["comment"][is_listed[self._fine_members["point"]]].unique()
        copies = comments["campaign"].notna().to_numpy()
        campaigns = comments["campaign"][copies].to_numpy("int64")
        is_foreign = comments["language"].fillna(ENGLISH) != ENGLISH
        languages = comments["language"][is_foreign].groupby(topics[is_foreign])
        listed = {place: "; ".join(own.value_counts().index) for place, own in languages}
        given, read = comments["closed_answer"], comments["text_position"]
        compared = given.isin([PRO, CON]) & read.isin([PRO, CON])
        is_in_no_point = ~np.isin(np.arange(len(comments)), self._fine_members["comment"])
        text_only = _people_by_position(comments, self._text_only_bins(), size)
        columns = {
            "topic": self.topics,
            "comments": np.bincount(topics, minlength=size),
            "comments_in_points": count(covered),
            "campaigns": _distinct(topics[copies], campaigns, size),
            "in_campaigns": count(copies),
            "not_in_english": count(is_foreign),
            "other_languages": [listed.get(place, "") for place in range(size)],
            "closed_answers": count(given.notna()),
            "compared_with_text": count(compared),
            "agreeing_with_text": count(compared & (given == read)),
            "blank": [question.blank for question in self.run.topics.values()],
            **{
                kind: count((comments["answer_kind"] == kind) & is_in_no_point)
                for kind in (DONT_KNOW, NO_COMMENT)
            },
            **{f"text_only_{name}": text_only[name] for name in ("people", *POSITIONS)},
        }
        return pd.DataFrame(columns)

    @cached_property
    def positions(self) -> pd.DataFrame:
        """People by position. Each question has a row with campaigns, and then one without.

        Where a question has a closed answer, these are all who gave one, and nobody else.
        """
        voices = self._voices
        return _position_rows(
            pd.DataFrame({"topic": self.topics}), voices, voices["bin"].to_numpy()
        )

    @cached_property
    def positions_by_group(self) -> pd.DataFrame:
        """The same for each group that answered a question."""
        tables = []
        for column in self.run.groups:
            labels = closed_counts.group_members(self._voices, column, self.run)
            voices = self._voices.iloc[labels.index]
            bins, topics, groups = _crossed(voices["bin"].to_numpy(), labels)
            keys = {"topic": np.take(self.topics, topics), "grouped_by": column, "group": groups}
            tables.append(_position_rows(pd.DataFrame(keys), voices, bins))
        return _stacked(tables, ["topic", "grouped_by", "group", *self.positions.columns[1:]])

    @cached_property
    def points(self) -> pd.DataFrame:
        """One row per fine point, and then one per broad point, which has no `cluster`."""
        listed, members = self._points_and_members
        figures = self._point_figures(members, members["point"].to_numpy(), listed["topic"])
        return listed.assign(**figures)

    @cached_property
    def points_by_group(self) -> pd.DataFrame:
        """One row for each point and each group in which somebody makes it."""
        listed, members = self._points_and_members
        wanted = ["comments", "comments_without_campaigns"]
        tables = []
        for column in self.run.groups:
            labels = closed_counts.group_members(self.comments, column, self.run).rename("label")
            own = members.join(labels, on="comment", how="inner")
            bins, points, groups = _crossed(own["point"].to_numpy(), own["label"])
            rows = listed[POINT_KEYS].iloc[points].assign(grouped_by=column, group=groups)
            figures = self._point_figures(own, bins, rows["topic"])
            tables.append(rows.assign(**{name: figures[name] for name in wanted}))
        return _stacked(tables, [*POINT_KEYS, "grouped_by", "group", *wanted])

    @cached_property
    def campaigns(self) -> pd.DataFrame:
        """One row per form letter, the largest first, with its senders by position."""
        bins, numbers = pd.factorize(self.comments["campaign"], sort=True)
        topics = np.zeros(len(numbers), int)
        topics[bins[bins >= 0]] = self._topic_bins[bins >= 0]
        columns = {
            "campaign": numbers,
            "topic": np.take(self.topics, topics),
            "copies": _sizes(bins, len(numbers)),
            "with_additions": _sizes(bins[self._has_own_words], len(numbers)),
            **_people_by_position(self.comments, bins, len(numbers)),
        }
        table = pd.DataFrame(columns)
        return table.sort_values("copies", ascending=False, kind="stable", ignore_index=True)

    @cached_property
    def closed(self) -> pd.DataFrame:
        return closed_counts.closed_table(self.closed_answers, self.run)

    @cached_property
    def closed_by_group(self) -> pd.DataFrame:
        return closed_counts.closed_by_group(self.closed_answers, self.respondents, self.run)

    @cached_property
    def _voices(self) -> pd.DataFrame:
        """Each comment, and each closed answer that is a headline in the comments' place."""
        columns = ["person", "position", "confidence", "campaign", *self.run.groups]
        is_closed = np.array([bool(one.closed) for one in self.run.topics.values()], bool)
        written = self.comments[columns].assign(
            bin=self._topic_bins,
            is_comment=True,
            has_own_words=self._has_own_words,
            is_vote=~is_closed[self._topic_bins],
        )
        if not is_closed.any():
            return written
        votes = closed_counts.closed_votes(
            self.closed_answers, self.respondents, self.comments, self.run
        )
        bins = pd.Index(self.topics).get_indexer(votes["topic"])
        ticked = votes[columns].assign(
            bin=bins, is_comment=False, has_own_words=False, is_vote=True
        )
        return pd.concat([written, ticked], ignore_index=True)

    def _text_only_bins(self) -> np.ndarray:
        """Bin the comments of those who skipped the closed answer that is their headline."""
        voices = self._voices
        voted = voices["is_vote"].groupby([voices["person"], voices["bin"]]).transform("any")
        return np.where(voted[voices["is_comment"]], -1, self._topic_bins)

    @cached_property
    def _topic_bins(self) -> np.ndarray:
        codes, topics = pd.factorize(self.comments["topic"])
        return pd.Index(self.topics).get_indexer(topics)[codes]

    @cached_property
    def _people(self) -> np.ndarray:
        return pd.factorize(self.comments["person"])[0]

    @cached_property
    def _has_own_words(self) -> np.ndarray:
        """By comment: whether it is more than a form letter."""
        own = self.sentences["comment"][~self.sentences["form_text"]]
        return self.comments["comment"].isin(own).to_numpy()

    @cached_property
    def _fine_members(self) -> pd.DataFrame:
        """One row per sentence under a point, with the places of both and of its comment."""
        members = self.memberships
        places = {
            "point": pd.Index(self.clusters["cluster"]).get_indexer(members["cluster"]),
            "sentence": self.sentences.index.get_indexer(members.index),
            "comment": pd.Index(self.comments["comment"]).get_indexer(members["comment"]),
        }
        return pd.DataFrame(places)

    @cached_property
    def _points_and_members(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The fine and the broad points, and their members. A broad one has no hidden parts."""
        fine = self.clusters.reset_index(drop=True)
        parts = fine[fine["parent"].notna() & ~fine["hidden"]]
        families = parts.assign(name=parts["parent_name"].fillna(parts["name"])).groupby(
            ["topic", "stance", "parent"], sort=False
        )
        broad = families.agg(
            name=("name", "first"), candidate=("candidate", "all"), fine_points=("name", "size")
        )
        shown = fine[[*POINT_KEYS, "name", "candidate"]].assign(fine_points=1)
        listed = pd.concat([shown.astype({"cluster": "Int64"}), broad.reset_index()])

        parent_places = np.full(len(fine), -1)
        parent_places[parts.index] = len(fine) + families.ngroup()
        nested = self._fine_members.assign(point=parent_places[self._fine_members["point"]])
        nested = nested[nested["point"] >= 0].drop_duplicates(["point", "sentence"])
        return listed.reset_index(drop=True), pd.concat([self._fine_members, nested])

    def _point_figures(self, members: pd.DataFrame, bins: np.ndarray, topics: pd.Series) -> Columns:
        """Count the members in each bin. `topics` gives each bin's question."""
        size, comments = len(topics), members["comment"].to_numpy()
        is_own = ~self.sentences["form_text"].to_numpy(bool)[members["sentence"]]
        is_doubted = (self.sentences["confidence"] < SURE_FROM) & (self.sentences["stance"] != NONE)
        is_sure = ~is_doubted.to_numpy(bool)[members["sentence"]]
        counts = _distinct(bins, comments, size)
        asked = pd.Index(self.topics).get_indexer(topics)
        bases = _sizes(self._topic_bins, len(self.topics))[asked]
        return {
            "comments": counts,
            "sentences": _sizes(bins, size),
            "share": (counts / bases.clip(min=1)).round(4),
            "people": _distinct(bins, self._people[comments], size),
            "comments_without_campaigns": _distinct(bins[is_own], comments[is_own], size),
            "uncertain": counts - _distinct(bins[is_sure], comments[is_sure], size),
        }


def _position_rows(keys: pd.DataFrame, voices: pd.DataFrame, bins: np.ndarray) -> pd.DataFrame:
    """Without campaigns, a form letter's senders have no vote, but their own words count."""
    size, everyone = len(keys), np.where(voices["is_vote"], bins, -1)
    independent = np.where(voices["campaign"].isna(), everyone, -1)
    variants = [(True, "is_comment", everyone), (False, "has_own_words", independent)]
    tables = [
        {"with_campaigns": flag, "comments": _sizes(bins[voices[writers].to_numpy(bool)], size)}
        | _people_by_position(voices, voters, size)
        for flag, writers, voters in variants
    ]
    rows = pd.concat(keys.join(pd.DataFrame(table)) for table in tables)
    return rows.sort_index(kind="stable").reset_index(drop=True)


def _people_by_position(rows: pd.DataFrame, bins: np.ndarray, size: int) -> Columns:
    """Each person counts once in a bin. Someone whose comments take both sides is mixed."""
    kept = bins >= 0
    voters, pairs = pd.factorize(rows["person"].to_numpy("int64")[kept] * size + bins[kept])

    def has(is_such: pd.Series) -> np.ndarray:
        return _sizes(voters[is_such.to_numpy(bool)[kept]], len(pairs)) > 0

    pro, con, mixed = (has(rows["position"] == one) for one in (PRO, CON, MIXED))
    is_undecided = (pro & con) | (mixed & ~pro & ~con)
    takes = {PRO: pro & ~con, CON: con & ~pro, MIXED: is_undecided, NONE: ~(pro | con | mixed)}
    is_unsure = ~has(~(rows["confidence"] < SURE_FROM))
    own_bins = pairs % max(size, 1)
    return {
        "people": _sizes(own_bins, size),
        **{one: _sizes(own_bins[takes[one]], size) for one in POSITIONS},
        **{f"uncertain_{one}": _sizes(own_bins[takes[one] & is_unsure], size) for one in takes},
    }


def _sizes(bins: np.ndarray, size: int) -> np.ndarray:
    """Count the rows in each bin. A row with a negative number is in none."""
    return np.bincount(bins[bins >= 0], minlength=size)


def _distinct(bins: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Count the distinct values in each bin."""
    return _sizes(pd.unique(values * size + bins) % max(size, 1), size)


def _crossed(bins: np.ndarray, labels: pd.Series) -> tuple[np.ndarray, np.ndarray, pd.Index]:
    """Divide bins by label. Returns each row's new bin, and each new bin's old one and label."""
    codes, names = pd.factorize(labels, sort=True)
    has_label = codes >= 0
    crossed = np.full(len(bins), -1)
    crossed[has_label], pairs = pd.factorize((bins * len(names) + codes)[has_label], sort=True)
    old_bins, places = np.divmod(pairs, max(len(names), 1))
    return crossed, old_bins, names[places]


def _stacked(tables: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=columns)
