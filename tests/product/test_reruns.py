"""A rerun takes the stored judgements, and a map's outputs follow its tables."""

import pandas as pd
import pytest

import argsift
from tests.maps import COMMENTS, KEY_WORDS, key_word_model, map_arguments

LATE = pd.DataFrame([("011", "Trader", "The cost is bad for me.")], columns=COMMENTS.columns)


@pytest.fixture
def asked():
    """The texts that reach the classifier."""
    KEY_WORDS.classifier.asked.clear()
    return KEY_WORDS.classifier.asked


@pytest.mark.parametrize(
    "options",
    [{"group_by": "who"}, {"threshold": 0.1}, {"key_points": pd.DataFrame({"point": ["air"]})}],
)
def test_a_rerun_judges_only_late_responses_and_gives_what_a_cold_run_does(
    asked, tmp_path, options
):
    map_arguments(COMMENTS, "cars", out=tmp_path / "map")
    asked.clear()
    rows = pd.concat([COMMENTS, LATE])
    warm = map_arguments(rows, "cars", out=tmp_path / "map", **options)
    assert asked == ["The cost is bad for me."]
    cold = map_arguments(rows, "cars", **options)
    pd.testing.assert_frame_equal(warm.positions, cold.positions)
    # Points keep their earlier numbers, so they are compared by name.
    warm_points, cold_points = (
        one.sentences["cluster"].map(one.clusters.set_index("cluster")["name"])
        for one in (warm, cold)
    )
    pd.testing.assert_series_equal(warm_points, cold_points)


def test_another_topic_or_model_is_judged_anew(asked, tmp_path):
    other = key_word_model()
    map_arguments(LATE, "cars", out=tmp_path / "map")
    map_arguments(LATE, "buses", out=tmp_path / "map")
    map_arguments(LATE, "buses", out=tmp_path / "map", model=other)
    assert asked + other.classifier.asked == ["The cost is bad for me."] * 3


def test_nothing_stays_of_a_removed_comment(asked, tmp_path):
    map_arguments(pd.concat([COMMENTS, LATE]), "cars", out=tmp_path / "rerun")
    for folder in ("rerun", "cold"):
        map_arguments(COMMENTS, "cars", out=tmp_path / folder)
    rerun, cold = (
        pd.read_parquet(tmp_path / one / "judgements.parquet") for one in ("rerun", "cold")
    )
    pd.testing.assert_frame_equal(rerun, cold)


def test_damaged_judgements_only_cost_time(asked, tmp_path):
    map_arguments(LATE, "cars", out=tmp_path / "map")
    (tmp_path / "map/judgements.parquet").write_text("cut")
    assert map_arguments(LATE, "cars", out=tmp_path / "map").run["counts"]["con"] == 1


def test_a_saved_map_opens_as_it_was(asked, tmp_path):
    made = map_arguments(COMMENTS, "cars", group_by="who", out=tmp_path / "map")
    opened = argsift.ArgumentMap.load(tmp_path / "map")
    for name in ("sentences", "positions", "clusters", "skipped"):
        pd.testing.assert_frame_equal(getattr(opened, name), getattr(made, name))
    assert opened.run == made.run


def test_the_page_and_the_counts_follow_tables_edited_in_python(asked, tmp_path):
    result = map_arguments(COMMENTS, "cars")
    against = result.clusters["stance"] == "con"
    result.clusters.loc[against, "name"] = "Shops would suffer"
    result.sentences.loc[result.sentences["id"] == "003", "cluster"] = None
    result.save(tmp_path / "map")
    saved = pd.read_csv(tmp_path / "map/clusters.csv").set_index("name")
    assert saved.loc["Shops would suffer", "comments"] == 2
    assert "Shops would suffer" in (tmp_path / "map/report.html").read_text()


def test_one_model_serves_every_call():
    model = key_word_model()
    for topic in ("cars", "buses"):
        assert map_arguments(LATE, topic, model=model).run["models"]["folder"] == "stand-in"
    pairs = pd.DataFrame([["cars", "air", "air"]], columns=["topic", "sentence_1", "sentence_2"])
    assert argsift.score_similarity(pairs, model=model)["score"].tolist() == [1]
