import json
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from argsift import InputError
from argsift.storage.files import write_json
from argsift_lab.evaluation.score_table import SCORE_COLUMNS, read_scores, write_scores
from argsift_lab.workspace import PRESETS
from docs import record_scores, study_cells
from docs.provenance import Lineage, cost
from docs.record_scores import PROVENANCE, ROOT, current_commit, merged, stale

RECORDED = read_scores(ROOT / "docs/scores.csv")
GRAPH = """
stages:
  check:
    cmd: check
    deps: [src]
    outs: [results/inputs]
  prepare:
    cmd: prepare
    deps: [src/reader.py, results/inputs]
    outs: [data/prepared/pairs.parquet]
  train:
    foreach: ${systems}
    do:
      cmd: train ${key}
      deps: [data/prepared/pairs.parquet, "results/inputs/systems.${key}.json"]
      params: ["systems.${key}"]
      outs: ["results/predictions/${key}.parquet"]
"""


def test_every_recorded_row_names_its_commit_and_preset():
    assert list(RECORDED)[-len(PROVENANCE) :] == PROVENANCE
    assert RECORDED["commit"].str.fullmatch("[0-9a-f]{7,}(-dirty)?").all()
    assert set(RECORDED["rebuilt"]) <= {"yes", "no"}


def test_an_entrys_rows_are_replaced_in_place_and_no_other_is_touched():
    is_own = RECORDED["name"] == "afs_tfidf"
    new = RECORDED[is_own].head(1).assign(value=0.5, commit="abcdef0")
    rows = merged(RECORDED, pd.concat([new.assign(name="added", system="added"), new]))
    others = rows[~rows["name"].isin(["afs_tfidf", "added"])].reset_index(drop=True)
    pd.testing.assert_frame_equal(others, RECORDED[~is_own].reset_index(drop=True))
    assert rows.index[rows["name"] == "afs_tfidf"].tolist() == [is_own.idxmax()]
    assert rows.loc[is_own.idxmax(), "value"] == 0.5
    assert rows["name"].iloc[-1] == "added"


def test_rows_that_would_be_lost_or_ambiguous_are_refused():
    row = RECORDED.head(1)
    with pytest.raises(InputError, match="two shares rows"):
        merged(row.assign(name="one two"), row.assign(name="one"))
    with pytest.raises(InputError, match="same `system`"):
        merged(row, row.assign(name="other"))


def test_only_entries_whose_code_or_parameters_changed_are_stale(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    write("dvc.yaml", GRAPH)
    params = "systems: {a: {kind: a, rate: 1}, b: {kind: b}, c: {kind: c}}"
    write("params.yaml", params)
    for name in ("reader", "report", *(f"argsift_lab/systems/{kind}/system" for kind in "abc")):
        write(f"src/{name}.py", "")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Start"]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True, capture_output=True)
    scores = pd.DataFrame({"name": ["a", "b", "c", "gone"], "corpus": "pairs", "metric": "m"})
    scores = scores.assign(preset="sample", commit=current_commit(tmp_path))

    write("params.yaml", params.replace("rate: 1", "rate: 2"))
    write("src/argsift_lab/systems/b/system.py", "edited")
    write("src/report.py", "edited")
    assert stale(tmp_path, scores) == {
        "a": ["systems.a"],
        "b": ["src/argsift_lab/systems/b/system.py"],
        "gone": ["it is no longer in params.yaml"],
    }
    assert current_commit(tmp_path).endswith("-dirty")
    write("src/reader.py", "edited")
    assert stale(tmp_path, scores)["c"] == ["src/reader.py"]


def test_a_cost_is_known_only_if_every_stage_has_one(tmp_path):
    (tmp_path / "logs/costs").mkdir(parents=True)
    for stage, precision, device in (("a", "fp32", "cuda"), ("b", "bf16", "cpu")):
        record = {"cpu_seconds": 45, "precision": precision, "device": device}
        (tmp_path / f"logs/costs/{stage}.json").write_text(json.dumps(record))
    assert cost(tmp_path, {"a", "b"}) == {
        "core_minutes": "1.5",
        "precision": "bf16",
        "device": "cuda",
    }
    assert cost(tmp_path, {"a", "c"}) == {"core_minutes": "", "precision": "", "device": ""}


def test_the_first_seeds_of_an_entry_are_run_scored_and_costed_alone(tmp_path, monkeypatch):
    seeds = Lineage(
        outputs=[f"results/predictions/mine.{seed}.parquet" for seed in (0, 1, 10)],
        costly_stages={"embed_tokens@mine", *(f"train_lstm@mine-{seed}" for seed in (0, 1, 10))},
    )
    calls = []

    def call(workspace, module, *arguments):
        calls.append(arguments)
        if module == "stages.score_entries":
            write_scores(Path(arguments[0]), RECORDED[SCORE_COLUMNS].head(1).assign(name="mine"))

    monkeypatch.setattr(record_scores, "lineages", lambda *_: {"mine": seeds})
    monkeypatch.setattr(record_scores, "init_workspace", lambda *_, **__: None)
    monkeypatch.setattr(record_scores, "_python", call)
    for stage in seeds.costly_stages:
        record = {"cpu_seconds": 60, "precision": "fp32", "device": "cpu"}
        write_json(tmp_path / f"runs/paper/logs/costs/{stage}.json", record)
    write_json(tmp_path / PRESETS["paper"], {"seeds": [0, 1, 10]})
    scores = record_scores.run(tmp_path, ["mine"], "paper", "1", seeds=2)
    assert list(calls[0][3:]) == seeds.outputs[:2]
    assert calls[1][1:] == ("mine", "--seed=0", "--seed=1")
    assert list(scores["core_minutes"]) == ["3.0"]
    for count in (0, 4):
        with pytest.raises(InputError, match="from 1 to the 3"):
            record_scores.run(tmp_path, ["mine"], "paper", "1", seeds=count)


def test_an_entrys_cells_are_replaced_by_its_predictions_and_no_others(tmp_path):
    file, folder = tmp_path / "cells.csv", tmp_path / "results/study/own/predictions"
    cell = ["plain", 1, "pairwise", "news", "essays"]
    old = [[name, *cell, 0.5] for name in ("mine", "other")]
    write_scores(file, pd.DataFrame(old, columns=study_cells.COLUMNS))
    predictions = pd.DataFrame({"argument": [True, False], "p_argument": [0.9, 0.1]}).assign(
        protocol="pairwise", manipulation="plain", seed=1, corpus="news", setting=1.0
    )
    folder.mkdir(parents=True)
    for name in ("mine", "other"):
        predictions.assign(target="essays", role="test").to_parquet(folder / f"{name}.parquet")

    study_cells.replace_cells(["mine"], tmp_path, file)
    assert pd.read_csv(file).to_numpy().tolist() == [["mine", *cell, 1.0], old[1]]
    study_cells.replace_cells(["mine"], None, file)
    assert pd.read_csv(file).to_numpy().tolist() == [old[1]]


def test_the_recorded_cells_give_the_recorded_means():
    cells = pd.read_csv(study_cells.FILE).query("manipulation == 'plain'")
    means = cells.groupby(["name", "protocol"])["macro_f1"].mean()
    rows = RECORDED.assign(name=RECORDED["name"].str.split()).explode("name")
    recorded = rows[rows["metric"] == "macro_f1"].set_index(["name", "protocol"])["value"]
    assert len(means) >= 4
    assert list(means) == pytest.approx(list(recorded.loc[means.index]), abs=1e-4)
