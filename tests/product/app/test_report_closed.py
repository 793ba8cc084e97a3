"""The page's closed questions, in Chromium."""

from dataclasses import replace

import pandas as pd
import pytest
from playwright.sync_api import expect

from argsift.argument_map import tables_of
from tests.maps import map_arguments
from tests.product import survey_exports
from tests.product.pages import (
    violations,
)
from tests.product.survey_exports import SERVICES, SUNDAYS, WHO


@pytest.fixture(scope="module")
def whole_survey(tmp_path_factory):
    path = survey_exports.export(tmp_path_factory.mktemp("survey"))
    return tables_of(map_arguments(path, group_by=[WHO, SERVICES]))


def test_closed_questions_are_charted_and_give_the_headline(open_map, whole_survey):
    everyone = survey_exports.people()
    page = open_map(whole_survey)
    sundays = page.locator(".question", has=page.get_by_role("heading", name=SUNDAYS))
    yes = sum(one.sundays == "Yes" for one in everyone)
    expect(sundays.locator(".legend .pro")).to_contain_text(f"For ({yes})")

    services = page.locator(".closed", has=page.get_by_role("heading", name=SERVICES))
    books = [one for one in everyone if "Books" in one.services]
    expect(services.locator("li", has_text="Books")).to_contain_text(f"({len(books)})")
    grid = page.locator(".closed", has_text="Opening hours")
    expect(grid.locator("thead .position")).to_have_text(survey_exports.SCALE)
    services.get_by_text(f"By “{WHO}”").click()
    assert violations(page) == []

    page.get_by_label(SERVICES).select_option("Books")
    yes = sum(one.sundays == "Yes" for one in books)
    expect(sundays.locator(".legend .pro")).to_contain_text(f"For ({yes})")
    expect(services.locator("li", has_text="Books")).to_contain_text(f"100% ({len(books)})")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_closed_answers_are_counted_under_a_filter_as_the_tables_do(open_map, whole_survey):
    respondents, positions = (
        rows.assign(group="Everyone") for rows in (whole_survey.respondents, whole_survey.positions)
    )
    page = open_map(replace(whole_survey, respondents=respondents, positions=positions))
    for summary in page.locator(".groups details:not([open]) > summary").element_handles():
        summary.click()
    figures = page.locator(".legend, .answers, table")
    stored = figures.all_inner_texts()
    page.select_option("#group", "Everyone")
    expect(page.locator("#filtered")).to_be_visible()
    assert figures.all_inner_texts() == stored


def test_a_survey_with_no_text_has_a_page(open_map):
    rows = pd.DataFrame({"Should the kiosk stay?": ["Yes", "No", "Yes"] * 5})
    page = open_map(tables_of(map_arguments(rows)))
    expect(page.locator(".answers .count")).to_have_text(["67% (10)", "33% (5)"])
