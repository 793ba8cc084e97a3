import re

import pandas as pd
import pytest
from ruamel.yaml import YAML

import argsift
from argsift_lab.evaluation.score_table import read_scores
from argsift_lab.reports.published import PUBLISHED
from argsift_lab.workspace import PRESETS
from docs.update_tables import with_current_tables
from tests.tiny import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    assert with_current_tables(text) == text
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_tutorial_says_how_the_sample_survey_is_read():
    survey = ROOT / "data/sample/survey.csv"
    columns = argsift.plan_survey(survey).columns
    roles = "kept closed closed explanation closed open name personal"
    assert [column.role for column in columns] == roles.split()
    assert [column.group for column in columns if column.role == "closed"] == [True, False, False]
    answers = pd.read_csv(survey)[columns[2].column].map(columns[2].positions).value_counts()
    sentence = "Of the {} people, {pro} are for, {con} against and {mixed} undecided."
    tutorial = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    assert sentence.format(answers.sum(), **answers) in tutorial


def expanded(word):
    """As a shell expands braces."""
    if not (braces := re.search(r"\{(.*?)\}", word)):
        return [word]
    before, after = word[: braces.start()], word[braces.end() :]
    return [name for part in braces[1].split(",") for name in expanded(before + part + after)]


def test_the_table_of_runs_names_every_published_system_and_agrees_with_the_scores():
    page = (ROOT / "docs/departures.md").read_text(encoding="utf-8")
    scored = set(" ".join(read_scores(ROOT / "docs/scores.csv")["name"]).split())
    presets = {name: YAML(typ="safe").load(ROOT / file) for name, file in PRESETS.items()}
    listed = set()
    for status, arguments in re.findall(r"\| (No|In part|In full) \|[^|]*\| `(.+)` \|\n", page):
        names = [name for word in arguments.split(" --")[0].split() for name in expanded(word)]
        params = presets["paper" if "--preset paper" in arguments else "cpu"]
        entries = {name for part in params.values() if isinstance(part, dict) for name in part}
        assert {name for name in names if not name.endswith(".labels")} <= entries
        assert {name in scored for name in names} == {status != "No"}, arguments
        listed.update(names)
    assert set(PUBLISHED["entry"]) - listed == {""}
