"""The study's parts, on made-up sentences and scores."""

from importlib.util import find_spec
from itertools import product

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import f1_score

from argsift.errors import InputError
from argsift_lab.extras import TAGGER
from argsift_lab.reports.study_tables import means
from argsift_lab.study import features
from argsift_lab.study.cleaning import clean
from argsift_lab.study.contrastive import contrastive_loss
from argsift_lab.study.draws import cleaned_pool, draw, extra_rows, pretraining_rows
from argsift_lab.study.manipulations import MANIPULATIONS, STOP_WORDS
from argsift_lab.study.options import ContrastiveRecipe, Draw, Grid
from argsift_lab.study.transfer import Transfer
from argsift_lab.study_analysis.cells import ON_SOURCE, ON_TARGET, score_cells, score_rows
from argsift_lab.study_analysis.comparability import compare_corpora
from argsift_lab.study_analysis.published import (
    PAPER_MEANS,
    agreement,
    beside_published,
    read_published,
)
from argsift_lab.study_analysis.statistics import (
    manipulation_tests,
    repeated_measures_anova,
    shares_of_best,
    system_tests,
)

needs_extra = pytest.mark.skipif(not find_spec("spacy"), reason="needs the `study` extra")


def corpus(name, size=60, documents=10):
    rows = [
        (f"{name} {label} {number}.", label, f"d{number % documents}")
        for number in range(size)
        for label in ("pro", "con", "none")
    ]
    return pd.DataFrame(rows, columns=["sentence", "label", "document"])


def drawn(name, rows=None, seed=0, **options):
    pool = cleaned_pool(corpus(name) if rows is None else rows, only_punctuated=True)
    return draw(name, pool, Draw(**{"rows_a_label": 20} | options), seed)


@pytest.fixture(scope="module")
def draws():
    return pd.concat([drawn(name) for name in "abc"], ignore_index=True)


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("It’s the cafÃ©'s fault &amp; mine.", "it is the café 's fault & mine ."),
        ("We can't, won't and DON'T!", "we can not , will not and do not !"),
        ("They ca n't say we 're wrong .", "they can not say we are wrong ."),
        ("See https://example.org/a?b=1, a.b@example.org [12].", "see [ref] , [ref] [ref] ."),
        ("Up 1,200.5% [REF]...", "up 1,200.5 % [ref] ..."),
        ("Nice 👍️!", "nice thumbs up sign !"),
    ],
)
def test_cleaning(raw, cleaned):
    assert clean(raw) == cleaned


@pytest.mark.parametrize(
    ("kind", "left"),
    [
        ("content_words", "result cars stop kill people sober"),
        ("no_markers", ", cars must stop they kill people who are sober ."),
        ("function_words", "as a _ , _ must _ because they _ _ who are _ ."),
    ],
)
def test_manipulations(kind, left):
    sentence = "as a result , cars must stop because they kill people who are sober ."
    assert MANIPULATIONS[kind](sentence) == left


@needs_extra
def test_the_stop_words_are_spacys():
    from spacy.lang.en import stop_words

    assert stop_words.STOP_WORDS == STOP_WORDS


def test_each_dropped_sentence_is_counted():
    rows = pd.DataFrame(
        {
            "sentence": ["Yes.", "yes .", "A heading", "?", "Both.", "Both.", "No."],
            "label": ["pro", "con", "none", "none", "pro", "none", "none"],
        }
    )
    pool = cleaned_pool(rows, only_punctuated=True)
    assert pool.dropped == {"fragments": 2, "repeats": 1, "conflicts": 2}
    assert pool.rows[["row", "argument"]].to_numpy().tolist() == [[0, True], [6, False]]
    assert cleaned_pool(rows, only_punctuated=False).dropped["fragments"] == 1


@pytest.mark.parametrize(("size", "parts"), [(900, [510, 170, 170]), (680, [408, 136, 136])])
def test_a_draw_is_balanced_and_follows_its_seed(size, parts):
    rows = drawn("a", corpus("a", size), rows_a_label=850)
    counts = pd.crosstab(rows["argument"], rows["role"])[["train", "dev", "test"]]
    assert counts.to_numpy().tolist() == [parts, parts]
    assert rows["sentence"].is_unique
    assert rows.equals(drawn("a", corpus("a", size), rows_a_label=850))
    assert set(rows["row"]) != set(drawn("a", corpus("a", size), 1, rows_a_label=850)["row"])


@given(documents=st.integers(3, 40), seed=st.integers(0, 99))
def test_no_document_is_in_two_parts(documents, seed):
    rows = drawn("a", corpus("a", documents=documents), seed, split="document")
    assert rows.groupby("document")["role"].nunique().max() == 1
    assert rows.groupby("role")["argument"].mean().tolist() == [0.5] * 3


def test_a_corpus_that_is_too_small_says_why():
    with pytest.raises(InputError, match="a is too small.*in 2 documents"):
        drawn("a", corpus("a", documents=2), split="document")
    with pytest.raises(InputError, match="0 arguments.*180 fragments"):
        drawn("a", corpus("a").assign(sentence="no full stop"))


def test_pretraining_sees_no_scored_sentence(draws):
    rows = pretraining_rows({"a": corpus("a")}, draws, ContrastiveRecipe(model="m", corpora=["a"]))
    assert len(rows) == 2 * (60 - 8)
    assert not rows["sentence"].isin(draws.query("role != 'train'")["sentence"]).any()


@pytest.mark.parametrize("protocol", ["pairwise", "leave_one_out"])
def test_extra_rows_train_every_model_and_are_never_scored(draws, protocol):
    # `x` repeats the sentences of `a`, the scored ones among them.
    extra = extra_rows({"x": corpus("a")}, draws, Draw(rows_a_label=50), 0)
    scored = set(draws.query("role != 'train'")["sentence"])

    def learner(train, sentences, setting, seed):
        assert train.query("corpus == 'x'")["argument"].value_counts().tolist() == [30, 30]
        assert scored.isdisjoint(train["sentence"])
        return np.zeros(len(sentences))

    grid = Grid(seeds=[0], protocols=[protocol])
    transfer = Transfer(pd.concat([draws, extra], ignore_index=True), grid, [1], learner)
    predicted = pd.concat(map(transfer.predict, transfer.tasks().to_dict("records")))
    assert set(predicted["corpus"]) == set(predicted["target"]) == set("abc")


def test_the_contrastive_loss_wants_classes_tight_and_apart():
    classes = torch.tensor([True, True, False])
    assert contrastive_loss(torch.eye(2)[[0, 0, 1]], classes, 0.5) == 0
    assert contrastive_loss(torch.eye(2)[[0, 1, 1]], classes, 0.5) == pytest.approx(1.25 / 3)


@pytest.mark.parametrize("protocol", ["pairwise", "leave_one_out"])
def test_a_model_learns_from_its_sources_and_never_targets_what_it_was_pretrained_on(
    draws, protocol
):
    seen = []

    def learner(train, sentences, setting, seed):
        seen.append(train)
        assert not any(text.endswith(".") for text in [*train["sentence"], *sentences])
        return np.zeros(len(sentences))

    grid = Grid(seeds=[0], protocols=[protocol], manipulations=["content_words"])
    transfer, targets = Transfer(draws, grid, [1, 2], learner, pretrained_on=["c"]), set()
    for task in transfer.tasks().to_dict("records"):
        targets |= set(transfer.predict(task).query("role == 'test'")["target"])
        own = {task["corpus"]}
        assert set(seen[-1]["corpus"]) == (own if protocol == "pairwise" else set("abc") - own)
        assert set(seen[-1]["role"]) == {"train"}
    assert targets == {"a", "b"}


def predictions(draws, learner, settings):
    grid = Grid(seeds=[0], protocols=["pairwise", "leave_one_out"])
    transfer = Transfer(draws, grid, settings, learner)
    return pd.concat(map(transfer.predict, transfer.tasks().to_dict("records")), ignore_index=True)


def test_cells_are_scikit_learns_macro_f1(draws):
    random = np.random.default_rng(0)
    rows = predictions(draws, lambda _, texts, *rest: random.random(len(texts)), [1])
    assert set(rows["role"]) == {"test"}
    cells = score_cells(rows).query("protocol != 'leave_one_out'").set_index(["source", "target"])
    for cell, part in rows.query("protocol == 'pairwise'").groupby(["corpus", "target"]):
        wanted = f1_score(part["argument"], part["p_argument"] > 0.5, average="macro")
        assert cells.loc[cell, ON_SOURCE] == pytest.approx(wanted)


def test_a_setting_is_chosen_on_either_dev_split_and_never_on_test(draws):
    def learner(train, sentences, setting, seed):
        """Setting 1 is right on its sources alone, 2 on the others, and 3 on every test row."""
        rows = draws.set_index("sentence").loc[sentences]
        at_home = rows["corpus"].isin(train["corpus"])
        right = {1: at_home, 2: ~at_home, 3: rows["role"] == "test"}[setting]
        return (rows["argument"] == right).to_numpy(float)

    cells = score_cells(predictions(draws, learner, [1, 2, 3]))
    assert set(cells["setting"]) == {1}
    assert set(cells["setting_on_target"]) == {1, 2}
    table = score_rows(cells.assign(system="s", name="n")).set_index(["metric", "protocol"])
    assert table.loc[ON_SOURCE, "value"].to_dict() == {
        "in_corpus": 1,
        "pairwise": 0,
        "leave_one_out": 0,
    }
    assert set(table.loc[ON_TARGET, "value"]) == {1}
    assert table.loc[(ON_SOURCE, "pairwise"), "folds"] == 6


@pytest.mark.parametrize("sources", [1, 4])
def test_sources_that_err_alike_do_not_narrow_the_interval(sources):
    gold = np.arange(400) % 2 == 0
    rows = pd.DataFrame({"argument": gold, "p_argument": gold ^ (np.arange(400) < 100)})
    rows = rows.assign(protocol="pairwise", manipulation="plain", seed=0, setting=1, role="test")
    rows = pd.concat(rows.assign(target="t", corpus=str(source)) for source in range(sources))
    (score,) = score_rows(score_cells(rows).assign(system="s", name="n")).itertuples()
    half = 1.96 * (0.75 * 0.25 / 400) ** 0.5
    assert (score.low, score.value, score.high) == pytest.approx(
        (0.75 - half, 0.75, 0.75 + half), abs=0.006
    )


def test_the_page_says_when_leave_one_out_had_fewer_seeds():
    cells = pd.DataFrame({"protocol": ["pairwise", "pairwise", "leave_one_out"], "seed": [1, 2, 1]})
    cells = cells.assign(system="s", manipulation="plain", target="t", macro_f1=0.5, tuned=False)
    assert means(cells)["seeds"][0] == "2; leave one out: 1"
    assert means(cells[:2])["seeds"][0] == "2"


def test_basic_features_and_the_overlap_of_corpora():
    rows = pd.DataFrame(
        {"corpus": ["a", "b"], "sentence": ["the cat saw the dog .", "a cat and the hen !"]}
    )
    table, notices = features.surface_features(list(rows["sentence"]), full=False)
    assert table.iloc[0].tolist() == pytest.approx([5, 0.4, 0.8, 117.16, 0.8277], abs=1e-4)
    assert "Only 5" in notices[0]
    overlaps = compare_corpora(rows, table.set_index(rows["sentence"])).overlaps
    assert [table.loc["a", "b"] for table in overlaps.values()] == [2 / 7, 1 / 3, 1 / 4]


@pytest.mark.parametrize(
    ("absent", "step"), [("textblob", 'pip install ".[study]"'), (TAGGER, "spacy download")]
)
def test_the_full_features_are_refused_if_any_would_be_missing(monkeypatch, absent, step):
    monkeypatch.setattr("argsift_lab.extras.find_spec", lambda name: name != absent)
    with pytest.raises(InputError) as refusal:
        features.surface_features(["good ."], full=True)
    _, command, way_out = str(refusal.value).splitlines()
    assert step in command and "features: basic" in way_out


@pytest.mark.skipif(not find_spec(TAGGER), reason=f"needs {TAGGER}")
def test_with_the_tagger_there_are_24_features():
    texts = ["the old cars pollute the air .", "a good plan .", "a bad plan ."]
    table, notices = features.surface_features(texts, full=True)
    assert (table.shape, notices) == ((3, 24), [])
    assert table.loc[0, ["DET", "ADJ", "PUNCT"]].tolist() == [2, 1, 1]
    assert np.sign(table["polarity"][1:]).tolist() == [1, -1]


def made_up_cells(systems, seeds):
    rows = pd.DataFrame(
        product(systems, seeds, "abcd", "efg"), columns=["system", "seed", "source", "target"]
    )
    scores = np.random.default_rng(0).random(len(rows))
    return rows.assign(protocol="pairwise", manipulation="plain", macro_f1=scores)


def test_two_systems_give_scipys_t_and_its_square_as_f():
    cells = made_up_cells("xy", [0, 1])
    wide = cells.pivot_table(index=["source", "target"], columns="system", values=ON_SOURCE)
    wanted = stats.ttest_rel(wide["x"], wide["y"])
    assert system_tests(cells).loc[0, ["t", "p"]].tolist() == pytest.approx(list(wanted))
    anova = repeated_measures_anova(cells).loc[0, ["F", "p"]]
    assert anova.tolist() == pytest.approx([wanted.statistic**2, wanted.pvalue])


def test_the_corrections():
    cells = made_up_cells("xyz", [0])
    wide = cells.pivot_table(index=["source", "target"], columns="system", values=ON_SOURCE)
    spread = np.linalg.eigvalsh(wide.sub(wide.mean(axis=1), axis=0).cov())
    epsilon = spread.sum() ** 2 / (2 * np.square(spread).sum())
    (anova,) = repeated_measures_anova(cells).to_dict("records")
    assert anova["epsilon"] == pytest.approx(epsilon)
    assert anova["p"] == pytest.approx(stats.f.sf(anova["F"], 2 * epsilon, 22 * epsilon))
    cells.loc[cells["system"] == "x", ON_SOURCE] += 0.5
    alone = stats.ttest_rel(wide["x"] + 0.5, wide["y"]).pvalue
    assert system_tests(cells).loc[0, "p"] == pytest.approx(3 * alone)


@pytest.fixture(scope="module")
def published(mirror):
    file = mirror.parent / "reference/feger2025_scores.csv"
    if not file.is_file():
        pytest.skip("needs the paper's cells in reference/, beside ARGSIFT_MIRROR")
    return read_published(file).query("system in @PAPER_MEANS.index")


def test_the_published_cells_give_the_papers_f_and_t(published):
    matrix = published.query("protocol != 'leave_one_out'")
    anova = repeated_measures_anova(matrix.query("manipulation == 'plain'")).round(2)
    assert anova.loc[0, ["effect", "F", "df", "df_error"]].tolist() == ["system", 69.47, 3, 864]
    tests = manipulation_tests(matrix.query("seed == 42")).set_index("system")
    wanted = {"WRAP": -8.91, "BERT": -3.88, "DistilBERT": -2.35, "RoBERTa": 0.14}
    assert tests["t"].round(2).to_dict() == wanted
    assert set(tests["df"]) == {288}


def test_the_published_cells_give_the_papers_shares_of_best_results(published):
    shares = shares_of_best(published.query("protocol != 'leave_one_out' and seed == 42"))
    found = shares.set_index("system")["share of best"].round(2).to_dict()
    assert found == {"WRAP": 0.46, "BERT": 0.2, "RoBERTa": 0.17, "DistilBERT": 0.17}


def test_the_published_cells_give_the_papers_means_under_our_names(published):
    cells = published.query("seed == 42 and manipulation == 'plain'")
    cells = cells.replace({"ukp": "ukp_sentential", "aec": "gaic_aec"})
    cells = cells.assign(published_as=cells["system"], **{ON_TARGET: cells[ON_SOURCE]})
    table = agreement(beside_published(cells, published)).set_index(["system", "protocol"])
    theirs = table["published"].unstack().loc[PAPER_MEANS.index, PAPER_MEANS.columns]
    assert theirs.round(3).to_numpy().tolist() == PAPER_MEANS.to_numpy().tolist()
    assert table.loc[("WRAP", "whole_matrix"), ["cells", "r"]].tolist() == pytest.approx([289, 1])
