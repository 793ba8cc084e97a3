"""`argsift audit`, on made-up sentences with a planted flaw each, and on three real corpora."""

import json
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from sklearn.metrics import f1_score

from argsift import InputError, audit_labels
from argsift.audit.model import Score, group_folds, score
from argsift.audit.verdict import judge_blind_views
from argsift.audit.views import tokenise
from argsift.cli import main
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.readers import READERS
from tests.tiny import SAMPLE

NOUNS = [f"thing{number}" for number in range(30)]
MARKUP = "<img src=x onerror=alert(1)>"


def made_up(size=200, labels=("argument", "none"), seed=0):
    """The label shows in the order of two words late in the sentence, which is no shortcut."""
    draw, rows = random.Random(seed), []
    for number in range(size):
        kind = number % len(labels)
        start = " ".join(draw.choices(NOUNS, k=draw.randint(2, 5)))
        middle = ["must not be", "not must be", "be not must"][kind]
        text = f"{start} {middle} the {' '.join(draw.choices(NOUNS, k=2))}."
        rows.append((text, labels[kind], f"topic{draw.randrange(6)}", f"doc{draw.randrange(20)}"))
    return pd.DataFrame(rows, columns=["text", "label", "topic", "document"])


def plain(**options):
    return made_up(**options)[["text", "label"]]


def raised(audit):
    found = audit.findings[audit.findings["level"].isin(["alarm", "warning"])]
    return dict(zip(found["check"], found["level"], strict=True))


def scores(audit):
    return audit.scores.set_index("test")["macro_f1"]


def test_a_sound_set_of_three_labels_is_clear():
    audit = audit_labels(made_up(labels=["red", "green", "blue"]))
    assert (audit.verdict, audit.run["chance"], len(audit.cues)) == ("clear", 0.333, 0)
    assert scores(audit)[["by_topic", "by_document", "function_words"]].min() > 0.9
    assert scores(audit)[["content_words", "opening", "length", "topic_name"]].max() < 0.5
    assert "--argument-label" in audit.findings.set_index("check")["evidence"]["transfer"]


@pytest.mark.parametrize(
    ("before", "after", "checks"),
    [
        ("So ", "", {"opening": "alarm", "giveaways": "warning"}),
        ("", " and so on" * 5, {"length": "alarm", "giveaways": "warning"}),
    ],
)
def test_a_planted_shortcut_raises_its_own_alarm(before, after, checks):
    rows = plain()
    rows.loc[rows["label"] == "argument", "text"] = before + rows["text"] + after
    audit = audit_labels(rows)
    assert (audit.verdict, raised(audit)) == ("shortcut", checks)
    assert [100, 1.0, 0.0] in audit.cues.query("cue == 'so'").iloc[:, 3:].to_numpy().tolist()


def test_length_that_gives_most_of_a_weak_model_s_gain_is_not_clear():
    audit = audit_labels(SAMPLE / "sentences.csv")
    assert (audit.verdict, raised(audit)) == ("caution", {"length": "warning"})
    assert "78% of the gain" in audit.findings.set_index("check")["evidence"]["length"]


@pytest.mark.parametrize(
    ("blind", "whole", "level"),
    [
        (0.60, 0.90, "pass"),
        (0.52, 0.52, "pass"),  # Neither is clear of guessing.
        (0.60, 0.62, "warning"),
        (0.60, 0.50, "warning"),  # The whole model has missed it.
        (0.68, 0.65, "alarm"),
        (0.80, 0.99, "alarm"),
    ],
)
def test_a_shortcut_is_judged_against_the_whole_model(blind, whole, level):
    tests = {"length": blind, "whole": whole}
    found = {test: Score(value, value - 0.03, value + 0.03) for test, value in tests.items()}
    (finding,) = judge_blind_views(found, pd.DataFrame(columns=["kind"]), chance=0.5)
    assert finding.level == level


@pytest.mark.parametrize("group", ["topic", "document"])
def test_labels_that_follow_the_group_fail_on_unseen_groups(group):
    rows, numbers = plain(labels=["a"]), np.arange(200) % 20
    rows["text"] = [
        f"{text} subject{n} field{n}" for text, n in zip(rows["text"], numbers, strict=True)
    ]
    audit = audit_labels(rows.assign(label=numbers % 2, **{group: numbers}))
    expected = {f"by_{group}": "alarm", "vocabulary": "warning"}
    assert raised(audit) == expected | ({"topic_name": "alarm"} if group == "topic" else {})


def test_random_labels_are_inconclusive_even_if_repeats_flatter_them():
    rows = plain(labels=["a"]).assign(label=random.Random(0).choices("ab", k=200))
    audit = audit_labels(pd.concat([rows] * 4))
    assert (audit.verdict, set(raised(audit))) == ("inconclusive", {"signal", "repeats"})
    assert scores(audit)["with_repeats"] > 0.9 > 0.6 > scores(audit)["whole"]


def test_duplicates_ignore_case_and_punctuation_and_conflicts_come_first():
    rows = plain(size=60)
    rows.loc[60] = [rows["text"][0].upper().strip("."), "Argument"]
    rows.loc[61] = [rows["text"][1], "argument"]
    audit = audit_labels(rows)
    assert audit.duplicates[["row", "conflict"]].to_numpy().tolist() == [
        [2, True],
        [62, True],
        [1, False],
        [61, False],
    ]
    assert (audit.verdict, raised(audit)) == ("caution", {"conflicts": "warning"})


def test_an_accent_is_the_same_however_it_is_stored():
    rows = plain(size=60, labels=["caf\u00e9", "cafe\u0301", "tea"])
    assert audit_labels(rows).run["labels"] == {"café": 40, "tea": 20}


def test_text_without_english_words_is_audited_as_far_as_it_can_be():
    texts = ["🙂" * (1 + n // 2) + "🌧🌞"[n % 2] for n in range(60)]
    audit = audit_labels(pd.DataFrame({"text": texts, "label": [0, 1] * 30}))
    assert audit.findings.set_index("check")["level"]["vocabulary"] == "unchecked"
    assert scores(audit)["whole"] == 1


def test_sampling_spares_a_rare_label(monkeypatch):
    monkeypatch.setattr("argsift.audit.build.MAX_SCORED", 60)
    rows = plain(size=600)
    audit = audit_labels(rows[(rows["label"] == "none") | (rows.index < 24)])
    assert 60 < audit.run["counts"]["scored"] <= 72
    assert "from a sample" in audit.run["notes"][0]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), max_size=30))
def test_macro_f1_is_scikit_learns(pairs):
    labels, predicted = np.array(pairs + [(c, "a") for c in "abc"]).T
    expected = f1_score(labels, predicted, average="macro")
    assert score(labels, predicted).macro_f1 == pytest.approx(expected, abs=0.00051)


@given(st.lists(st.integers(0, 12), min_size=1))
def test_a_group_lies_in_one_fold(groups):
    folds = group_folds(pd.Series(groups))
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert len(set(folds)) == min(5, len(set(groups)))


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (["Sentence", "CLASS", "Theme", "doc_id"], {}),
        (["document", "label", "topic", "source"], {}),
        (["sentence", "argument", "topic", "document"], {}),
        (list("abcd"), {"label_column": "B", "topic_column": "c", "document_column": "d"}),
    ],
)
def test_columns_are_found_or_named(names, options):
    audit = audit_labels(made_up(size=60).set_axis(names, axis=1), **options)
    assert audit.run["columns"] == dict(zip(made_up(1).columns, names, strict=True))


def test_a_column_of_splits_is_not_taken_for_the_label():
    rows = plain(size=60).set_axis(["text", "verdict"], axis=1)
    audit = audit_labels(rows.assign(part=["train", "dev", "test"] * 20))
    assert audit.run["columns"]["label"] == "verdict"


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (plain(labels=["a"]), {}, "the one label 'a'"),
        (plain(size=40), {}, "too few different sentences: 20 of 'argument', 20 of 'none'"),
        (pd.concat([plain(size=4)] * 50), {}, "too few different sentences: 2 of"),
        (plain().assign(label=range(200)), {}, "has 200 labels; the limit is 20"),
        (plain().assign(label=" "), {}, "no row with both"),
        (plain().head(0), {}, "no rows"),
        (made_up().set_axis(["text", *"abc"], axis=1), {}, "Name it with --label-column"),
        (plain(labels=["Train", "test"]).set_axis(["text", "part"], axis=1), {}, "--label-column"),
        (plain(), {"topic_column": "absent"}, "has no column 'absent'"),
        (plain(), {"text_column": "text", "label_column": "Text"}, "two different columns"),
        (plain(), {"argument_labels": ["pro"]}, "'pro' is not one of the labels"),
        (plain(), {"argument_labels": ["none", "Argument"]}, "names every label"),
        (plain(), {"workspace": "absent"}, "is not a workspace"),
    ],
)
def test_refusals(tmp_path, rows, options, message):
    with pytest.raises(InputError, match=message):
        audit_labels(rows, out=tmp_path / "audit", **options)
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def workspace(tmp_path):
    prepared = tmp_path / "workspace/data/prepared"
    prepared.mkdir(parents=True)
    (tmp_path / "workspace/params.yaml").touch()
    tables = {
        "pe": plain(),
        "gaic_pe": plain(seed=1),  # Not read: its original is there.
        "aec": plain().head(0),
        "gaic_aec": pd.concat([plain(seed=2), plain(size=4)]),
        "wtp": plain(labels=["none", "argument"], seed=3),
    }
    for name, rows in tables.items():
        rows.rename(columns={"text": "sentence"}).to_parquet(prepared / f"{name}.parquet")
    return tmp_path / "workspace"


def test_transfer_uses_what_is_at_hand_and_never_the_set_itself(workspace):
    audit = audit_labels(plain(labels=[1, 0]), argument_labels=["1"], workspace=workspace)
    assert audit.transfer.fillna(-1).round(1).to_numpy().tolist() == [
        ["gaic_aec", 4, 1, 1],
        ["pe", 200, -1, -1],
        ["wtp", 0, 0, 0],
    ]


def test_a_mirror_at_a_url_is_not_at_hand(monkeypatch):
    monkeypatch.setenv("ARGSIFT_MIRROR", "https://")
    findings = audit_labels(plain(size=60)).findings.set_index("check")
    assert findings["evidence"]["transfer"].startswith("No other study corpora are at hand")


def test_the_command_writes_a_folder_and_replaces_only_an_audit(tmp_path, monkeypatch, capsys):
    rows = plain(size=60)
    rows = pd.concat(
        [
            rows,
            pd.DataFrame(
                [["", "none"], ["A typo.", "nnoe"], *[["=1", "none"]] * 2], columns=rows.columns
            ),
        ]
    )
    (tmp_path / "in.csv").write_text("My labels\n" + rows.to_csv(sep=";", index=False))
    monkeypatch.chdir(tmp_path)

    def run(*out):
        monkeypatch.setattr("sys.argv", ["argsift", "audit", "in.csv", "--out", *out, "--quiet"])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code

    assert [run("audit"), run("audit")] == [0, 0]
    assert "Rows skipped: 2" in capsys.readouterr().out
    record = json.loads((tmp_path / "audit/audit.json").read_bytes())
    (tmp_path / "audit/findings.csv").write_text("My own findings")
    assert [run("audit"), run("audit", "--force")] == [2, 0]
    assert (record["format"], record["verdict"], record["counts"]["rows"]) == (1, "clear", 62)
    assert pd.read_csv("audit/skipped.csv")["row"].tolist() == [61, 62]
    assert pd.read_csv("audit/duplicates.csv")["text"].tolist() == ["'=1"] * 2
    (tmp_path / "audit/audit.json").write_text("{}")
    assert run("audit") == 2
    assert "not empty and not an audit" in capsys.readouterr().err


def test_the_page(browser, workspace, tmp_path):
    rows = made_up(labels=[MARKUP, "none"])
    rows.loc[rows["label"] == MARKUP, "text"] = "So " + rows["text"]
    rows.loc[:1, "text"] = MARKUP
    audit_labels(rows, out=tmp_path / "audit", workspace=workspace)
    with browser.new_page(viewport={"width": 375, "height": 700}) as page:
        page.goto((tmp_path / "audit/report.html").as_uri())
        expect(page.locator("#verdict")).to_contain_text("predicted by a shortcut")
        expect(page.locator("#findings li").first).to_contain_text(f"“so” opens 99% of {MARKUP}")
        expect(page.locator("#duplicates tbody th")).to_have_text([MARKUP])
        expect(page.locator("#transfer tbody tr")).to_have_count(3)
        expect(page.locator("img")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 375


def mirrored(name, mirror):
    return READERS[name](mirror / CATALOGUE[name].mirror_name)[["sentence", "label"]]


def test_aec_is_exposed_by_its_opening_connective(mirror, tmp_path, monkeypatch):
    (tmp_path / "pe").symlink_to(mirror / "pe")
    monkeypatch.setenv("ARGSIFT_MIRROR", str(tmp_path))
    audit = audit_labels(mirrored("gaic_aec", mirror))
    assert (audit.verdict, raised(audit)["opening"]) == ("shortcut", "alarm")
    assert scores(audit)["opening"] > 0.95
    assert all(f"“{word}” opens" in audit.findings["evidence"][0] for word in ("so", "if", "but"))
    assert audit.transfer["corpus"].tolist() == ["pe"]
    assert audit.transfer["to_corpus"][0] < 0.55


@pytest.mark.parametrize(("name", "warnings"), [("pe", {"opening": "warning"}), ("sciark", {})])
def test_pe_and_sciark_raise_no_alarm(mirror, name, warnings):
    """An essay's first two words give 86% of the gain that its whole sentences give."""
    assert raised(audit_labels(mirrored(name, mirror))) == warnings


def test_a_curly_apostrophe_is_a_plain_one():
    assert tokenise("We don’t agree.") == tokenise("We don't agree.")
