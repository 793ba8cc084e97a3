"""The count tables, against sets counted one by one."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from argsift.maps.counts import Counts
from argsift.maps.run import QuestionRun, Run
from argsift.stances import POSITIONS
from tests.product.pages import save, survey_map

TOPICS = ["first", "second", "unanswered"]


def random_counts(seed):
    random, size = np.random.default_rng(seed), 40
    comments = pd.DataFrame(
        {
            "comment": 3 * np.arange(size),
            "topic": random.choice(TOPICS[:2], size),
            "person": random.integers(20, size=size),
            "position": random.choice(POSITIONS, size),
            "confidence": random.choice([0.5, 0.9], size),
            "group": pd.array(random.choice(["a", "b", None], size), "str"),
        }
    )
    is_second = comments["topic"] == "second"
    comments["campaign"] = (1 + is_second).astype("Int64").where(random.random(size) < 0.3)
    sentences = comments.sample(3 * size, replace=True, random_state=seed, ignore_index=True)
    first_point = 1 + 3 * (sentences["topic"] == "second")
    sentences = sentences.assign(
        stance="pro",
        cluster=(first_point + random.integers(2, size=len(sentences))).astype("Int64"),
        also_clusters=(first_point + 2).astype("str").where(random.random(len(sentences)) < 0.3),
        form_text=sentences["campaign"].notna() & (random.random(len(sentences)) < 0.7),
    )
    clusters = pd.DataFrame({"cluster": range(1, 7), "topic": np.repeat(TOPICS[:2], 3)}).assign(
        stance="pro",
        name="A point",
        parent=pd.array([1, None, 1, 2, 2, 2], "Int64"),
        parent_name="A broad point",
        candidate=False,
        hidden=[False] * 5 + [True],
    )
    question = QuestionRun(text="A question", sides=True, threshold=0.5)
    run = Run.model_construct(topics=dict.fromkeys(TOPICS, question), groups={"group": "Ward"})
    no_closed_answers = pd.DataFrame(), pd.DataFrame()
    return Counts(sentences, comments, clusters, *no_closed_answers, run)


def by_position(comments):
    people = dict.fromkeys(POSITIONS, 0)
    for taken in comments.groupby("person")["position"].agg(set):
        first = next(position for position in POSITIONS if position in taken)
        people["mixed" if taken >= {"pro", "con"} else first] += 1
    return people


def members_of(counts, row):
    points = [row["cluster"]]
    if pd.isna(row["cluster"]):
        points = {1: [1, 3], 2: [4, 5]}[row["parent"]]
    sentences = counts.sentences
    is_also = sentences["also_clusters"].isin([str(point) for point in points])
    return sentences[sentences["cluster"].isin(points) | is_also]


@pytest.mark.parametrize("seed", range(3))
def test_each_person_has_one_position(seed):
    counts = random_counts(seed)
    assert len(counts.positions) == 2 * len(TOPICS)
    assert len(counts.positions_by_group) == 2 * 2 * 2
    writers = set(counts.sentences.loc[~counts.sentences["form_text"], "comment"])
    for table in (counts.positions, counts.positions_by_group):
        for row in table.to_dict("records"):
            own = counts.comments[counts.comments["topic"] == row["topic"]]
            own = own[own["group"] == row["group"]] if "group" in row else own
            voters = own if row["with_campaigns"] else own[own["campaign"].isna()]
            assert {one: row[one] for one in POSITIONS} == by_position(voters)
            assert row["people"] == voters["person"].nunique()
            base = own if row["with_campaigns"] else own[own["comment"].isin(writers)]
            assert row["comments"] == len(base)


@pytest.mark.parametrize("seed", range(3))
def test_a_comment_counts_once_under_a_fine_or_a_broad_point(seed):
    counts = random_counts(seed)
    assert list(counts.points["fine_points"]) == [1] * 6 + [2, 2]
    for row in counts.points.to_dict("records"):
        members = members_of(counts, row)
        assert row["sentences"] == len(members)
        assert row["people"] == members["person"].nunique()
        assert row["uncertain"] == members.loc[members["confidence"] < 0.7, "comment"].nunique()
    for table in (counts.points, counts.points_by_group):
        for row in table.to_dict("records"):
            members = members_of(counts, row)
            members = members[members["group"] == row["group"]] if "group" in row else members
            assert row["comments"] == members["comment"].nunique()
            own_words = members.loc[~members["form_text"], "comment"]
            assert row["comments_without_campaigns"] == own_words.nunique()


def test_campaigns_count_their_copies_and_additions():
    counts = random_counts(0)
    assert set(counts.campaigns["topic"]) == set(TOPICS[:2])
    for row in counts.campaigns.to_dict("records"):
        copies = counts.comments[counts.comments["campaign"] == row["campaign"]]
        added = counts.sentences.query("campaign == @row['campaign'] and not form_text")
        assert (row["copies"], row["with_additions"]) == (len(copies), added["comment"].nunique())
        assert {one: row[one] for one in POSITIONS} == by_position(copies)


def test_a_map_with_no_comments_has_empty_counts():
    counts = random_counts(0)
    empty = replace(counts, comments=counts.comments[:0], sentences=counts.sentences[:0])
    assert empty.positions["people"].sum() == empty.points["comments"].sum() == 0
    assert empty.positions_by_group.empty and empty.points_by_group.empty and empty.campaigns.empty


def test_the_counts_are_stored_beside_the_tables(tmp_path):
    save(survey_map(), tmp_path / "map")
    points = pd.read_csv(tmp_path / "map/point_counts.csv")
    broad = points[points["cluster"].isna()]
    assert broad[["name", "fine_points", "comments"]].to_numpy().tolist() == [["Health", 2, 3]]
    positions = pd.read_csv(tmp_path / "map/position_counts.csv")
    assert positions.loc[:1, ["people", "pro", "con"]].to_numpy().tolist() == [
        [10, 2, 6],
        [8, 2, 4],
    ]
