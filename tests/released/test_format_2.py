"""Maps that b5678b8 stored open as it showed them, and can be reviewed and run again."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from argsift import ArgumentMap
from tests.edits import assert_same, mapped, members, stand_ins
from tests.maps import Review

STORED = Path(__file__).with_name("stored") / "format_2"
MAPS = ["plain", "edited", "rerun", "coded", "changed"]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    stand_ins(monkeypatch)
    return shutil.copytree(STORED, tmp_path / "stored")


def shown_run(name):
    return json.loads((STORED / name / "run.json").read_bytes())


def assert_as_shown(result, name):
    """The folder's own tables are what the release showed, with its edits."""
    for table in ("positions", "sentences", "clusters", "skipped"):
        shown = pd.read_parquet(STORED / name / f"{table}.parquet")
        pd.testing.assert_frame_equal(getattr(result, table)[shown.columns], shown)
    assert shown_run(name)["counts"].items() <= result.run["counts"].items()


@pytest.mark.parametrize("name", MAPS)
def test_a_map_opens_whole_and_stays_so_when_a_review_upgrades_it(stored, name):
    opened = ArgumentMap.load(stored / name)
    assert_as_shown(opened, name)
    Review(stored / name).close()
    assert json.loads((stored / name / "run.json").read_bytes())["format"] == 3
    assert_same(ArgumentMap.load(stored / name), opened)


@pytest.mark.parametrize("name", ["edited", "rerun", "coded"])
def test_the_counts_of_edits_and_the_checked_figures_are_the_same(name):
    shown, run = shown_run(name), ArgumentMap.load(STORED / name).run
    lapsed = [
        [(one["revision"], one["reason"]) for one in edits.pop("not_applied")]
        for edits in (shown["edits"], run["edits"])
    ]
    assert lapsed[0] == lapsed[1]
    assert shown["edits"].items() <= run["edits"].items()
    for topic, figures in shown.get("checked", {}).items():
        for checked in (figures, run["checked"][topic]):
            checked["points"].sort(key=lambda point: point["cluster"])
        assert figures.items() <= run["checked"][topic].items()


def test_old_edits_can_be_undone_and_redone(stored):
    with Review(stored / "edited") as review:
        review.redo()
        assert members(review.map)["Left undone"] == {"s3"}
        while "checked" in review.map.run:
            review.undo()
        assert review.history()[-1]["description"].startswith("Undo: Draw a sample")
        assert members(review.map) == members(ArgumentMap.load(STORED / "edited"))


def test_the_edits_that_changed_tables_held_outlast_a_rerun(stored):
    assert ArgumentMap.load(stored / "changed").run["edits"]["not_applied"] == []
    again = mapped(stored / "changed", stored / "responses.csv")
    assert "w1" not in set(again.positions["id"])
    assert again.positions.set_index("id").loc["t1", "position"] == "con"
    assert members(again)["From Python"] == {"a1", "a2", "a3", "a4", "t2"}
    assert members(again)["Money"] == {"b1", "b2", "b3", "c1", "c2"}


def test_a_rerun_keeps_an_old_maps_points(stored):
    again = mapped(stored / "edited", stored / "responses.csv")
    assert members(again) == members(ArgumentMap.load(STORED / "edited"))
    assert again.run["edits"]["not_applied"] == []
    assert "anchors" not in (stored / "edited/edits.jsonl").read_text()


def test_an_old_log_applies_without_its_map(stored):
    log = shutil.copy(stored / "edited/edits.jsonl", stored / "log.jsonl")
    for _ in range(2):
        result = mapped(stored / "new", stored / "responses.csv", edits=log)
        assert members(result)["Cafes gain"] == {"t1", "t2"}
        assert "w1" not in set(result.positions["id"])
