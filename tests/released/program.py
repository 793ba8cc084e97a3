"""A user's program, written against release 098113f: every public call, flag and output column.

Never edit it to suit a later release. It runs in an empty folder, given the sample's folder and
a model folder.
"""

import json
import sys
from pathlib import Path

import pandas as pd

import argsift
from argsift.cli import main as command_line

TOPIC = "Should the town close the High Street to cars?"
SENTENCES = (
    "source,row,id,start,end,text,topic,stance,confidence,cluster,group,cut,further_clusters"
)
CLUSTERS = "cluster,topic,stance,name,key_phrases,comments,sentences,share"
COUNTS = "comments,sentences,pro,con,none,points,in_points,unsure,cut,skipped"
SETTINGS = (
    "text_column,id_column,topic_column,group_by,sheet,topic,unit,threshold,min_confidence,"
    "argument_threshold,key_points"
)


def write_inputs(sample):
    comments = pd.read_csv(sample / "comments.csv", dtype=str).head(25)
    comments.assign(question=TOPIC, thread="a").to_excel("in.xlsx", sheet_name="one", index=False)
    pd.read_csv(sample / "pairs.csv").head(4).to_excel("pairs.xlsx", sheet_name="one", index=False)
    votes = pd.read_csv(sample / "votes.csv").head(70)
    votes.to_excel("votes.xlsx", sheet_name="one", index=False)
    votes[["item", "label"]].head(1).to_csv("controls.csv", index=False)
    labelled = pd.read_csv(sample / "sentences.csv")
    labelled["document"] = labelled.index % 12
    labelled.to_excel("labelled.xlsx", sheet_name="one", index=False)
    Path("points.txt").write_text("Cleaner air\nShops will lose trade\n")
    return comments


def starts_with(rows, names):
    return list(rows)[: names.count(",") + 1] == names.split(",")


def check_map(result):
    assert isinstance(result, argsift.ArgumentMap)
    assert starts_with(result.sentences, SENTENCES) and starts_with(result.clusters, CLUSTERS)
    assert list(result.skipped) == ["source", "row", "reason"]
    assert set(result.sentences["stance"]) <= {"pro", "con", "none"}
    run = result.run
    assert run["kind"] == "argsift map" and run["argsift"] and isinstance(run["notes"], list)
    assert set(COUNTS.split(",")) <= set(run["counts"])
    assert set(SETTINGS.split(",")) <= set(run["settings"])
    models = {"folder", "fingerprint", "classification", "similarity", "max_tokens"}
    assert models <= set(run["models"])
    assert {"text", "flipped"} <= set(run["topics"][TOPIC])
    assert run["counts"]["sentences"] == len(result.sentences) > 0


def use_python(comments, model):
    table = {"text_column": "comment", "id_column": "id", "group_by": "respondent", "sheet": "one"}
    grouping = {"threshold": 0.3, "min_confidence": 0.5, "model": model, "progress": False}
    result = argsift.map_arguments(
        ["in.xlsx"], out="a", topic_column="question", unit="row", **table, **grouping
    )
    check_map(result)
    assert result.run["settings"]["threshold"] == 0.3
    assert result.run["settings"]["group_by"] == "respondent"
    result.save("b")
    listed = pd.DataFrame({"key_point": ["Cleaner air"], "stance": ["pro"]})
    result = argsift.map_arguments(comments, TOPIC, key_points=listed)
    assert result.run["settings"]["key_points"] == ["Cleaner air"]
    assert result.clusters["name"].iloc[0] == "Cleaner air"

    update = argsift.index_texts(
        "in.xlsx", "index", document_column="thread", unit="sentence", progress=False, **table
    )
    assert isinstance(update, argsift.IndexUpdate)
    assert (update.added, update.replaced, update.unchanged) == (["in.xlsx"], [], [])
    assert update.sentences and isinstance(update.notes, list) and "reason" in update.skipped
    found = argsift.search_arguments(
        "index", TOPIC, out="c", limit=10, key_points="points.txt", **grouping
    )
    check_map(found)
    assert {"searched", "matched", "naming", "taken", "cut_off"} <= set(found.run["search"])

    scored = argsift.score_similarity("pairs.xlsx", sheet="one", model=model, progress=False)
    assert scored["score"].between(-1, 1).all()
    pairs = argsift.sample_pairs("a", 3, seed=1, model=model)
    assert list(pairs) == ["item", "topic", "sentence_1", "sentence_2", "model_score"]

    voting = {"threshold": 0.9, "restarts": 1, "iterations": 5, "seed": 1, "sheet": "one"}
    votes = argsift.consolidate_votes(
        "votes.xlsx", method="mace-em", controls="controls.csv", **voting
    )
    assert isinstance(votes, argsift.Consolidation) and -1 <= votes.alpha <= 1
    assert list(votes.labels) == ["item", "label", "confidence"]
    assert list(votes.workers) == ["worker", "votes", "competence"]

    audit = argsift.audit_labels(
        "labelled.xlsx",
        out="audit",
        text_column="sentence",
        label_column="label",
        topic_column="topic",
        document_column="document",
        sheet="one",
        argument_labels=["pro", "con"],
        workspace=None,
        progress=False,
    )
    assert isinstance(audit, argsift.Audit) and audit.verdict and audit.summary and audit.run
    for name in ("findings", "scores", "cues", "duplicates", "transfer", "skipped"):
        assert isinstance(getattr(audit, name), pd.DataFrame)
    audit.save("audit")

    argsift.init_workspace("workspace", preset="sample", update=False)
    assert issubclass(argsift.InputError, ValueError) and argsift.__version__


def use_the_command(model):
    def run(words, *more):
        sys.argv = ["argsift", *words.split(), *more]
        try:
            command_line()
        except SystemExit as stop:
            assert not stop.code, words

    table = "--text-column comment --id-column id --group-by respondent --sheet one --quiet"
    grouping = "--threshold 0.3 --min-confidence 0.5 --key-points points.txt --model"
    run("--version")
    run(f"map in.xlsx --out a --topic-column question --unit row {table} {grouping}", model)
    run(f"map in.xlsx --out b {table} --topic", TOPIC)
    for name in ("sentences.csv", "clusters.csv", "skipped.csv", "report.html"):
        assert Path("b", name).stat().st_size
    assert starts_with(pd.read_parquet("b/sentences.parquet"), SENTENCES)
    assert starts_with(pd.read_parquet("b/texts.parquet"), "source,row,id,text")
    assert json.loads(Path("b/run.json").read_bytes())["settings"]["text_column"] == "comment"
    run(f"index in.xlsx --out index --document-column thread --unit sentence {table}")
    run(f"search index --out c --limit 10 --quiet {grouping}", model, TOPIC)
    run("similarity pairs.xlsx --out scored.csv --sheet one --quiet --model", model)
    run("pairs b --out drawn.csv --count 3 --seed 1 --model", model)
    run(
        "consolidate votes.xlsx --out labels.csv --method mace --threshold 0.9 --sheet one "
        "--controls controls.csv --workers workers.csv --restarts 1 --iterations 5 --seed 1"
    )
    run(
        "audit labelled.xlsx --out audit --text-column sentence --label-column label --quiet "
        "--topic-column topic --document-column document --sheet one --argument-label pro "
        "--argument-label con --workspace workspace"
    )
    run("init workspace --preset cpu --update")


def main(sample, model):
    use_python(write_inputs(Path(sample)), str(model))
    use_the_command(str(model))


if __name__ == "__main__":
    main(*sys.argv[1:])
