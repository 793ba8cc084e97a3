"""Learning from a person's labels."""

import pandas as pd
import pytest

from argsift import ArgumentMap, InputError, build
from argsift_lab.corpora.own import OwnCorpus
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
)
from tests.maps import KEY_WORDS, Review


@pytest.fixture
def folder(tmp_path, monkeypatch):
    stand_ins(monkeypatch)
    judge = build.judge_topics

    def copying_labels(question, comments, *arguments, **options):
        """A learner whose lessons can be told exactly: a label passes to the same text."""
        judged = judge(question, comments, *arguments, **options)
        taught = comments["text"].map(comments.groupby("text")["label"].first()).astype("str")
        positions = taught.fillna(judged.comments["position"])
        return judged._replace(comments=judged.comments.assign(position=positions))

    monkeypatch.setattr(build, "judge_topics", copying_labels)
    return copy_of_map(tmp_path / "map")


def position(result, id_):
    return result.positions.set_index("id").loc[id_, "position"]


def test_learning_is_previewed_applied_kept_and_undone(folder):
    with Review(folder) as review:
        review.rename_point(point(review.map, "a1"), "Air")
        review.set_position(comment(review.map, "b1"), "pro")
        before = review.map
        KEY_WORDS.classifier.asked.clear()
        preview = review.preview_learning()
        assert KEY_WORDS.classifier.asked == []  # the stored judgements serve
        assert preview.labels == 1
        assert preview.positions[["id", "before", "after"]].to_numpy().tolist() == [
            ["b2", "con", "pro"]
        ]
        assert_same(ArgumentMap.load(folder), before)

        review.learn()
        assert position(review.map, "b2") == "pro"
        assert "Air" in members(review.map)
        assert_same(ArgumentMap.load(folder), review.map)
    labelled = mapped(None, labels=pd.DataFrame({"id": ["b1"], "position": ["pro"]}))
    columns = ["position", "confidence", "decided_by", "label"]
    for result in (review.map, mapped(folder)):
        pd.testing.assert_frame_equal(result.positions[columns], labelled.positions[columns])
        assert result.run["edits"]["learned_from"] == 1
    with Review(folder) as review:
        review.undo()
        pd.testing.assert_frame_equal(review.map.positions, before.positions)
        assert members(review.map) == members(before)


def test_a_label_or_a_side_that_a_person_gave_is_never_overruled(folder):
    with Review(folder) as review:
        review.set_position(comment(review.map, "b1"), "pro")
        review.set_side([quote(review.map, "b2")], "con")
        review.set_position(comment(review.map, "b2"), "mixed")
        review.learn()
        assert position(review.map, "b2") == "mixed"
        assert review.map.sentences.set_index("id").loc["b2", "stance"] == "con"


def test_learning_that_a_crash_cut_short_is_finished_by_the_next_review(folder):
    with Review(folder) as review:
        review.set_position(comment(review.map, "b1"), "pro")
    with (folder / "edits.jsonl").open("a") as log:
        log.write('{"revision": 2, "action": "learn"}\n')
    assert len(ArgumentMap.load(folder).run["edits"]["not_applied"]) == 1
    Review(folder).close()
    assert position(ArgumentMap.load(folder), "b2") == "pro"


def test_the_queue_offers_the_least_certain_first_and_each_text_once(folder):
    mapped(folder, RESPONSES.replace("Bad for trade on weekdays.", "Bad for trade nearby."))
    with Review(folder) as review:
        queue = review.queue(TOPIC)
        assert queue["id"][0] == "b1"
        assert "b2" not in set(queue["id"])
        review.set_position(queue["comment"][0], "con")
        assert not {"b1", "b2"} & set(review.queue()["id"])


def test_labels_are_saved_as_a_corpus(folder, tmp_path):
    with Review(folder) as review:
        with pytest.raises(InputError, match="no labels"):
            review.save_labels(tmp_path / "labels.csv")
        review.set_position(comment(review.map, "b3"), "con")
        review.set_position(comment(review.map, "n1"), "mixed")
        review.set_side([quote(review.map, "a3")], "none")
        review.draw_sample(TOPIC)
        review.check_comment(comment(review.map, "c1"), "con")
        assert review.save_labels(tmp_path / "labels.csv") == 4
    assert list(pd.read_csv(tmp_path / "labels.csv")["label"]) == ["con", "mixed", "con", "none"]
    rows = OwnCorpus(path=tmp_path / "labels.csv", shape="sentences").read()
    assert rows[["topic", "sentence", "label"]].to_numpy().tolist() == [
        [TOPIC, "Trade would be bad for my bakery.", "con"],
        [TOPIC, "The cost is bad for taxpayers.", "con"],
        [TOPIC, "Clean air is good for children.", "none"],
    ]
