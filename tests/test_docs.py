import re

import pytest
from ruamel.yaml import YAML

from argsift_lab.evaluation.score_table import read_scores
from argsift_lab.reports.published import PUBLISHED
from argsift_lab.workspace import PRESETS
from docs.update_tables import with_current_tables
from tests.tiny import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    assert with_current_tables(text) == text
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()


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
