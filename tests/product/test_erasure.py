"""Erasing a respondent's text from every file of a map."""

import io
import zipfile

import pandas as pd
import pytest

from argsift import ArgumentMap, InputError
from argsift.errors import Conflict
from tests.edits import RESPONSES, TOPIC, assert_same, mapped, members, point, quote
from tests.maps import Review, key_word_model

WHO = "zelda@example.org"
HERS = pd.DataFrame(
    [(WHO, "Bad noise wakes little Quentin."), (WHO, "Ring Zelda at Wisteria Cottage.")],
    columns=["id", "comment"],
)
ROWS = pd.concat([RESPONSES, HERS], ignore_index=True)
HER_WORDS = ["zelda", "quentin", "wisteria"]


def readable(name, content):
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return " ".join(readable(one, archive.read(one)) for one in archive.namelist())
    if name.endswith(".parquet"):
        return pd.read_parquet(io.BytesIO(content)).to_csv()
    return content.decode()


def files_with_her_words(folder):
    texts = {one.name: readable(one.name, one.read_bytes()).lower() for one in folder.iterdir()}
    return [name for name, text in texts.items() if any(word in text for word in HER_WORDS)]


def test_nothing_of_an_erased_respondent_stays_in_any_file(tmp_path):
    folder = tmp_path / "map"
    noisy = pd.DataFrame({"id": ["s1"], "comment": ["My own view is that the noise will be bad."]})
    rows = pd.concat([ROWS, noisy], ignore_index=True)
    start = mapped(folder, rows, id_column="id")
    first, second = start.positions.loc[start.positions["id"] == WHO, "comment"]
    assert "Quentin" in " ".join(start.clusters["name"])
    with Review(folder) as review:
        review.hide_point(point(start, WHO))
        review.pin_quotes([quote(start, WHO), quote(start, "a1")])
        review.exclude_comment(second, "Zelda asked")
        review.undo()
        review.set_position(first, "con")
        review.mask_words("Wisteria Cottage")
        review.write_commentary("One parent wrote: “Bad noise wakes little Quentin”.", topic=TOPIC)
        review.rename_point(point(start, "a1"), "Air")
        review.flush()
        stale = review.map
        assert {"edits.jsonl", "unedited.zip", "report.html"} <= set(files_with_her_words(folder))

        review.erase_comment(first)
        assert files_with_her_words(folder) == []
        result = review.map
        assert_same(ArgumentMap.load(folder), result)
        assert list(result.skipped["reason"]) == ["erased in review"] * 2
        assert result.run["edits"]["not_applied"] == []
        assert result.run["writing"]["questions"] == {TOPIC: "One parent wrote: “[erased]”."}
        assert list(result.sentences.query("pinned")["id"]) == ["a1"]
        assert list(result.clusters.query("hidden")["cluster"]) == [point(start, WHO)]
        review.undo()
        assert "Air" not in members(review.map)
    with pytest.raises(Conflict):
        stale.save(folder)

    model = key_word_model()
    again = mapped(folder, rows[::-1], id_column="id", model=model, regroup=True)
    assert "Good for the air in town." in model.encoder.asked
    assert not set(HERS["comment"]) & {*model.classifier.asked, *model.encoder.asked}
    assert files_with_her_words(folder) == []
    assert "Erased comments that the input still holds: 2" in again.run["notes"][-1]
    assert "Erased" not in " ".join(mapped(folder, rows.query("id != @WHO")).run["notes"])


def test_an_erased_respondents_closed_answers_go_too(tmp_path):
    rows = pd.DataFrame(
        [
            (WHO, "Yes", "Good air."),
            (WHO, "Yes", ""),
            ("b", "No", "Bad for trade."),
            ("c", "No", ""),
        ],
        columns=["id", "Close it?", "comment"],
    )
    mapped(tmp_path / "map", rows, id_column="id", text_column="comment", closed_column="Close it?")
    with Review(tmp_path / "map") as review:
        review.erase_comment(0)
    assert files_with_her_words(tmp_path / "map") == []
    assert review.tables.closed.set_index("answer")["respondents"].to_dict() == {"Yes": 0, "No": 2}


def test_erasing_one_of_equal_comments_keeps_the_edits_of_the_others(tmp_path):
    rows = pd.DataFrame({"comment": ["Bad for trade."] * 4 + ["Good air."]})
    mapped(tmp_path / "map", rows)
    with Review(tmp_path / "map") as review:
        review.exclude_comment(3)
        review.set_position(2, "mixed")
        review.erase_comment(0)
        review.learn()
    for result in (review.map, mapped(tmp_path / "map", rows)):
        kept = result.positions.set_index("row")["position"].to_dict()
        assert kept == {2: "con", 3: "mixed", 5: "pro"}


def test_erasing_the_only_answer_to_a_question_leaves_a_map_that_runs_again(tmp_path):
    rows = pd.DataFrame({"Why?": ["Good air.", "Bad for trade."], "What else?": ["Zelda.", ""]})
    options = {"topic": None, "text_column": list(rows)}
    mapped(tmp_path / "map", rows, **options)
    with Review(tmp_path / "map") as review:
        review.erase_comment(0)
    assert list(mapped(tmp_path / "map", rows, **options).positions["text"]) == ["Bad for trade."]
    assert files_with_her_words(tmp_path / "map") == []


def test_their_rows_with_no_answer_go_too(tmp_path):
    rows = pd.DataFrame({"id": [WHO, WHO, "b"], "comment": ["Good air.", "", "Bad air."]})
    mapped(tmp_path, rows)
    with Review(tmp_path) as review:
        review.erase_comment(0)
    assert files_with_her_words(tmp_path) == []
    assert list(review.tables.cells["id"]) == ["b"]


def test_what_they_typed_into_a_closed_question_is_no_longer_listed(tmp_path):
    ways = ["Zelda pushes my chair", "Bus", "Bus", "Car"]
    rows = RESPONSES[:4].assign(travel=ways, rating=["Very poor", "Good", "Poor", "Good"])
    options = {"closed_column": ["travel", "rating"]}
    mapped(tmp_path, rows, **options)
    with Review(tmp_path) as review:
        review.erase_comment(0)
    assert files_with_her_words(tmp_path) == []
    counts = mapped(tmp_path, rows, **options).closed.set_index("answer")["respondents"]
    assert counts.to_dict() == {"Bus": 2, "Car": 1, "Very poor": 0, "Poor": 1, "Good": 2}
    assert files_with_her_words(tmp_path) == []


def test_a_rerun_that_reads_a_further_column_leaves_out_their_answer_to_it(tmp_path):
    rows = pd.DataFrame({"Why?": ["Good air.", "Bad trade."], "What else?": ["Zelda.", "Noise."]})
    mapped(tmp_path, rows, None, text_column="Why?")
    with Review(tmp_path) as review:
        review.erase_comment(0)
    again = mapped(tmp_path, rows, None, text_column=list(rows))
    assert list(again.positions["text"]) == ["Bad trade.", "Noise."]
    assert files_with_her_words(tmp_path) == []


def test_a_documents_name_goes_with_it(tmp_path):
    letters, folder = tmp_path / "letters", tmp_path / "map"
    letters.mkdir()
    (letters / "Zelda.html").write_text("<p>Bad for trade. <s>Or not.</s></p>")
    (letters / "other.txt").write_text("Good for the air.")
    made = mapped(folder, letters)
    assert "Zelda.html: not read" in made.run["notes"][0]
    with Review(folder) as review:
        review.erase_comment(0)
    assert files_with_her_words(folder) == []
    assert list(mapped(folder, letters).skipped["source"]) == ["[erased]"]
    assert files_with_her_words(folder) == []


@pytest.mark.parametrize("group", ["Zelda's club", ""])
def test_the_log_tells_the_erased_from_another_group_without_naming_theirs(tmp_path, group):
    rows = pd.DataFrame({"club": [group, "Rowers"], "comment": ["Bad noise.", "Good air."]})
    mapped(tmp_path / "map", rows, text_column="comment", group_by="club")
    with Review(tmp_path / "map") as review:
        review.erase_comment(0)
    assert files_with_her_words(tmp_path / "map") == []
    late = pd.DataFrame({"club": ["Rowers"], "comment": ["Bad noise."]})
    again = mapped(
        tmp_path / "map", pd.concat([late, rows]), text_column="comment", group_by="club"
    )
    assert list(again.positions["group"]) == ["Rowers"] * 2


TICKS = pd.DataFrame(
    [("a", "Yes", "Good air."), (WHO, "No", ""), ("b", "No", ""), ("c", "No", "Bad for trade.")],
    columns=["id", "Close it?", "comment"],
)
TICKED = {"text_column": "comment", "closed_column": "Close it?"}


def against(result):
    return result.closed.set_index("answer").loc["No", "respondents"]


@pytest.mark.parametrize("named", [{"id": WHO}, {"sheet_row": 3}])
def test_someone_who_only_ticked_boxes_is_erased_and_stays_so(tmp_path, named):
    file, folder = tmp_path / "survey.csv", tmp_path / "map"
    TICKS.to_csv(file, index=False)
    mapped(folder, file, **TICKED)
    assert files_with_her_words(folder)
    with Review(folder) as review:
        review.erase_respondent(**named)
    assert files_with_her_words(folder) == []
    assert (against(review.map), len(review.map.positions)) == (2, 2)
    assert review.map.skipped.query("row == 2")["reason"].tolist() == ["erased in review"]

    # The final export has another order, and a comment of hers that the first lacked.
    again = mapped(folder, TICKS[::-1], **TICKED)
    assert "respondents with no comment that the input still holds: 1" in again.run["notes"][-1]
    later = mapped(folder, TICKS.assign(comment=["Good air.", "Zelda.", "", "Bad."]), **TICKED)
    assert (against(again), against(later)) == (2, 2)
    assert files_with_her_words(folder) == []


def test_the_edits_of_a_comment_that_they_have_since_withdrawn_go_too(tmp_path):
    mapped(tmp_path, TICKS.assign(comment=["Good air.", "Bad noise.", "", "Bad."]), **TICKED)
    with Review(tmp_path) as review:
        review.set_position(1, "mixed")
    mapped(tmp_path, TICKS, **TICKED)
    with Review(tmp_path) as review:
        review.erase_respondent(id=WHO)
    assert files_with_her_words(tmp_path) == []


def test_with_no_id_one_of_two_equal_rows_is_erased_and_never_the_other(tmp_path):
    file, folder, rows = tmp_path / "survey.csv", tmp_path / "map", TICKS.drop(columns="id")
    rows.to_csv(file, index=False)
    mapped(folder, file, **TICKED)
    with Review(folder) as review:
        review.erase_respondent(sheet_row=3)
    assert against(mapped(folder, rows.assign(ward=list("NSEW")), **TICKED)) == 2
    assert against(mapped(folder, rows.drop(index=1), **TICKED)) == 2


def test_an_id_that_two_files_have_needs_the_file(tmp_path):
    files, folder = [tmp_path / "web.csv", tmp_path / "paper.csv"], tmp_path / "map"
    for file in files:
        TICKS.to_csv(file, index=False)
    mapped(folder, files, **TICKED)
    with Review(folder) as review:
        for named, message in [({}, "Give"), ({"id": "z"}, "Nobody"), ({"id": "b"}, "Several")]:
            with pytest.raises(InputError, match=message):
                review.erase_respondent(**named)
        review.erase_respondent(id="b", file="paper.csv")
        review.erase_respondent(id="c", file="web.csv")
    for result in (review.map, mapped(folder, files, **TICKED)):
        erased = result.skipped.query("reason == 'erased in review'")
        assert set(zip(erased["source"], erased["row"], strict=True)) == {
            (str(files[1]), 3),
            (str(files[0]), 4),
        }
        assert against(result) == 4
