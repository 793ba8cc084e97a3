"""Changes that a program makes to a map's data frames are saved as edits."""

from dataclasses import replace

import pandas as pd
import pytest

from argsift import ArgumentMap, InputError
from tests.edits import RESPONSES, TOPIC, copy_of_map, mapped, members, point, stand_ins
from tests.maps import Review


@pytest.fixture
def folder(tmp_path, monkeypatch):
    stand_ins(monkeypatch)
    return copy_of_map(tmp_path / "map")


def change(table, where, **values):
    table.loc[table.eval(where), list(values)] = list(values.values())


def test_changed_frames_become_edits_that_outlast_a_rerun_and_can_be_undone(folder):
    start, result = ArgumentMap.load(folder), ArgumentMap.load(folder)
    air, cafes, trade, cost = (point(start, id_) for id_ in ("a1", "t1", "b1", "c1"))
    change(result.clusters, f"cluster == {air}", name="Air")
    change(result.clusters, f"cluster == {cafes}", name="Cafes", hidden=True)
    change(result.clusters, f"cluster == {trade}", name="Takings")
    change(result.positions, "id == 'b3'", position="mixed")
    change(result.sentences, "id == 'a2'", also_clusters=str(cafes), pinned=True)
    change(result.sentences, "id == 'n1'", stance="con", cluster=5)
    buses = pd.DataFrame([{"cluster": 5, "topic": TOPIC, "stance": "con", "name": "Buses"}])
    clusters = pd.concat([result.clusters.query(f"cluster != {cost}"), buses])
    replace(result, clusters=clusters, sentences=result.sentences.query("id != 'a1'")).save(folder)

    for saved in (ArgumentMap.load(folder), mapped(folder, RESPONSES[::-1])):
        assert members(saved) == {
            "Air": {"a2", "a3", "a4"},
            "Cafes": {"t1", "t2", "a2"},
            "Takings": {"b1", "b2", "b3", "c2"},
            "Buses": {"n1"},
        }
        assert saved.positions.set_index("id").loc["b3", "position"] == "mixed"
        assert list(saved.sentences.query("pinned")["id"]) == ["a2"]
        assert list(saved.clusters.query("hidden")["name"]) == ["Cafes"]
        assert saved.run["edits"]["comments_excluded"] == 1
    with Review(folder) as review:
        for _ in review.history():
            review.undo()
        assert sorted(map(sorted, members(review.map).values())) == sorted(
            map(sorted, members(start).values())
        )


def test_each_save_adds_only_what_has_changed_since_the_last(folder):
    result = ArgumentMap.load(folder)
    change(result.positions, "id == 'a1'", position="con")
    result.save(folder)
    result.save(folder)
    change(result.clusters, f"cluster == {point(result, 'b1')}", name="Takings")
    result.save(folder)
    with Review(folder) as review:
        assert [entry["action"] for entry in review.history()] == ["set_position", "rename_point"]


def test_sorted_rows_and_fewer_columns_are_no_change(folder):
    result = ArgumentMap.load(folder)
    replace(result, clusters=result.clusters[::-1].drop(columns="share")).save(folder)
    assert "edits" not in ArgumentMap.load(folder).run


def con_in_a_point_for(sentences):
    change(sentences, "id == 'n1'", stance="con", cluster=1)
    return sentences


@pytest.mark.parametrize(
    ("table", "changed", "message"),
    [
        ("sentences", lambda rows: rows.assign(text="x"), "`text` has changed in `sentences`"),
        ("clusters", lambda rows: rows.assign(comments=9), "`comments` has changed in `clusters`"),
        ("positions", lambda rows: rows.assign(mine=1), "new column `mine`"),
        ("sentences", lambda rows: rows.query("text != 'I live here.'"), "only some of the"),
        ("positions", lambda rows: pd.concat([rows, rows]), "no number twice"),
        ("sentences", con_in_a_point_for, "contradicts"),
        ("sentences", lambda rows: rows.assign(also_clusters="1, 2"), "parted by `;`"),
        ("skipped", lambda rows: rows.assign(mine=1), "`skipped` has changed"),
        ("run", lambda run: run | {"notes": ["mine"]}, "`run` has changed"),
    ],
)
def test_a_change_that_no_edit_can_make_is_refused_by_name(folder, table, changed, message):
    result = ArgumentMap.load(folder)
    with pytest.raises(InputError, match=message):
        replace(result, **{table: changed(getattr(result, table))}).save(folder)
    assert not (folder / "edits.jsonl").exists()
