"""Reading a code frame, and matching text to it."""

import pandas as pd
import pytest

from argsift import InputError
from argsift.grouping.frame_file import read_key_points
from tests.maps import COMMENTS, map_arguments
from tests.word_model import grouped

TOPIC = "closing the street"


def frame(**columns):
    return read_key_points(pd.DataFrame(columns))


def codes_of(result):
    return result.sentences["cluster"].map(result.clusters.set_index("cluster")["name"]).fillna("")


def test_released_files_of_key_points(tmp_path):
    (tmp_path / "points.csv").write_text(
        "Key point;Stance\nClean air;For\nTrade;\nTrade;con\nCost;pro\n"
    )
    clusters = map_arguments(COMMENTS, TOPIC, key_points=tmp_path / "points.csv").clusters
    assert clusters[["stance", "name", "comments", "candidate"]].to_numpy().tolist() == [
        ["pro", "Clean air", 3, False],
        ["pro", "Trade", 1, False],
        ["pro", "Cost", 0, False],
        ["con", "Trade", 3, False],
        ["pro", "Less noise is good.", 2, True],
    ]
    (tmp_path / "points.txt").write_text("- Cost\n\n")
    for rows, counts in [(COMMENTS, [0, 1]), (COMMENTS.iloc[6:7], [0, 0])]:
        clusters = map_arguments(rows, TOPIC, key_points=tmp_path / "points.txt").clusters
        codes = clusters[~clusters["candidate"]]
        assert (codes["name"].tolist(), codes["comments"].tolist()) == (["Cost"] * 2, counts)


@pytest.mark.parametrize(("stance", "found"), [("pro", []), ("", ["none"])])
def test_text_with_no_side_matches_only_a_code_without_one(stance, found):
    codes = frame(key_point=["Improve traffic flow."], stance=[stance])
    result = grouped(["Improve traffic flow."], stance="none", key_points=codes)
    matched = result.sentences.merge(result.clusters, on="cluster", suffixes=("", "_code"))
    assert matched["stance_code"].tolist() == found


def test_a_code_takes_no_text_that_wants_its_opposite():
    codes = frame(code=["More bike lanes", "Fewer bike lanes", "Parking"])
    texts = [
        "More bike lanes now",
        "Fewer bike lanes now",
        "More parking",
        "Fewer parking",
        "Wider roads",
    ]
    assert codes_of(grouped(texts, key_points=codes)).tolist() == [*codes["text"], "Parking", ""]


def test_an_argument_matches_only_codes_of_its_side():
    codes = frame(key_point=["Shops gain", "Shops lose"], stance=["pro", "con"])
    result = grouped(["Shops gain."] * 2, stance=["pro", "con"], key_points=codes)
    assert codes_of(result).tolist() == ["Shops gain", "Shops lose"]
    assert result.sentences["also_clusters"].isna().all()


def test_descriptions_examples_and_parents():
    codes = frame(
        code=["A1", "A2", "A3", "B1"],
        label=["Transport", "Buses", "Cycling", "Don't know"],
        description=["", "timetables and fares", "", ""],
        examples=["", "", "bike lanes | racks", ""],
        parent=["", "A1", "Transport", ""],
    )
    result = grouped(["Fares, timetables", "Racks", "Don't know", "Nothing"], key_points=codes)
    assert codes_of(result).tolist() == ["Buses", "Cycling", "Don't know", ""]
    parents = result.clusters.set_index("name")["parent_name"].dropna().to_dict()
    assert parents == dict.fromkeys(["Transport", "Buses", "Cycling"], "Transport")


def test_several_codes_with_scores_and_the_rest_as_candidates():
    texts = ["Noise, fumes", "Noise noise noise fumes", "Dog mess", "Dog bins", "Zebras"]
    result = grouped(texts, key_points=frame(code=["Fumes", "Noise"]), threshold=0.2)
    numbers = result.clusters.set_index("name")["cluster"]
    rows = result.sentences.astype(object).where(result.sentences.notna(), None)
    assert {rows["cluster"][0], int(rows["also_clusters"][0])} == set(numbers[["Fumes", "Noise"]])
    assert rows["match_scores"].tolist()[:2] == ["0.991; 0.989", "0.991"]
    assert rows["further_clusters"].tolist() == [None, str(numbers["Fumes"]), None, None, None]
    assert result.clusters["candidate"].tolist() == [False, False, True]
    assert rows["cluster"].tolist()[2:] == [3, 3, None]


def test_a_maps_own_clusters_are_a_code_frame(tmp_path):
    rows = pd.DataFrame({"text": ["=good air"] * 3 + ["Bad for trade."] * 2})
    first = map_arguments(rows, TOPIC, out=tmp_path / "map").clusters
    again = map_arguments(rows, TOPIC, key_points=tmp_path / "map/clusters.csv").clusters
    assert first["name"].tolist() == ["=good air.", "Bad for trade."]
    pd.testing.assert_frame_equal(first, again)


def test_a_code_keeps_its_number_also_when_nothing_matches_it(tmp_path):
    def numbers(names):
        codes = pd.DataFrame({"key_point": names, "stance": "pro"})
        rows = pd.DataFrame({"text": ["Good air."]})
        clusters = map_arguments(rows, TOPIC, key_points=codes, out=tmp_path).clusters
        return clusters.set_index("name")["cluster"].to_dict()

    assert numbers(["Trade"]) == {"Trade": 1}
    assert numbers(["Air", "Trade"]) == {"Trade": 1, "Air": 2}


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"key_point": [" "]}, "has 0 key points"),
        ({"key_point": ["Air"], "stance": ["maybe"]}, "row 1: 'maybe' is not pro, con or blank"),
        ({"key_point": ["Air"], "examples": ["a|" * 51]}, "row 1 has 51 examples"),
    ],
)
def test_a_faulty_frame_is_refused(columns, message):
    with pytest.raises(InputError, match=message):
        frame(**columns)
