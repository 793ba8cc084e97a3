"""The page's search, filters, links and history, in Chromium."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from argsift.stances import POSITION_NAMES, POSITIONS
from tests.product.app.driving import cited, find
from tests.product.pages import (
    OPEN,
    count,
    point,
)


def test_a_search_filters_every_figure_and_says_so(open_map):
    page = open_map(address="#question=1")
    for query, ids in {
        "can’t": ["a2"],
        "CAFE": ["a2"],
        "air": ["a1", "a2"],
        "a1": ["a1"],
        "shoes trade": ["a3"],
        '"my trade"': ["a11"],
        '"trad"': [],
        "shoes, trade": ["a3"],
        "shoes,trade?": ["a3"],
        "(": [],
    }.items():
        find(page, query)
        assert cited(page) == [f"id {one}" for one in ids], query
    expect(page.locator("#filtered")).to_contain_text("No comment matches")
    assert "No arguments" not in page.inner_text("main")
    page.click("text=Clear filters")
    expect(page.locator("#search")).to_have_value("")

    page.fill("#search", "cafe")
    expect(page.locator("#filtered")).to_contain_text("only these 1 of 11 comments")
    expect(page.locator("mark")).to_have_text("café")
    expect(page.locator(".legend li").first).to_have_text("100% For (1)")
    expect(page.locator(".groups table").first.locator("tbody th")).to_have_text(["Under 18 †"])


def test_reload_and_back_keep_the_controls_and_the_page_together(open_map):
    page = open_map()
    page.select_option("#group", "18-24")
    find(page, "trade")
    point(page, "Lost trade").click()
    expect(page.locator(".point blockquote")).to_have_count(1)
    page.reload()
    expect(page.locator("#search")).to_have_value("trade")
    expect(page.locator(".point blockquote")).to_contain_text("I sell shoes.")
    page.go_back()
    expect(page.locator("#search")).to_have_value("")
    expect(page.locator("#group")).to_have_value("18-24")
    page.go_back()
    expect(page.locator("#group")).to_have_value("")
    expect(count(page, "Lost trade")).to_have_text("5")


def test_a_position_picks_out_the_people_that_its_figure_counts(open_map, survey):
    people = survey.positions["person"].mask(survey.positions["id"].isin(["a2", "a3"]), 99)
    page = open_map(replace(survey, positions=survey.positions.assign(person=people)).recounted())
    for figure, ids in [("For (1)", ["a1"]), ("Undecided (2)", ["a2", "a3", "a6"])]:
        page.click(f".legend >> text={figure}")
        expect(page.locator(".legend a", has_text=figure)).to_contain_text("100%")
        listed = page.locator(".question").first.locator(".comments cite a")
        expect(listed).to_have_text([f"id {one}" for one in ids])
        page.go_back()


def test_a_filter_keeps_the_warnings_also_in_print(open_map, survey):
    positions = survey.positions.assign(language="de")
    page = open_map(replace(survey, positions=positions).recounted(), "#question=1&group=65%2B")
    for media in ("print", "screen"):
        page.emulate_media(media=media)
        shown = page.inner_text(".headline")
        assert "nobody has compared a random sample" in shown
        assert "German" in shown
        assert "in at least one point" not in shown


def test_a_position_does_not_empty_an_open_question(open_map):
    page = open_map(address="#show=con")
    expect(count(page, "More trees")).to_have_text("2")
    expect(page.locator("#filtered")).to_contain_text("only these 7 of 11")
    page.select_option("#question", OPEN)
    expect(count(page, "More trees")).to_have_text("2")
    expect(page.locator("#filtered")).to_be_hidden()


def test_a_filter_that_leaves_everything_counts_as_the_stored_tables_do(open_map, large):
    random, size = np.random.default_rng(0), len(large.positions)
    positions = large.positions.assign(
        person=random.integers(50, size=size),
        position=random.choice(POSITIONS, size),
        confidence=random.uniform(0.5, 1, size),
        campaign=pd.array(random.choice([1, 2, None, None, None], size), "Int64"),
        group=pd.array(random.choice(["East", "West", None], size), "str"),
    )
    sentences = large.sentences.assign(
        comment=np.sort(random.integers(size, size=size)),
        cluster=pd.array(random.integers(3, size=size), "Int64"),
        also_clusters=random.choice(["3", "3; 4", None], size),
        form_text=random.random(size) < 0.3,
        confidence=random.uniform(0.5, 1, size),
    )
    parents = pd.array([1, None, None, 1, None], "Int64")
    clusters = large.clusters.head(5).assign(parent=parents, parent_name="Broad")
    tables = replace(large, positions=positions, sentences=sentences, clusters=clusters).recounted()
    page = open_map(tables, "#point=0")
    drawn = page.locator(".legend a span").all_inner_texts()
    expected = tables.counts.positions.iloc[0]
    assert drawn == [f"{name} ({expected[one]})" for one, name in POSITION_NAMES.items()]
    for row in tables.clusters.head(5).to_dict("records"):
        expect(count(page, row["name"])).to_have_text(str(row["comments"]))
        own_words = f"{row['comments_without_campaigns']} without form letters"
        expect(point(page, row["name"]).last.locator(".details")).to_contain_text(own_words)

    page.click("text=Compare every point")
    figures = page.locator(".legend, .without-campaigns, summary:has(.count), table, .campaign > p")
    stored = figures.all_inner_texts()
    find(page, "good")
    expect(page.locator("#filtered")).to_be_visible()
    assert figures.all_inner_texts() == stored


def test_a_link_is_copied_and_a_dead_one_says_so(open_map):
    page = open_map()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    point(page, "Health").click()
    page.get_by_text("Link to this point").press("Enter")
    expect(page.locator(".own-link")).to_contain_text("Copied")
    expect(page.get_by_text("Link to this point")).to_be_focused()
    copied = page.evaluate("navigator.clipboard.readText()")
    page.goto("about:blank")
    page.goto(copied)
    expect(point(page, "Health")).to_be_focused()
    page.click("text=All its quotes (3 comments)")
    expect(page.locator(".broad blockquote")).to_have_count(3)

    for target in ("point", "comment"):
        open_map(address=f"#{target}=999")
        expect(page.locator("#dead-link")).to_contain_text(f"does not have the linked {target}")


def test_closing_a_comment_leaves_no_step_in_the_history(open_map):
    page = open_map()
    find(page, "shoes")
    page.click("text=id a3")
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("comment="))
    expect(page.get_by_role("link", name="id a3")).to_be_focused()
    page.go_back()
    expect(page.locator("#search")).to_have_value("")
