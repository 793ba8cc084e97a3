"""What each edit does to a map's tables."""

import random
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import pytest

from argsift import ArgumentMap, InputError
from argsift.argument_map import tables_of
from argsift.maps.point_lists import memberships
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
    random_edit,
    stand_ins,
    with_page,
)
from tests.maps import Review, map_arguments
from tests.product.pages import save


@pytest.fixture(autouse=True)
def stand_in_models(monkeypatch):
    stand_ins(monkeypatch)


@pytest.fixture
def review(tmp_path):
    with Review(copy_of_map(tmp_path / "map")) as review:
        yield review


def row(table, id_):
    return table[table["id"] == id_].iloc[-1]


def test_points_can_be_renamed_merged_split_added_and_hidden(review):
    start = review.map
    air, trade, cost = (point(start, id_) for id_ in ("a1", "b1", "c1"))
    review.rename_point(air, "  Cleaner\nair ")
    review.merge_points([cost], trade, "Money")
    health = review.split_point(air, [quote(start, "a3"), quote(start, "a4")], "Health")
    review.add_point(TOPIC, "con", "Buses", [quote(start, "n1")])
    review.rename_point(point(start, "t1"), "Cafes")
    review.hide_point(point(start, "t1"))

    result = review.map
    assert members(result) == {
        "Cleaner air": {"a1", "a2"},
        "Health": {"a3", "a4"},
        "Money": {"b1", "b2", "b3", "c1", "c2"},
        "Buses": {"n1"},
        "Cafes": {"t1", "t2"},
    }
    assert point(result, "a3") == health
    counts = result.clusters.set_index("name")
    assert counts.loc["Money", ["comments", "sentences"]].tolist() == [5, 6]
    assert row(result.positions, "n1")[["position", "decided_by"]].tolist() == ["con", "edit"]
    assert "Cafes" not in members(tables_of(result).shown())
    assert result.run["counts"]["points"] == tables_of(result).shown().run.counts.points == 4
    edits = result.run["edits"]
    assert (edits["count"], edits["points_added"], edits["points_merged"]) == (6, 2, 1)
    assert (edits["points_hidden"], edits["comments_in_hidden_points"]) == (1, 2)


def test_broad_points_can_be_made_changed_and_dissolved(review):
    air, cafes, trade, cost = (point(review.map, id_) for id_ in ("a1", "t1", "b1", "c1"))

    def headings():
        return review.map.clusters.set_index("cluster")["parent_name"].dropna().to_dict()

    gains = review.add_broad_point([air, cafes], "Gains")
    money = review.add_broad_point([trade], "Money")
    review.set_parent(cost, money)
    review.rename_broad_point(money, "Losses")
    assert headings() == {air: "Gains", cafes: "Gains", trade: "Losses", cost: "Losses"}
    with pytest.raises(InputError, match="one question and one side"):
        review.set_parent(cost, gains)
    review.set_parent(cafes, None)
    review.dissolve_broad_point(money)
    assert headings() == {air: "Gains"}
    assert review.add_broad_point([cost], "Tax") > money


def test_a_persons_words_and_choices_for_the_report_outlast_a_rerun(review, tmp_path):
    start = review.map
    trade, cost = point(start, "b1"), point(start, "c1")
    review.write_report("title", " The High Street ")
    review.write_report("summary", "Draft.", drafted_by="a model")
    review.write_report("summary", "")
    review.write_commentary("Views were split.\n\nSee below.", topic=TOPIC)
    review.write_commentary("On cost.", point=cost)
    review.write_commentary("On trade.", point=trade)
    review.merge_points([cost], trade)
    review.set_publishing(True)
    review.mask_words("my bakery", quote=quote(start, "b3"))
    review.mask_words("council", masked=False)
    review.drop_quotes([quote(start, "a4")])
    review.close()

    after = mapped(tmp_path / "map", RESPONSES[::-1])
    writing, publishing = after.run["writing"], after.run["publishing"]
    assert (writing["title"], writing["summary"], writing["drafted_by"]) == (
        "The High Street",
        "",
        [],
    )
    assert writing["questions"] == {TOPIC: "Views were split.\n\nSee below."}
    assert writing["points"] == {str(trade): "On trade.\n\nOn cost."}
    assert (publishing["publish"], publishing["dropped"]) == (True, [quote(after, "a4")])
    assert [(mask["quote"], mask["masked"]) for mask in publishing["masks"]] == [
        (quote(after, "b3"), True),
        (None, False),
    ]
    assert (after.run["edits"]["count"], len(after.positions)) == (1, len(RESPONSES))
    with Review(tmp_path / "map") as again:
        again.write_commentary("On both.", point=trade)
        assert again.map.run["writing"]["points"] == {str(trade): "On both."}


def test_the_history_cites_a_comment_in_the_words_of_the_app(tmp_path):
    RESPONSES[["comment"]].to_csv(tmp_path / "in.csv", index=False)
    mapped(tmp_path / "map", tmp_path / "in.csv")
    with Review(tmp_path / "map") as review:
        review.set_position(0, "con")
        review.set_side([3], "pro")
        review.undo()
        assert [entry["description"] for entry in review.history()[::2]] == [
            "Set the position of row 2 (“Good for the air in town.”) on “closing the street” to "
            "Against",
            "Undo: Set the side of a quote from row 4 (“Clean air is good for children.”) on "
            "“closing the street” to For",
        ]
    assert "Good for" not in (tmp_path / "map/edits.jsonl").read_text()


def test_a_quote_moves_or_counts_under_a_further_point(review):
    start = review.map
    air, cafes, against = (point(start, id_) for id_ in ("a1", "t1", "b1"))
    one = [quote(start, "a1")]
    review.set_further_point(one, cafes)
    assert review.map.clusters.set_index("cluster").loc[[air, cafes], "comments"].tolist() == [4, 3]
    with pytest.raises(InputError, match="not on that point's side"):
        review.set_further_point(one, against)
    review.move_quotes(one, None, leaving=air)
    assert point(review.map, "a1") == cafes
    review.move_quotes(one, against)
    assert row(review.map.sentences, "a1")[["stance", "cluster"]].tolist() == ["con", against]
    assert pd.isna(row(review.map.sentences, "a1")["also_clusters"])
    review.move_quotes([quote(start, "n1")], against)
    assert row(review.map.sentences, "n1")["typical"]


def test_a_quote_on_the_other_side_leaves_its_point_and_can_return(review):
    start = review.map
    review.set_side([quote(start, "a1")], "con")
    assert pd.isna(row(review.map.sentences, "a1")["cluster"])
    assert row(review.map.positions, "a1")["position"] == "con"
    review.set_side([quote(start, "a1")], "pro")
    assert members(review.map) == members(start)
    review.set_point_side(point(start, "t1"), "con")
    assert members(review.map) == members(start)
    assert row(review.map.positions, "t2")["position"] == "con"


@pytest.mark.parametrize(
    ("position", "stances"),
    [("pro", ["none", "pro"]), ("mixed", ["none", "pro"]), ("con", ["none", "con"])],
)
def test_arguments_follow_a_changed_position(review, position, stances):
    review.set_position(comment(review.map, "a3"), "none")
    assert row(review.map.sentences, "a3")["stance"] == "none"
    review.set_position(comment(review.map, "a3"), position)
    sentences = review.map.sentences.query("id == 'a3'")
    assert list(sentences["stance"]) == stances
    assert sentences["cluster"].count() == (position != "con")
    assert row(review.map.positions, "a3")[["position", "decided_by"]].tolist() == [
        position,
        "label",
    ]
    assert review.map.run["edits"]["positions_changed"] == (position != "pro")


def test_an_excluded_comment_is_counted_as_such_and_quoted_nowhere(review, tmp_path, monkeypatch):
    with_page(monkeypatch)
    start = review.map
    name = start.clusters.set_index("cluster").loc[point(start, "a1"), "name"]
    id_, text = RESPONSES[RESPONSES["comment"].str.contains(name[1:-1])].iloc[0]
    review.pin_quotes([quote(start, id_)])
    review.exclude_comment(comment(start, id_), "withdrawn")
    review.flush()
    result = review.map
    assert result.run["counts"]["comments"] == len(RESPONSES) - 1
    assert list(result.skipped["reason"]) == ["excluded in review: withdrawn"]
    assert review.excluded()[["id", "text"]].to_numpy().tolist() == [[id_, text]]
    for file in ("report.html", "run.json", "sentences.csv", "clusters.csv", "positions.csv"):
        assert name[1:-1] not in (tmp_path / "map" / file).read_text(encoding="utf-8")
    assert name[1:-1] not in tables_of(result).texts.to_csv() + tables_of(result).cells.to_csv()
    review.include_comment(comment(start, id_))
    assert members(review.map) == members(start)
    assert review.map.sentences["pinned"].sum() == 1


def review_with(folder, result, **columns):
    """Of a map whose points have these columns, as if the models had made them."""
    save(replace(tables_of(result), clusters=result.clusters.assign(**columns)), folder)
    return Review(folder)


def test_a_name_goes_only_when_the_comment_that_gave_it_is_excluded(tmp_path):
    texts = ["The air is also good here.", "The air is good.", "Good air, ring 07700 900123."]
    start = mapped(None, pd.DataFrame({"comment": texts}))
    with review_with(tmp_path / "map", start, name="The air is good here.") as review:
        review.exclude_comment(1)
        review.move_quotes([0], None)
        assert list(review.map.clusters["name"]) == ["The air is good here."]
        review.exclude_comment(0)
        assert review.map.clusters["name"].item().startswith("Point 1")


@pytest.mark.parametrize(
    "heading", ["Good air matters to my asthma.", "My asthma (and related points)"]
)
def test_a_broad_point_does_not_keep_the_words_of_an_excluded_quote(tmp_path, heading):
    start = ArgumentMap.load(copy_of_map(tmp_path / "map"))
    is_pro = start.clusters["stance"] == "pro"
    parents = pd.Series(1, is_pro.index, "Int64").where(is_pro)
    headings = pd.Series(heading, is_pro.index).where(is_pro)
    with review_with(tmp_path / "map", start, parent=parents, parent_name=headings) as review:
        review.exclude_comment(comment(start, "a2"))
        assert set(review.map.clusters["parent_name"].dropna()) == {heading}
        review.exclude_comment(comment(start, "a4"))
        assert "asthma" not in review.map.clusters.to_csv()


def test_a_broad_point_does_not_keep_the_name_of_a_hidden_point(tmp_path):
    start = ArgumentMap.load(copy_of_map(tmp_path / "map"))
    first = start.clusters.iloc[0]
    with review_with(tmp_path / "map", start, parent=1, parent_name=first["name"]) as review:
        review.hide_point(first["cluster"])
        assert set(review.tables.shown().clusters["parent_name"]) == {"Broad point 1"}


def test_excluding_one_answer_leaves_the_rest_of_its_row(tmp_path):
    rows = pd.DataFrame(
        {"Close it?": ["No", "Bad<br>air", "Bad air"], "Why?": ["No", "Air", "Air"]}
    )
    map_arguments(rows, text_column=list(rows), out=tmp_path / "map")
    with Review(tmp_path / "map") as review:
        review.exclude_comment(0)
        review.exclude_comment(1)
        result = review.map
    cells = tables_of(result).cells[list(rows)].to_numpy().tolist()
    assert cells == [["", "No"], ["", "Air"], ["Bad air", "Air"]]
    assert list(tables_of(result).texts.query("topic == 'Why?'")["text"]) == ["No", "Air", "Air"]


def test_an_excluded_passage_is_not_taken_for_its_file(tmp_path):
    (tmp_path / "a.txt").write_text("Good for air.\n\nBad for trade.")
    mapped(tmp_path / "map", tmp_path / "a.txt")
    with Review(tmp_path / "map") as review:
        review.exclude_comment(1)
        (reason,) = review.map.skipped["reason"]
    assert reason == "the passage at character 16 was excluded in review"


def test_a_candidate_that_is_named_leaves_the_other_candidates(tmp_path):
    start = ArgumentMap.load(copy_of_map(tmp_path / "map"))
    with review_with(tmp_path / "map", start, candidate=True, parent=1, parent_name="x") as review:
        review.rename_point(point(start, "a1"), "Air")
        (named,) = review.map.clusters.query("name == 'Air'").to_dict("records")
    assert (named["candidate"], named["parent"]) == (False, None)


def test_every_comment_can_be_excluded(review, tmp_path, monkeypatch):
    with_page(monkeypatch)
    review.draw_sample(TOPIC)
    for number in review.map.positions["comment"]:
        review.exclude_comment(number)
    review.close()
    result = ArgumentMap.load(tmp_path / "map")
    assert (len(result.positions), len(result.clusters), len(result.skipped)) == (0, 0, 12)


def test_a_bad_edit_is_refused_and_leaves_no_trace(review, tmp_path):
    air, cafes = point(review.map, "a1"), point(review.map, "t1")
    review.rename_point(air, "Air")
    for edit, message in [
        ({"action": "rename_point", "point": 99, "name": "x"}, "no point 99"),
        ({"action": "rename_point", "point": air, "name": " "}, "is blank"),
        ({"action": "rename_point", "point": cafes, "name": "Air"}, "Another point"),
        ({"action": "merge_points", "points": [air], "into": air}, "itself"),
        ({"action": "split_point", "point": cafes, "quotes": [0], "name": "x"}, "some of its"),
        ({"action": "set_side", "quotes": [99], "stance": "pro"}, "no sentence 99"),
        ({"action": "set_position", "comment": 0, "position": "yes"}, "position"),
        ({"action": "add_point", "topic": "dogs", "stance": "pro", "name": "x"}, "no question"),
        ({"action": "check_comment", "comment": 0, "position": "pro"}, "not in the sample"),
        ({"action": "include_comment", "comment": 0}, "not excluded"),
        ({"action": "accept_candidate", "point": air}, "not a candidate"),
        ({"action": "set_parent", "point": air, "parent": 9}, "no broad point 9"),
        ({"action": "write_commentary", "text": "x"}, "on one `topic`"),
        ({"action": "erase_comment", "comment": 99}, "no comment 99"),
        ({"action": "learn"}, "nothing to learn"),
        ({"action": "redo"}, "nothing to redo"),
        ({"action": "delete"}, "delete"),
    ]:
        with pytest.raises(InputError, match=message):
            review.apply(edit)
    assert ArgumentMap.load(tmp_path / "map").run["edits"]["revision"] == 1


def test_an_open_question_has_themes_and_no_sides(tmp_path):
    start = mapped(tmp_path / "map", sides="no")
    with Review(tmp_path / "map") as review:
        review.add_point(TOPIC, "none", "Buses", [quote(start, "n1")])
        assert members(review.map)["Buses"] == {"n1"}
        assert review.queue().empty
        with pytest.raises(InputError, match="without sides"):
            review.set_position(comment(start, "a1"), "pro")


def test_a_code_frame_keeps_its_edits_and_its_broad_points_can_be_renamed(tmp_path):
    codes = pd.DataFrame(
        {"key_point": ["Clean air", "More trade"], "stance": "pro", "parent": "Benefits"}
    )
    start = mapped(tmp_path / "map", key_points=codes)
    with Review(tmp_path / "map") as review:
        review.rename_broad_point(start.clusters["parent"].iloc[0], "Gains")
        review.rename_point(point(start, "a1"), "Air")
    again = mapped(tmp_path / "map", RESPONSES[::-1], key_points=codes)
    assert again.clusters[["name", "parent_name"]].head(2).to_numpy().tolist() == [
        ["Air", "Gains"],
        ["More trade", "Gains"],
    ]


def test_any_edits_leave_the_tables_consistent_and_can_be_undone(review, tmp_path):
    generator, start = random.Random(0), review.map
    for step in range(150):
        with suppress(InputError):
            review.apply(random_edit(generator, review.map if step % 5 == 0 else start, step))
        if step % 5 == 4:
            result = review.map
            under = memberships(result.sentences)["cluster"]
            sides = under.map(result.clusters.set_index("cluster")["stance"])
            assert list(sides) == list(result.sentences["stance"].loc[under.index])
            assert result.clusters["sentences"].sum() == len(under)
            assert len(result.positions) + len(result.skipped) == len(RESPONSES)
    assert review.map.run["edits"]["count"] > 50
    assert_same(ArgumentMap.load(tmp_path / "map"), review.map)
    for _ in range(review.map.run["edits"]["count"]):
        review.undo()
    for name in ("sentences", "positions", "clusters"):
        pd.testing.assert_frame_equal(getattr(review.map, name), getattr(start, name))
