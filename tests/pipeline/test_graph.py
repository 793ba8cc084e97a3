"""dvc.yaml and the presets, checked without running them."""

import re
import sys

import pytest

import argsift
from argsift.errors import InputError
from stages.validation import load_params, validated
from tests.tiny import ROOT
from tests.workspace import FOLDS, PAIRS, RUNNERS, TFIDF, Workspace, sample_params_with

UNTRAINED = TFIDF | {"corpus": "sample_voted_pairs"}


@pytest.mark.parametrize(
    ("preset", "job"), [("cpu", "ukp_deberta__0"), ("paper", "ukp_bert_large__9")]
)
def test_a_preset_gives_a_graph_and_names_the_corpus_to_place_by_hand(tmp_path, preset, job):
    argsift.init_workspace(tmp_path, preset=preset)
    output = Workspace(tmp_path).call("snakemake", "-n")
    assert f"train_system__{job}" in output
    assert output.index("ukp_sentential must be placed by hand") < output.index("Job stats")


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("tune.stepp", 0.1, "tune.stepp: unknown key"),
        ("tune.lowest", 0.99, "tune: `lowest` is above"),
        ("seeds", [1, 1], "seeds: has an entry twice"),
        ("format", 3, "format: Input should be 2"),
        ("format", 1, "`argsift init . --update` rewrites it"),
        ("corpora", ["aspect"], "'aspect' is not one of ukp_sentential"),
        ("systems.minilm_classifier.train.epochs", -1, "train.epochs: Input should be greater"),
        ("systems.minilm_classifier.train.epochs", 0, "`epochs` can be 0 only with `layers`"),
        ("systems.minilm_classifier.train.hypothesis", "x", "must contain {topic}"),
        ("systems.minilm_classifier.corpus", "sample_votes", "holds votes, not sentences"),
        ("systems.tfidf.corpus", "nope", "systems.tfidf.corpus: 'nope' is not one of"),
        ("systems.a b; rm", TFIDF, "a b; rm"),
        ("systems.biclstm", UNTRAINED, "used in two sections"),
        ("own_corpora.sample_sentences.labels", {"x": 0.5}, "labels must map to pro, con"),
        ("own_corpora.sample_sentences.columns", {"txt": "x"}, "'txt' is not one of topic"),
        ("exports.toy.similarity.architecture", "cross_encoder", "bi_encoder"),
        ("systems", {"mine": UNTRAINED | {"kind": "nope"}}, "systems.mine.kind: 'nope' is not"),
        ("systems", {"mine": UNTRAINED | {"train": {}}}, "systems.mine.train.model: missing"),
        ("systems", {"mine": UNTRAINED | {"corpus": "sample_sentences"}}, "not pairs"),
    ],
)
def test_a_mistake_in_params_names_itself(tmp_path, monkeypatch, key, value, message):
    Workspace(tmp_path).write(sample_params_with(key, value))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=re.escape(message)):
        load_params()


def test_checking_the_sample_loads_no_pytorch():
    script = "import sys, stages.check as c; c.load_params(); print('torch' in sys.modules)"
    assert Workspace(ROOT).call(sys.executable, "-c", script) == "False\n"


def test_runs_may_not_repeat_a_seed():
    params = sample_params_with("systems.minilm_classifier.train.runs", 2)
    validated(params | {"seeds": [0, 1]})
    with pytest.raises(ValueError, match=r"runs: the seeds \[0, 1000, 1000, 2000\] repeat"):
        validated(params | {"seeds": [0, 1000]})


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_mistake_stops_either_runner_before_any_work(tmp_path, runner):
    mistyped = TFIDF | {"split": FOLDS | {"flods": 3}}
    space = Workspace.create(tmp_path, own_corpora={"pairs": PAIRS}, systems={"tfidf": mistyped})
    output = space.call(*RUNNERS[runner], succeeds=False)
    assert "systems.tfidf.split.flods: unknown key" in output
    assert "Traceback" not in output
    assert not (tmp_path / "data/prepared").exists()


def test_snakemake_judges_every_dep_as_dvc_does(tmp_path, monkeypatch):
    from dvc.repo import Repo

    from workflow.graph import _judge_of_deps

    space = Workspace.create(tmp_path, own_corpora={"pairs": PAIRS}, systems={"tfidf": TFIDF})
    monkeypatch.chdir(tmp_path)
    with Repo() as repo:
        deps = [dep for stage in repo.index.stages for dep in stage.deps if dep.exists]

        def verdicts():
            ours = list(map(_judge_of_deps(), deps))
            assert ours == [bool(dep.status()) for dep in deps]
            return set(ours)

        assert verdicts() == {True}
        for dep in deps:
            dep.save()
        assert verdicts() == {False}
        space.edit(systems={"tfidf": TFIDF | {"split": FOLDS | {"folds": 3}}})
        space.add("src/argsift/stances.py", "# edited")
        space.add("data/sample/pairs.csv", "\n")
        next(dep for dep in deps if dep.def_path == "data/sample/pairs.csv").save()
        assert verdicts() == {True, False}
