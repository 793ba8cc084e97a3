"""The study's stages from prepared corpora to the page, on the model-written sample."""

import re
import shutil
from contextlib import chdir
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from argsift.errors import InputError
from argsift_lab.evaluation.score_table import SCORE_COLUMNS, read_scores
from argsift_lab.reports.study_page import render_study
from argsift_lab.study.fine_tuning import fine_tuning
from argsift_lab.study.options import StudyRecipe
from argsift_lab.study.transfer import Transfer
from argsift_lab.study_analysis.comparability import compare_corpora
from argsift_lab.tables import SENTENCES, write_table
from stages import (
    study_baseline,
    study_draw,
    study_draw_pretraining,
    study_features,
    study_pretrain,
    study_score,
    study_train,
)
from stages.validation import load_params
from tests.tiny import SAMPLE, write_tiny_encoder
from tests.workspace import Workspace, sample_params_with

PREPARED, DATA, OUT = Path("data/prepared"), Path("data/study/s"), Path("results/study/s")
DRAWS, FEATURES = DATA / "draws.parquet", DATA / "features.parquet"
TABLES = ("scores", "differences")
MARKUP = "<b>tiny</b>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_encoder):
    """`pe` and `ce` are parts of the sample under the paper's names, and `taco` is missing."""
    folder = tmp_path_factory.mktemp("study")
    rows = pd.read_csv(SAMPLE / "consultations.csv", keep_default_na=False)
    rows["document"] = rows["topic"]
    parts = {"pe": rows[:400], "ce": rows[400:800], "taco": pd.DataFrame()}
    for name, part in (parts | {"mine": pd.read_csv(SAMPLE / "sentences.csv")}).items():
        write_table(folder / PREPARED / f"{name}.parquet", part, SENTENCES)
    made_up = pd.DataFrame(
        product(["PE", "CE", "AEC"], repeat=2), columns=["train_set", "test_set"]
    )
    made_up = made_up.assign(
        experiment="pairwise", seed=42, model="BERT", macro_f1=made_up.index / 10
    )
    made_up.to_csv(folder / "made_up.csv")

    train = {"model": tiny_encoder, "epochs": 1, "learning_rate": 1e-3}
    run = {"study": "s", "system": MARKUP, "train": train}
    both = {"seeds": [0], "protocols": ["pairwise", "leave_one_out"]}
    draw = {"seeds": [0, 1], "rows_a_label": 25, "split": "document"}
    study = {"corpora": list(parts), "draw": draw, "features": "basic", "published": "made_up.csv"}
    params = {
        "own_corpora": {"mine": {"studies": ["s"]}},
        "studies": {"s": study},
        "study_baselines": {
            model: {"study": "s", "model": model, "grid": both}
            for model in ("random", "decision_tree")
        },
        "study_runs": {
            "plain": run
            | {"published_as": "BERT", "grid": both | {"learning_rates": [1e-3, 1e-2]}},
            "masked": run | {"grid": {"seeds": [0], "manipulations": ["function_words"]}},
        },
        "contrastive_runs": {
            "drawn": run
            | {"grid": {"seeds": [0]}, "pretrain": train | {"corpora": ["ce"], "adapter_rank": 2}}
        },
        "report": {},
    }
    Workspace(folder).write(params)
    with chdir(folder):
        study_draw.main("s", PREPARED, DRAWS, DATA / "draws.json")
        study_features.main("s", DRAWS, FEATURES, DATA / "features.json")
        for name in params["study_baselines"]:
            study_baseline.main(name, DRAWS, FEATURES, OUT / f"predictions/{name}.parquet")
        for name in params["study_runs"]:
            study_train.main(f"study_runs.{name}", DRAWS, OUT / f"predictions/{name}.parquet")
        study_draw_pretraining.main("drawn", PREPARED, DRAWS, DATA / "drawn.parquet")
        study_pretrain.main("drawn", DATA / "drawn.parquet", OUT / "encoder")
        study_train.main(
            "contrastive_runs.drawn", DRAWS, OUT / "predictions/drawn.parquet", OUT / "encoder"
        )
        study_score.main("s", DATA, OUT)
    return folder


def test_every_run_is_scored_under_its_own_name(folder):
    scores = pd.read_csv(folder / OUT / "scores.csv")
    assert list(scores) == SCORE_COLUMNS
    cells = scores.query("metric == 'macro_f1'").set_index(["name", "protocol"])["folds"]
    assert cells["plain"].to_dict() == {"in_corpus": 3, "pairwise": 6, "leave_one_out": 3}
    assert cells["masked"].to_dict() == {
        "in_corpus_function_words": 3,
        "pairwise_function_words": 6,
    }
    assert cells["drawn"].to_dict() == {"in_corpus": 2, "pairwise": 4}
    assert set(scores.query("name == 'drawn'")["system"]) == {
        f"{MARKUP} + contrastive pre-training, split by document"
    }
    assert "decision tree on 5 features, split by document" in set(scores["system"])
    assert set(scores.query("metric != 'macro_f1'")["name"]) == {"plain", "decision_tree"}


def test_only_the_corpora_that_both_have_are_set_beside_the_published_cells(folder):
    table = pd.read_csv(folder / OUT / "agreement.csv").set_index("protocol")
    assert table["cells"].to_dict() == {"in_corpus": 2, "pairwise": 2, "whole_matrix": 4}
    cells = pd.read_csv(folder / OUT / "cells.csv").query("name == 'plain'")
    assert table.loc["in_corpus", "published"] == pytest.approx((0 + 0.4) / 2)
    diagonal = cells.query("source == target != 'mine'")["macro_f1"].mean()
    assert table.loc["in_corpus", "macro_f1"] == pytest.approx(diagonal, abs=1e-4)


def test_the_page_shows_text_as_text_and_says_what_is_left_out(folder, browser):
    page = browser.new_page(viewport={"width": 400, "height": 800})
    page.goto((folder / OUT / "report.html").as_uri())
    text = page.inner_text("main")
    for wanted in (MARKUP, "taco is missing", "mine names no documents", "Only 5 of", "Published"):
        assert wanted in text
    assert page.locator("b").count() == 0
    assert not re.search(r"\b(nan|None|Not run)\b", text)
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_the_published_file_may_be_absent_but_not_damaged(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "copy"))
    params, file = Workspace(folder).params, tmp_path / "cells.csv"
    params["studies"]["s"]["published"] = str(file)
    Workspace(Path()).write(params)
    study_score.main("s", DATA, tmp_path / "out")
    assert f"not found at {file}" in (tmp_path / "out/report.html").read_text("utf-8")
    file.write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="must be a CSV file with the columns"):
        study_score.main("s", DATA, tmp_path / "out")


@pytest.mark.parametrize("manipulation", ["plain", "no_markers"])
@pytest.mark.parametrize("protocol", ["pairwise", "leave_one_out"])
def test_the_page_needs_no_run_in_particular(folder, protocol, manipulation):
    cells = pd.read_csv(folder / OUT / "cells.csv").query("name == 'plain'")
    cells = cells[(cells["protocol"] == "leave_one_out") == (protocol == "leave_one_out")]
    cells = cells.assign(manipulation=manipulation, published=0.5)
    features = pd.read_parquet(folder / FEATURES).set_index("sentence")
    alike = compare_corpora(pd.read_parquet(folder / DRAWS), features)
    scores, differences = (read_scores(folder / OUT / f"{name}.csv") for name in TABLES)
    page = render_study("s", cells, alike.means, alike, [], scores.head(0), differences, None)
    assert "Not run." in page
    assert f"{cells.query('protocol == @protocol')['macro_f1'].mean():.3f}" in page


def test_a_killed_job_resumes_with_the_same_predictions(folder, monkeypatch):
    monkeypatch.chdir(folder)
    predict, trained = Transfer.predict, []

    def dies_once(transfer, task):
        trained.append(task["corpus"])
        if len(trained) == 3:
            raise KeyboardInterrupt
        return predict(transfer, task)

    monkeypatch.setattr(Transfer, "predict", dies_once)
    with pytest.raises(KeyboardInterrupt):
        study_train.main("study_runs.masked", DRAWS, Path("again.parquet"))
    study_train.main("study_runs.masked", DRAWS, Path("again.parquet"))
    assert trained == ["pe", "ce", "mine", "mine"]
    assert Path("again.parquet").read_bytes() == (OUT / "predictions/masked.parquet").read_bytes()


@pytest.mark.parametrize("hypothesis", [None, "It argues."])
def test_an_encoder_learns_from_the_first_rows_of_each_source(tmp_path, hypothesis):
    nli_head = ["entailment", "contradiction", "neutral"] if hypothesis else None
    model = str(write_tiny_encoder(tmp_path, nli_head))
    recipe = StudyRecipe(model=model, hypothesis=hypothesis, max_rows_a_source=2, epochs=30)
    first = [("a", "people", True), ("a", "day", False), ("b", "work", True), ("b", "the", False)]
    beyond_the_cap = [(corpus, text, not argument) for corpus, text, argument in first] * 3
    rows = pd.DataFrame(first + beyond_the_cap, columns=["corpus", "sentence", "argument"])
    chances = fine_tuning(recipe)(rows, ["people", "day", "work", "the"], 1e-2, 0)
    assert chances.round().tolist() == [1, 0, 1, 0]


TWIN = {"study": "mini", "system": "mini_minilm", "grid": {"seeds": [0]}, "train": {"model": "m"}}
EVERY_CORPUS = {"model": "m", "corpora": ["sample_sentences", "sample_consultations"]}


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("studies.mini.corpora", ["sample_votes"], "holds votes, not sentences"),
        ("studies.mini.corpora", [], "needs two corpora"),
        ("studies.mini.draw.seeds", [1, 1], "has an entry twice"),
        ("studies.mini.draw.extra", ["sample_sentences"], "one of the study's own corpora"),
        ("studies.idle", {"corpora": [], "draw": {}}, "no run or baseline names this study"),
        ("own_corpora.sample_sentences.studies", ["maxi"], "'maxi' is not one of the studies"),
        ("study_runs.mini_minilm.grid.seeds", [7], "7 is not among its study's seeds"),
        ("study_runs.twin", TWIN, "repeats a run of study_runs.mini_minilm"),
        ("study_runs.mini_tree", TWIN, "used in two sections"),
        ("contrastive_runs.x", TWIN | {"pretrain": EVERY_CORPUS}, "no corpus is left as a target"),
        ("contrastive_runs.x", TWIN | {"pretrain": EVERY_CORPUS | {"model": "n"}}, "same model"),
    ],
)
def test_a_mistake_in_params_names_itself(tmp_path, monkeypatch, key, value, message):
    Workspace(tmp_path).write(sample_params_with(key, value))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=re.escape(message)):
        load_params()
