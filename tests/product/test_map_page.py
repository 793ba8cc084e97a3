"""The map's page, in Chromium."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from argsift import map_arguments
from tests.maps import COMMENTS, MARKUP, TWO_POINTS, use_key_words, vectors_of_all_subjects


@pytest.fixture
def open_map(browser, tmp_path, monkeypatch):
    use_key_words(monkeypatch)
    problems, pages = [], []

    def open_(rows=COMMENTS, page_options=None, **options):
        map_arguments(
            rows, out=tmp_path / "map", **(options or {"topic": "<i>x</i>", "group_by": "who"})
        )
        pages.append(page := browser.new_page(**page_options or {}))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda sent: sent.url.startswith("file:") or problems.append(sent.url))
        page.goto((tmp_path / "map/report.html").as_uri())
        return page

    yield open_
    for page in pages:
        page.close()
    assert problems == []


def test_balance_points_and_coverage(open_map):
    page = open_map()
    expect(page.locator(".legend li")).to_have_text(
        ["33% only for (3)", "22% both sides (2)", "33% only against (3)", "11% no argument (1)"]
    )
    expect(page.locator("#con .measure")).to_have_text("3 comments (33%)")
    expect(page.locator("#coverage")).to_have_text("8 of 11 arguments (73%) fall into 3 points.")
    expect(page.locator("#about")).to_contain_text("row 5: blank text")


def test_a_point_opens_by_keyboard_to_quotes_in_context(open_map):
    page = open_map()
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    quote = page.locator("blockquote", has=page.locator("mark", has_text="that we breathe"))
    expect(quote).to_have_text(
        "😀 I live here. Good for the air that we breathe. Good clean air!id 001, Resident"
    )
    page.click("#con summary")
    expect(page.locator("#con cite")).to_have_text(
        "3 times: id 003, Trader · id 004, Trader · id 006, Trader"
    )


def test_search_detail_and_groups(open_map):
    page = open_map()
    expect(page.locator("#groups tr.con td")).to_have_text(
        ["0% (0)", "100% (3)", "0% (0)", "0% (0)"]
    )
    page.press("#detail", "Home")
    expect(page.locator("#pro .measure")).to_have_text(["4 comments (44%)"])
    page.fill("#search", "NOISE less")
    expect(page.locator(".measure")).to_have_text(["1 comment (11%)"])
    page.fill("#search", "")
    page.select_option("#group", "Trader")
    expect(page.locator(".measure")).to_have_text(["3 comments (100%)"])


def test_a_doubtful_side_is_marked(open_map):
    page = open_map()
    expect(page.locator("#overview")).to_contain_text("The side of 1 argument is uncertain")
    page.click("#con .rest summary")
    expect(page.locator("blockquote", has_text="Side uncertain")).to_contain_text("Bad air nearby")


def test_markup_stays_text(open_map):
    page = open_map()
    page.click("#con .rest summary")
    expect(page.locator("mark", has_text="hacked")).to_have_text(MARKUP)
    expect(page.locator("h1")).to_have_text("<i>x</i>")
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]


def test_a_phone_needs_no_sideways_scrolling_and_print_drops_the_controls(open_map):
    page = open_map(page_options={"viewport": {"width": 360, "height": 700}})
    page.click("#con .rest summary")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.emulate_media(media="print")
    expect(page.locator("#search")).to_be_hidden()
    expect(page.locator("#con .bar")).to_be_visible()


def test_without_scripts_the_ranking_shows(open_map):
    page = open_map(page_options={"java_script_enabled": False})
    assert "Bad for trade. (comments: 3)" in page.inner_text("main")


def test_topics_switch_and_long_lists_come_in_parts(open_map):
    rows = pd.DataFrame(
        {
            "text": ["nothing"] + [f"good air {n}" for n in range(500)],
            "on": ["trams"] + ["buses"] * 500,
        }
    )
    page = open_map(rows, topic_column="on")
    expect(page.locator("#pro")).to_have_text("No arguments found.")
    page.select_option("#topic", "buses")
    page.click("#pro summary")
    page.click("text=Show more (490 left)")
    expect(page.locator("blockquote")).to_have_count(20)


def test_a_quote_names_its_further_points(open_map, monkeypatch):
    monkeypatch.setattr("argsift.models.model.MapModel.vectors", vectors_of_all_subjects)
    page = open_map(TWO_POINTS, topic="cars", threshold=0.45)
    page.locator("#pro summary").first.click()
    expect(page.locator("blockquote:has(.further) mark")).to_have_text(
        "Good air, good air, good trade."
    )
    expect(page.locator(".further")).to_have_text("Also near: The trade is good.")
