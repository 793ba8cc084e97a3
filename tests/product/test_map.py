"""What a map holds and how it is written, with stand-in models."""

import json

import pandas as pd
import pytest

from argsift import InputError
from tests.maps import COMMENTS, map_arguments

TOPIC = "closing the street"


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
    assert (run["format"], run["counts"]["comments"], run["counts"]["skipped"]) == (3, 9, 1)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_only_a_map_is_replaced_and_only_by_a_whole_one(tmp_path, monkeypatch):
    out = tmp_path / "map"
    map_arguments(COMMENTS, "an earlier topic", out=out)
    map_arguments(COMMENTS, TOPIC, out=out)
    before = contents(tmp_path)
    assert TOPIC.encode() in before[out / "report.html"]

    monkeypatch.setattr("argsift.map_folder.stored_map.render_map", lambda *_: 1 / 0)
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
        ({"topic": TOPIC, "topic_column": "who"}, "either --topic or --topic-column"),
        ({"topic": " ?"}, "no words"),
        ({"topic": TOPIC, "threshold": 2}, "threshold"),
        ({"topic": TOPIC, "group_by": "age"}, "no column 'age'. Its columns are: 'id'"),
        ({"topic": TOPIC, "model": "nowhere"}, "not a model folder"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        map_arguments(COMMENTS, **options)
