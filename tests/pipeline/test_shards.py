"""A map made from shards, with stand-in models and the stage scripts called in process."""

import json
from pathlib import Path

import pandas as pd
import pytest

from argsift import InputError, plan_survey
from argsift.models import model as models
from argsift.models.manifest import SHIPPED
from stages import map as map_stage
from stages import score_shard, shard
from tests.maps import COMMENTS, KEY_WORDS, Review, map_arguments
from tests.pipeline.test_dependencies import STAGES
from tests.product.survey_exports import export
from tests.workspace import Workspace

TOPIC = {"topic": "closing the street"}
NUMBERS = STAGES["score_shard"]["matrix"]["shard"]


@pytest.fixture(autouse=True)
def collection(tmp_path, monkeypatch):
    """Made-up tables that share some sentences, and a topic with no argument."""
    for stage in (shard, map_stage, models):  # params.yaml can name a model folder only
        monkeypatch.setattr(stage, "open_model", lambda folder: KEY_WORDS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shard, "LARGE", 50)
    monkeypatch.setattr(shard, "BLOCK", 6)
    Path("in").mkdir()
    for number, topic in enumerate(["Trams", "trams", "buses", "TRAMS"]):
        rows = COMMENTS.assign(question=topic)
        rows.loc[len(rows)] = ["011", "Trader", f"Good for cost {number}.", topic]
        rows.loc[len(rows)] = ["012", "Trader", "No view.", "ferries"]
        rows.to_csv(f"in/{number}.csv", index=False)


def deal(options, source="in", **files):
    entry = {"input": source, "model": str(SHIPPED), "options": options} | files
    Workspace(Path()).write({"maps": {"street": entry}})
    shard.main("street", Path("dealt"))
    return {file.name: file.read_bytes() for file in Path("dealt").iterdir()}


def changed(before, after):
    return [name for name in after if after[name] != before[name]]


@pytest.mark.parametrize(
    "options", [TOPIC, TOPIC | {"unit": "row", "group_by": "who"}, {"topic_column": "question"}]
)
def test_the_map_equals_the_unsharded_one(options, monkeypatch):
    monkeypatch.setattr(shard, "LARGE", 10)
    options = options | {"text_column": "comment"}
    map_arguments("in", out="whole", **options)
    assert sum(map(bool, map(json.loads, deal(options).values()))) > 2
    for number in NUMBERS:
        score_shard.main(Path(f"dealt/{number}.json"), Path(f"scored/{number}.parquet"))
    KEY_WORDS.classifier.asked.clear()
    KEY_WORDS.encoder.asked.clear()
    map_stage.main("street", Path("scored"), Path("sharded"))
    assert KEY_WORDS.classifier.asked == []
    # Only the clauses that may name a point are left to embed.
    assert set(KEY_WORDS.encoder.asked).isdisjoint(pd.read_csv("whole/sentences.csv")["text"])
    assert len(pd.read_csv("whole/clusters.csv")) > 2
    for file in Path("whole").iterdir():
        assert Path("sharded", file.name).read_bytes() == file.read_bytes(), file.name


def test_labels_key_points_and_a_log_give_the_map_that_they_give_unsharded():
    COMMENTS.set_axis(["id", *COMMENTS.columns[1:]], axis=1).to_csv("one.csv", index=False)
    Path("labels.csv").write_text(f"id,position\n{COMMENTS.iloc[0, 0]},con\n")
    Path("points.txt").write_text("Good for the air.\nBad for trade.\n")
    files = {"labels": "labels.csv", "key_points": "points.txt"}
    options = TOPIC | {"text_column": "comment"}
    map_arguments("one.csv", out="whole", **options, **files)
    with Review("whole") as review:
        review.rename_point(int(review.map.clusters["cluster"].iloc[0]), "Renamed")

    deal(options, "one.csv", **files, edits="whole/edits.jsonl")
    score_shard.main(Path("dealt/0.json"), Path("scored/0.parquet"))
    map_stage.main("street", Path("scored"), Path("sharded"))
    assert "Renamed" in Path("sharded/clusters.csv").read_text("utf-8")
    assert "label" in set(pd.read_parquet("sharded/positions.parquet")["decided_by"])
    for name in ("clusters.csv", "sentences.csv", "positions.csv", "edits.jsonl"):
        assert Path("sharded", name).read_bytes() == Path("whole", name).read_bytes(), name


def test_a_survey_with_a_plan_gives_the_map_that_it_gives_unsharded():
    survey = export(Path())
    plan_survey(survey, out="plan.yaml", group_by="Which services")
    map_arguments(survey, plan="plan.yaml", out="whole")
    deal({}, str(survey), plan="plan.yaml")
    for number in NUMBERS:
        score_shard.main(Path(f"dealt/{number}.json"), Path(f"scored/{number}.parquet"))
    map_stage.main("street", Path("scored"), Path("sharded"))
    for name in ("closed_by_group.csv", "positions.csv", "clusters.csv"):
        assert Path("sharded", name).read_bytes() == Path("whole", name).read_bytes(), name

    plan = Path("plan.yaml")
    plan.write_text(plan.read_text().replace("role: open", "code_frame: a.csv\n    role: open"))
    with pytest.raises(InputError, match="whose changes the pipeline would not see"):
        deal({}, str(survey), plan="plan.yaml")


def test_a_new_file_or_new_rows_change_one_shard():
    before = deal(TOPIC)
    assert set(before) == {f"{number}.json" for number in NUMBERS}
    Path("in/0 first.txt").write_text("Good for the air in spring. Bad for trade in winter.")
    after = deal(TOPIC)
    assert len(changed(before, after)) == 1
    with Path("in/1.csv").open("a") as file:
        file.write("013,Trader,A new remark.,trams\n014,Trader,One more remark.,trams\n")
    assert len(changed(after, deal(TOPIC))) == 1


def test_a_small_collection_is_one_shard_and_only_that_follows_the_model(monkeypatch):
    before = deal(TOPIC, "in/0.csv")
    monkeypatch.setattr(KEY_WORDS, "fingerprint", "another model")
    assert changed(before, deal(TOPIC, "in/0.csv")) == ["0.json"]


def test_a_bad_topic_is_named_before_any_model_runs():
    COMMENTS.assign(question="?!").to_csv("in/0.csv", index=False)
    with pytest.raises(InputError, match="must be text"):
        deal({"topic_column": "question", "text_column": "comment"})
