"""Once a person has edited a point, a rerun keeps the points and every earlier quote's place."""

import json
import random
import shutil
from contextlib import suppress

import pandas as pd
import pytest

from argsift import ArgumentMap, InputError
from argsift.errors import Conflict
from tests.edits import (
    RESPONSES,
    TOPIC,
    comment,
    copy_of_map,
    mapped,
    members,
    point,
    quote,
    random_edit,
    stand_ins,
)
from tests.maps import Review, first_subject, key_word_model

# It hears one subject where the first model heard two.
COARSER = key_word_model(vector=lambda text: first_subject(text.replace("cost", "trade")))
NOISE = ["The noise is bad at night.", "Bad noise in the side streets.", "Such bad noise here."]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    stand_ins(monkeypatch)
    return copy_of_map(tmp_path / "map")


def with_late(*texts, responses=RESPONSES):
    late = pd.DataFrame({"id": [f"late{one}" for one in range(len(texts))], "comment": texts})
    return pd.concat([late, responses[::-1]])


def places(result):
    rows = result.sentences.set_index(["id", "text"]).sort_index()
    return rows[["stance", "cluster", "also_clusters", "typical"]]


def rename(folder, id_, name):
    with Review(folder) as review:
        review.rename_point(point(review.map, id_), name)
    return review.map


def test_late_text_joins_the_points_or_is_offered_as_a_candidate(folder):
    before = rename(folder, "a1", "Good air")
    after = mapped(folder, with_late("Good air for the school run.", *NOISE))
    assert members(after)["Good air"] == {"a1", "a2", "a3", "a4", "late0"}
    pd.testing.assert_frame_equal(places(after).loc[places(before).index], places(before))
    (candidate,) = after.clusters.query("candidate").itertuples()
    assert members(after)[candidate.name] == {"late1", "late2", "late3"}
    assert candidate.cluster > before.clusters["cluster"].max()
    with Review(folder) as review:
        review.accept_candidate(candidate.cluster)
    again = mapped(folder, with_late("Good air for the school run.", *NOISE))
    assert members(again) == members(after)
    assert not again.clusters["candidate"].any()


def test_late_text_joins_the_points_as_they_were_edited(folder):
    with Review(folder) as review:
        start = review.map
        review.merge_points([point(start, "b1")], point(start, "c1"), "Bad for trade and cost")
        review.set_point_side(point(start, "a1"), "con")
        review.rename_point(point(start, "a1"), "The air")
        review.add_point(TOPIC, "con", "Bad noise")
    after = mapped(folder, with_late("Trade is bad in winter.", "Foul air is bad.", NOISE[0]))
    assert "late0" in members(after)["Bad for trade and cost"]
    assert members(after)["The air"] == {"a1", "a2", "a3", "a4", "late1"}
    assert members(after)["Bad noise"] == {"late2"}
    assert set(after.sentences.query("id.str.startswith('a') and cluster.notna()")["stance"]) == {
        "con"
    }
    with Review(folder) as review:
        for _ in range(3):
            review.undo()
        assert review.map.sentences.set_index("id").loc[["late1", "late2"], "cluster"].isna().all()
        for _ in range(3):
            review.redo()
        assert members(review.map) == members(after)


def test_a_late_copy_of_a_form_letter_goes_where_a_person_put_the_others(folder):
    letter = (
        "The plan is bad for trade in every shop along the whole length of our street. "
        "I ask the council to think again before it takes this step in the spring."
    )
    rows = with_late(*[letter] * 5)
    start = mapped(folder, rows[1:])
    copies = start.sentences.query("form_text and cluster.notna()")
    with Review(folder) as review:
        review.move_quotes(copies["sentence"], point(start, "c1"))
    assert point(start, "late1") != point(start, "c1") == point(mapped(folder, rows), "late0")


def test_another_model_moves_no_earlier_quote(folder):
    before = rename(folder, "c1", "Council tax")
    assert members(mapped(folder, model=COARSER)) == members(before)


@pytest.mark.parametrize("seed", range(3))
def test_no_rerun_changes_what_any_edits_gave(folder, seed):
    generator = random.Random(seed)
    with Review(folder) as review:
        start = review.map
        review.hide_point(point(start, "t1"))
        for step in range(25):
            edit = random_edit(generator, start, step)
            with suppress(InputError):
                if edit["action"] != "undo":
                    review.apply(edit)
    before = review.map
    after = mapped(folder, with_late("Good air for the school run.", *NOISE), model=COARSER)
    assert after.run["edits"]["not_applied"] == []
    pd.testing.assert_frame_equal(places(after).loc[places(before).index], places(before))
    names = before.clusters.set_index("cluster")[["name", "stance", "parent", "hidden"]]
    pd.testing.assert_frame_equal(
        after.clusters.set_index("cluster").loc[names.index, list(names)], names
    )


def test_learning_assigns_only_what_it_turns(folder):
    rename(folder, "b1", "Takings and trade")
    with Review(folder) as review:
        review.set_position(comment(review.map, "t1"), "con")
        before = places(review.map)
        review.learn()
        assert "t1" in members(review.map)["Takings and trade"]
        pd.testing.assert_frame_equal(places(review.map).drop("t1"), before.drop("t1"))
        with pytest.raises(InputError, match="already learned"):
            review.learn()
        review.undo()
        review.undo()
        assert point(review.map, "t1") == point(review.map, "t2")


def test_regroup_starts_again_and_lists_the_edits_that_it_drops(folder):
    rename(folder, "c1", "Council tax")
    with Review(folder) as review:
        review.exclude_comment(comment(review.map, "n1"))
        buses = review.add_point(TOPIC, "con", "Buses")
    stale = review.map
    after = mapped(folder, model=COARSER, regroup=True)
    assert point(after, "c1") == point(after, "b1")
    assert not {"Council tax", "Buses"} & set(members(after))
    assert "n1" not in set(after.positions["id"])
    dropped = after.run["edits"]["not_applied"]
    assert [one["revision"] for one in dropped] == [1, 3]
    assert dropped[1]["description"] == "Add the point “Buses”"
    with pytest.raises(Conflict, match="Load it again"):
        stale.save(folder)
    with Review(folder) as review:
        assert review.add_point(TOPIC, "con", "Trams") > buses
        assert review.map.run["edits"]["not_applied"] == []


def test_a_number_is_never_given_twice(folder):
    with Review(folder) as review:
        first = review.add_point(TOPIC, "con", "Buses")
        review.undo()
        assert review.add_point(TOPIC, "con", "Trams") == first + 1
        review.undo()
    assert point(mapped(folder, with_late(*NOISE)), "late0") == first + 2


def test_a_mistyped_question_loses_no_edited_point(folder):
    before = rename(folder, "c1", "The bad cost")
    mistyped = mapped(folder, topic="closing the stret")
    assert [one["revision"] for one in mistyped.run["edits"]["not_applied"]] == [1]
    assert members(mapped(folder)) == members(before)


def test_the_frame_comes_with_the_log_of_another_folder(folder, tmp_path):
    before = rename(folder, "c1", "Council tax")
    after = mapped(tmp_path / "new", model=COARSER, edits=folder / "edits.jsonl")
    assert members(after) == members(before)


def test_a_log_alone_never_names_a_point_that_only_has_the_same_number(folder, tmp_path):
    before = rename(folder, "t1", "Cafes")
    with Review(folder) as review:
        review.rename_point(point(before, "a1"), "Air")
    log = shutil.copy(folder / "edits.jsonl", tmp_path)
    after = mapped(None, RESPONSES[4:], edits=log)
    assert members(after)["Cafes"] == {"t1", "t2"}
    assert point(after, "t1") == point(before, "a1")
    assert [one["revision"] for one in after.run["edits"]["not_applied"]] == [2]


def test_a_changed_code_frame_is_applied_and_its_codes_keep_their_edits(folder):
    codes = pd.DataFrame({"key_point": ["Good air", "Bad for trade", "A bad cost"]})
    mapped(folder, key_points=codes[:2].assign(stance=["pro", "con"]))
    rename(folder, "a1", "Air")
    after = mapped(folder, key_points=codes.assign(stance=["pro", "con", "con"]))
    assert members(after)["A bad cost"] == {"c1", "c2"}
    assert members(after)["Air"] == {"a1", "a2", "a3", "a4"}
    assert members(mapped(folder)) == members(after)


def test_an_excluded_comment_does_not_name_a_point_once_its_row_is_deleted(folder):
    start = rename(folder, "c1", "Council tax")
    number = point(start, "a1")
    name = start.clusters.set_index("cluster").loc[number, "name"]
    is_source = RESPONSES["comment"].str.contains(name[1:-1])
    with Review(folder) as review:
        review.hide_point(number)
        review.exclude_comment(comment(start, RESPONSES["id"][is_source].item()))
    after = mapped(folder, RESPONSES[~is_source])
    assert name[1:-1] not in after.clusters.to_csv() + json.dumps(after.run)
    assert list(after.clusters.query("hidden")["cluster"]) == [number]


def test_a_deleted_log_leaves_a_map_that_opens(folder):
    with Review(folder) as review:
        review.add_point(TOPIC, "con", "Bad noise")
    mapped(folder, with_late(NOISE[0]))
    (folder / "edits.jsonl").unlink()
    result = ArgumentMap.load(folder)
    assert set(result.sentences["cluster"].dropna()) == set(result.clusters["cluster"])
    assert result.clusters["sentences"].sum() == result.sentences["cluster"].count()


def test_a_review_suggests_quotes_for_a_point_and_points_to_merge(folder):
    with Review(folder) as review:
        start = review.map
        offered = review.preview_point(TOPIC, "con", "The cost is bad")
        assert set(offered["comment"]) == {comment(start, "c1"), comment(start, "c2")}
        assert offered["sure"].all()
        assert review.revision == 0
        part = review.split_point(point(start, "a1"), [quote(start, "a4")], "Good for the air")
        assert set(review.more_like(part)["sentence"]) == {quote(start, f"a{n}") for n in (1, 2, 3)}
        (pair,) = review.duplicates(TOPIC).itertuples()
        assert {pair.point, pair.other} == {part, point(start, "a1")}
