"""What a map holds and how it is written, with stand-in models."""

import json
import shutil

import pandas as pd
import pytest

from argsift import InputError, map_arguments
from argsift.models.manifest import SHIPPED
from tests.maps import COMMENTS, use_key_words

TOPIC = "closing the street"


@pytest.fixture(autouse=True)
def stand_in_models(monkeypatch):
    use_key_words(monkeypatch)


def test_points_are_per_side_and_count_comments():
    clusters = map_arguments(COMMENTS, TOPIC).clusters
    assert clusters[["cluster", "stance", "name", "comments", "sentences"]].to_numpy().tolist() == [
        [1, "pro", "Good for the air that we breathe.", 2, 3],
        [2, "pro", "Less noise is good.", 2, 2],
        [3, "con", "Bad for trade.", 3, 3],
    ]
    assert clusters["key_phrases"].tolist() == ["air", "noise", ""]


def test_the_folder(tmp_path):
    COMMENTS.to_csv(tmp_path / "in.csv", index=False)
    map_arguments(tmp_path / "in.csv", TOPIC, out=tmp_path / "new/map", group_by="who")
    rows = pd.read_parquet(tmp_path / "new/map/sentences.parquet")
    assert ",".join(rows).startswith("source,row,id,start,end,text,topic,stance,confidence,cluster")
    for row in rows.itertuples():
        assert COMMENTS["comment"][row.row - 1][row.start : row.end] == row.text
        assert COMMENTS["id"][row.row - 1] == row.id
    assert rows[rows["cluster"].isna()]["stance"].tolist() == ["none", "pro", "none", "con", "con"]
    assert set(rows["group"]) == {"Resident", "Trader", "(blank)", "<b>Trader</b>"}
    as_text = pd.read_csv(tmp_path / "new/map/sentences.csv", dtype=str, keep_default_na=False)
    assert as_text[as_text["id"] == "009"][["text", "cluster"]].to_numpy().tolist() == [
        ["'=good noise levels", "2"]
    ]
    assert pd.read_csv(tmp_path / "new/map/skipped.csv")[["row", "reason"]].to_numpy().tolist() == [
        [5, "blank text"]
    ]
    run = json.loads((tmp_path / "new/map/run.json").read_text())
    assert (run["format"], run["counts"]["comments"], run["counts"]["skipped"]) == (2, 9, 1)


def test_row_order_does_not_change_the_points():
    shuffled = COMMENTS.sample(frac=1, random_state=0)
    pd.testing.assert_frame_equal(
        *(map_arguments(rows, TOPIC).clusters for rows in (COMMENTS, shuffled))
    )


def test_cluster_numbers_are_unique_across_topics():
    rows = pd.concat([COMMENTS.assign(question=topic) for topic in ("trams", "buses")])
    result = map_arguments(rows, topic_column="question", unit="row")
    clustered = result.sentences.dropna(subset="cluster")
    assert clustered.groupby("cluster")[["topic", "stance"]].nunique().max().tolist() == [1, 1]
    assert clustered.groupby("cluster").size().tolist() == result.clusters["sentences"].tolist()
    assert set(result.clusters["topic"]) == {"trams", "buses"}


@pytest.mark.parametrize(
    ("texts", "sizes"),
    [
        (["No comment"] * 1000, []),
        (["good air"], []),
        (["good air", "bad air"], []),
        (["good air", "Good air."], [2]),
        (["bad"] * 50, [50]),
    ],
)
def test_small_and_uniform_inputs_give_a_valid_map(tmp_path, texts, sizes):
    result = map_arguments(pd.DataFrame({"text": texts}), TOPIC, out=tmp_path / "map")
    assert len(pd.read_parquet(tmp_path / "map/sentences.parquet")) == len(texts)
    assert pd.read_csv(tmp_path / "map/clusters.csv")["comments"].tolist() == sizes
    assert result.sentences["cluster"].count() == sum(sizes)


def test_key_points(tmp_path):
    (tmp_path / "points.csv").write_text(
        "Key point;Stance\nClean air;For\nTrade;\nTrade;con\nCost;pro\n"
    )
    clusters = map_arguments(COMMENTS, TOPIC, key_points=tmp_path / "points.csv").clusters
    assert clusters[["stance", "name", "comments"]].to_numpy().tolist() == [
        ["pro", "Clean air", 2],
        ["pro", "Trade", 1],
        ["pro", "Cost", 0],
        ["con", "Trade", 3],
    ]
    (tmp_path / "points.txt").write_text("- Cost\n\n")
    for rows, counts in [(COMMENTS, [0, 1]), (COMMENTS.iloc[6:7], [0, 0])]:
        clusters = map_arguments(
            rows, TOPIC, key_points=tmp_path / "points.txt", out=tmp_path / "map"
        ).clusters
        assert (clusters["name"].tolist(), clusters["comments"].tolist()) == (["Cost"] * 2, counts)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_only_a_map_is_replaced_and_only_by_a_whole_one(tmp_path, monkeypatch):
    out = tmp_path / "map"
    map_arguments(COMMENTS, "an earlier topic", out=out)
    map_arguments(COMMENTS, TOPIC, out=out)
    before = contents(tmp_path)
    assert TOPIC.encode() in before[out / "report.html"]

    monkeypatch.setattr("argsift.mapping.store.render_map", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        map_arguments(COMMENTS.head(2), TOPIC, out=out)
    assert contents(tmp_path) == before
    (out / "notes.txt").write_text("mine")
    for folder, message in [
        (out, "holds notes.txt"),
        (tmp_path, "not a map"),
        (out / "notes.txt", "is a file"),
    ]:
        with pytest.raises(InputError, match=message):
            map_arguments(COMMENTS, TOPIC, out=folder)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either --topic or --topic-column"),
        ({"topic": " ?"}, "no words"),
        ({"topic": TOPIC, "threshold": 2}, "threshold"),
        ({"topic": TOPIC, "group_by": "age"}, "no column 'age'. Its columns are: 'id'"),
        ({"topic": TOPIC, "model": "nowhere"}, "not a model folder"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        map_arguments(COMMENTS, **options)


@pytest.mark.parametrize(
    ("content", "message"), [('{"format": 3}', "newer argsift"), ("{", "damaged")]
)
def test_a_model_folder_that_cannot_be_used(tmp_path, content, message):
    shutil.copytree(SHIPPED, tmp_path, dirs_exist_ok=True)
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(InputError, match=message):
        map_arguments(COMMENTS, TOPIC, model=tmp_path)
