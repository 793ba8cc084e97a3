"""Edits outlast crashes, other writers and reruns."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from argsift import ArgumentMap, InputError
from argsift.errors import Conflict
from argsift.map_folder.guards import ignored_hand_edits
from argsift.review import open_map as session
from tests.edits import (
    RESPONSES,
    TOPIC,
    assert_same,
    comment,
    copy_of_map,
    mapped,
    members,
    point,
    quote,
    stand_ins,
    with_page,
)
from tests.maps import Review, map_arguments

RELEASED = Path(__file__).parents[1] / "released/stored"
LATE = pd.DataFrame(
    [(f"late{number}", f"Bad for the cost of plan {number}.") for number in range(8)],
    columns=["id", "comment"],
)


@pytest.fixture(autouse=True)
def stand_in_models(monkeypatch):
    stand_ins(monkeypatch)


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edits") / "map"
    with pytest.MonkeyPatch.context() as monkeypatch:
        stand_ins(monkeypatch)
        copy_of_map(folder)
    with Review(folder) as review:
        start = review.map
        review.rename_point(point(start, "a1"), "Air")
        review.rename_point(point(start, "b1"), "Takings")
        review.add_point(TOPIC, "con", "Buses", [quote(start, "n1")])
        review.set_position(comment(start, "t1"), "con")
        review.exclude_comment(comment(start, "b2"))
    return folder


@pytest.fixture
def folder(template, tmp_path):
    return Path(shutil.copytree(template, tmp_path / "map"))


def reasons(result):
    return {one["revision"]: one["reason"] for one in result.run["edits"]["not_applied"]}


def test_an_edit_survives_a_kill_and_so_does_the_log_a_torn_line(folder):
    program = (
        "import os, sys, argsift; review = argsift.Review(sys.argv[1]); review.undo(); "
        f"os.kill(os.getpid(), {signal.SIGKILL})"
    )
    assert subprocess.run([sys.executable, "-c", program, folder]).returncode == -signal.SIGKILL
    with (folder / "edits.jsonl").open("ab") as log:
        log.write('{"revision": 7, "name": "é'.encode()[:-1])
    (folder / ".left.partial").mkdir()
    assert "b2" in set(ArgumentMap.load(folder).positions["id"])
    with Review(folder) as review:
        assert "b2" in (folder / "positions.csv").read_text(encoding="utf-8")
        review.rename_point(point(review.map, "a1"), "Breathing")
    lines = [json.loads(line) for line in (folder / "edits.jsonl").read_bytes().splitlines()]
    assert [line.get("revision") for line in lines] == [None, *range(1, 8)]
    assert "Breathing" in (folder / "clusters.csv").read_text(encoding="utf-8")
    assert not list(folder.glob(".*"))


def test_the_files_follow_soon_after_an_edit(folder, monkeypatch):
    with_page(monkeypatch)
    monkeypatch.setattr(session, "SECONDS_UNTIL_WRITING", 0)
    with Review(folder) as review:
        review.rename_point(point(review.map, "a1"), "Breathing")
        review._open_map._timer.join()
        assert "Breathing" in (folder / "report.html").read_text(encoding="utf-8")


def test_the_files_follow_a_deleted_line_and_a_review_that_was_not_closed(folder):
    lines = (folder / "edits.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "edits.jsonl").write_bytes(b"".join(lines[:1] + lines[2:]))
    Review(folder)
    names = set(pd.read_csv(folder / "clusters.csv")["name"])
    assert names & {"Air", "Takings"} == {"Takings"}


def test_writers_cannot_overwrite_each_other(folder):
    stale = ArgumentMap.load(folder)
    with Review(folder) as review:
        seen = review.revision
        review.rename_point(point(stale, "a1"), "Breathing")
        with pytest.raises(Conflict, match="has changed"):
            review.apply({"action": "undo"}, seen)
        for other in (Review, mapped, stale.save):
            with pytest.raises(Conflict, match="open in a review"):
                other(folder)
    with pytest.raises(InputError, match="closed"):
        review.undo()
    stale.save(folder)
    assert "Breathing" in members(ArgumentMap.load(folder))


def test_one_log_never_replaces_another(folder, tmp_path):
    other = shutil.copytree(folder, tmp_path / "other")
    for place, name in [(folder, "Mine"), (other, "Yours")]:
        with Review(place) as review:
            review.rename_point(point(review.map, "a1"), name)
    with pytest.raises(Conflict, match="holds other edits"):
        ArgumentMap.load(other).save(folder)
    with pytest.raises(Conflict, match="holds other edits"):
        mapped(folder, edits=other / "edits.jsonl")


def test_a_rerun_on_the_same_input_changes_nothing(folder):
    before = ArgumentMap.load(folder)
    after = mapped(folder)
    for name in ("sentences", "positions", "clusters"):
        pd.testing.assert_frame_equal(getattr(before, name), getattr(after, name))
    assert_same(after, ArgumentMap.load(folder))


@pytest.mark.parametrize("new_folder", [False, True])
def test_edits_follow_their_comments_into_another_file_order_and_rank(folder, tmp_path, new_folder):
    before = ArgumentMap.load(folder)
    pd.concat([LATE, RESPONSES[::-1]]).to_csv(tmp_path / "final.csv", index=False)
    out = tmp_path / "new" if new_folder else folder
    after = mapped(
        out, tmp_path / "final.csv", edits=folder / "edits.jsonl" if new_folder else None
    )
    for name in ("Air", "Takings", "Buses"):
        assert members(after)[name] == members(before)[name]
    assert after.positions.set_index("id").loc["t1", "position"] == "con"
    assert {"b1", "b2"} & set(after.positions["id"]) == {"b1"}
    assert not reasons(after)
    assert point(after, "n1") == point(before, "n1")
    assert (out / "edits.jsonl").exists()


def test_without_ids_one_of_two_equal_comments_stays_excluded(tmp_path):
    mapped(tmp_path / "map", RESPONSES[["comment"]])
    with Review(tmp_path / "map") as review:
        review.exclude_comment(7)
    after = mapped(tmp_path / "map", RESPONSES[["comment"]][::-1])
    assert (after.positions["text"] == "Bad for trade on weekdays.").sum() == 1


@pytest.mark.parametrize("columns", [["comment", "sent"], ["comment"]])
def test_deleting_an_excluded_form_letter_excludes_no_other_sender(tmp_path, columns):
    rows = pd.DataFrame({"comment": "Bad for trade.", "sent": ["May", "June", "July"]})[columns]
    mapped(tmp_path / "map", rows, text_column="comment")
    with Review(tmp_path / "map") as review:
        review.exclude_comment(1)
    assert list(mapped(tmp_path / "map", rows, text_column="comment").positions["row"]) == [1, 3]
    wider = mapped(tmp_path / "map", rows.assign(ward="North"), text_column="comment")
    assert list(wider.positions["row"]) == [1, 3]
    after = mapped(tmp_path / "map", rows.drop(index=1), text_column="comment")
    assert (len(after.positions), list(reasons(after))) == (2, [1])


def test_a_comment_has_the_same_key_in_every_run_and_never_anothers():
    for columns in (["id", "comment"], ["sent", "comment"]):
        rows = RESPONSES.set_axis(columns, axis=1)
        first = mapped(None, rows, text_column="comment").positions["key"]
        late = LATE.set_axis(columns, axis=1)
        later = mapped(None, pd.concat([late, rows[::-1]]), text_column="comment").positions["key"]
        assert later.is_unique
        assert list(later[len(late) :]) == list(first[::-1])


def test_an_exclusion_does_not_pass_to_the_same_words_elsewhere(tmp_path):
    rows = pd.DataFrame({"who": ["a", "b", "a"], "Close it?": ["Bad air", "Bad air", "Good"]})
    rows["Why?"] = "Bad air"
    options = {"text_column": ["Close it?", "Why?"], "group_by": "who", "out": tmp_path / "map"}
    map_arguments(rows, **options)
    with Review(tmp_path / "map") as review:
        review.exclude_comment(0)
    without_it = map_arguments(rows[1:], **options)
    assert len(without_it.positions) == 4
    assert reasons(without_it) == {1: "The comment is gone, or its text has changed."}


def test_a_part_that_was_split_off_outlasts_its_point(tmp_path):
    with Review(copy_of_map(tmp_path / "map")) as review:
        review.split_point(point(review.map, "a1"), [quote(review.map, "a4")], "Health")
    after = mapped(tmp_path / "map", RESPONSES[3:])
    assert members(after)["Health"] == {"a4"}
    assert reasons(after) == {}


def test_a_merge_does_not_pass_to_the_codes_of_a_new_frame(tmp_path):
    with Review(copy_of_map(tmp_path / "map")) as review:
        review.merge_points([point(review.map, "c1")], point(review.map, "b1"))
    codes = pd.DataFrame({"key_point": ["Less trade", "The cost"], "stance": "con"})
    after = mapped(tmp_path / "map", key_points=codes)
    assert members(after)["The cost"] == {"c1", "c2"}
    assert reasons(after) == {1: "The map no longer has that point."}


def test_edits_that_no_longer_apply_are_listed_and_can_return(folder):
    changed = RESPONSES[~RESPONSES["id"].str.startswith("a")].replace(
        "Good for trade in the evenings.", "Good for trade by day."
    )
    after = mapped(folder, changed)
    assert reasons(after) == {4: "The comment is gone, or its text has changed."}
    assert members(after)["Air"] == set()
    assert after.positions.set_index("id").loc["t1", "position"] == "pro"
    assert not reasons(mapped(folder))


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("unedited.zip", "cut", "damaged.*--edits"),
        ("unedited.zip", None, "damaged.*--edits"),
        ("run.json", '{"kind": "argsift map", "format": 99}', "newer"),
        ("run.json", "", "not a map"),
        ("edits.jsonl", '{"kind": "argsift edits", "format": 99}\n', "newer"),
        ("edits.jsonl", '{"kind": "argsift edits", "format": 2}\nnonsense\n', "line 2"),
    ],
)
def test_a_rerun_refuses_a_reviewed_map_that_it_cannot_read(folder, file, content, message):
    if content is None:
        (folder / file).unlink()
    else:
        (folder / file).write_text(content)
    log = (folder / "edits.jsonl").read_bytes()
    with pytest.raises(InputError, match=message):
        mapped(folder)
    assert (folder / "edits.jsonl").read_bytes() == log


@pytest.mark.parametrize("file", ["clusters.csv", "sentences.csv", "positions.csv", "skipped.csv"])
@pytest.mark.parametrize("is_released", [False, True])
def test_hand_edits_to_a_table_are_not_erased(folder, tmp_path, file, is_released):
    if is_released:
        folder = Path(shutil.copytree(RELEASED / "map", tmp_path / "released"))
        file = file.replace("positions", "sentences")
    pd.read_csv(folder / file).assign(mine="note").to_csv(folder / file, index=False)
    for writer in (mapped, Review):
        with pytest.raises(InputError, match=f"{file} was changed by hand.*Move that file"):
            writer(folder)


def test_a_rerun_goes_ahead_once_the_changed_table_is_moved(folder, tmp_path):
    (folder / "clusters.csv").write_text("mine")
    (folder / "clusters.csv").rename(tmp_path / "mine.csv")
    assert "Air" in members(mapped(folder))


@pytest.mark.parametrize("name", ["map", "letter_map", "search_map"])
def test_a_map_of_format_1_can_be_reviewed(tmp_path, name):
    folder = Path(shutil.copytree(RELEASED / name, tmp_path / name))
    with Review(folder) as review:
        first = review.map.positions.iloc[0]
        review.set_position(first["comment"], "mixed")
        review.exclude_comment(review.map.positions["comment"].iloc[-1])
        review.draw_sample(first["topic"])
        assert first["comment"] in set(review.sample(first["topic"])["comment"])
        with pytest.raises(InputError, match="Run `argsift map` again"):
            review.learn()
    assert_same(ArgumentMap.load(folder), review.map)
    assert pd.read_csv(folder / "positions.csv")["position"].iloc[0] == "mixed"


def test_names_written_into_a_table_of_format_1_become_edits(tmp_path):
    folder = Path(shutil.copytree(RELEASED / "map", tmp_path / "map"))
    rows = pd.read_csv(folder / "clusters.csv")
    rows.loc[0, "name"] = "My name"
    rows.to_csv(folder / "clusters.csv", index=False)
    assert ArgumentMap.load(folder).clusters["name"].iloc[0] == "My name"
    with Review(folder) as review:
        assert [entry["action"] for entry in review.history()] == ["rename_point"]
    assert ArgumentMap.load(folder).clusters["name"].iloc[0] == "My name"


def test_an_export_is_warned_of_hand_edits(folder):
    assert ignored_hand_edits(folder) == []
    (folder / "clusters.csv").write_text("cluster,name\n1,Mine\n")
    (warning,) = ignored_hand_edits(folder)
    assert "clusters.csv was changed by hand" in warning
