"""The page's headlines, points and quotes, in Chromium."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from argsift import index_texts
from argsift.argument_map import tables_of
from argsift.outputs.page import render_map
from argsift.stances import POSITIONS
from tests.maps import search_arguments
from tests.product.app.driving import cited, find
from tests.product.pages import (
    LETTER,
    MARKUP,
    OPEN,
    SURVEY,
    TOPIC,
    count,
    point,
    violations,
)


def test_each_question_has_its_headline_and_points(open_map, survey):
    page = open_map()
    sided, open_question, _ages = page.locator(".question").all()
    assert survey.counts.positions.loc[0, list(POSITIONS)].tolist() == [2, 6, 1, 1]
    expect(sided.locator(".base-line")).to_have_text("10 respondents, in 11 comments Small base")
    expect(sided.locator(".legend li")).to_have_text(
        ["20% For (2)", "60% Against (6)", "10% Undecided (1)", "10% No position (1)"]
    )
    expect(sided.locator(".headline")).to_contain_text("10 of 11 comments (91%) are in at least")
    expect(sided.locator(".headline")).to_contain_text("unchecked")
    expect(count(page, "Health")).to_have_text("3")
    point(page, "Health").click()
    expect(count(page, "Cleaner air")).to_have_text("2")

    expect(open_question.locator(".question-title")).to_have_text(OPEN)
    expect(open_question.locator(".legend, .sides")).to_have_count(0)
    expect(open_question.locator(".point .name")).to_have_text(["More trees"])
    assert violations(page) == []


def test_shared_words_never_carry_one_persons_context(open_map):
    page = open_map(address="#point=3")
    shared = page.locator("blockquote:has(> .copies)")
    expect(shared.locator("> .words")).to_have_text("Bad for trade.")
    expect(page.get_by_text("5 comments in 4 quotes")).to_be_visible()
    shared.get_by_text("The same words in 2 comments").click()
    expect(shared.locator("blockquote")).to_have_text(
        [
            "I sell shoes. Bad for trade.id a3 · 18-24",
            "My mother is frail. Bad for trade.id a4 · 65+",
        ]
    )


def test_a_comment_is_one_quote_and_opens_whole(open_map):
    page = open_map(address="#point=1")
    expect(page.locator(".point blockquote")).to_have_count(2)
    page.click("text=id a1")
    page.reload()
    expect(page.locator("#whole .full-text")).to_have_text(SURVEY[TOPIC][0])
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("comment="))
    expect(page.locator("#whole")).to_be_hidden()


def test_doubt_campaigns_and_comments_without_an_argument(open_map):
    page = open_map(address="#question=1")
    expect(point(page, "Lost trade")).to_contain_text("1 uncertain")
    expect(point(page, "Lost trade").locator(".doubt")).to_be_visible()
    expect(page.locator(".headline > .balance .mixed .doubt")).to_be_visible()

    expect(point(page, "Too dear")).to_contain_text("1 without form letters")
    expect(page.locator(".without-campaigns")).to_contain_text("8 respondents: 25% for (2)")
    expect(page.locator(".campaign")).to_contain_text(
        f"3 comments, 27% of all: 100% against (3){LETTER}"
    )
    page.select_option("#campaigns", "Left out")
    expect(count(page, "Too dear")).to_have_text("1")
    expect(count(page, "Lost trade")).to_have_text("5")  # with what a sender added

    page.select_option("#show", "With no argument")
    assert cited(page) == ["id a7"]


def test_further_points_candidates_and_hidden_points(open_map, survey):
    sentences, clusters = survey.sentences.copy(), survey.clusters.copy()
    sentences.loc[sentences["text"] == "Good clean air!", ["also_clusters", "pinned"]] = "2", True
    clusters = clusters.assign(candidate=clusters["cluster"] == 3, hidden=clusters["cluster"] == 4)
    page = open_map(replace(survey, sentences=sentences, clusters=clusters).recounted())
    expect(page.locator(".candidates .name")).to_have_text(["Lost trade"])
    assert "Too dear" not in page.content()
    expect(page.locator(".pinned .words")).to_have_text("Good clean air!")
    point(page, "Health").click()
    expect(count(page, "Health")).to_have_text("3")
    expect(count(page, "Less noise")).to_have_text("2")


def test_users_text_stays_text(open_map):
    page = open_map(address="#point=4")
    expect(page.locator(".said", has_text="hacked")).to_have_text(MARKUP)
    expect(page.locator(".question-title").first).to_have_text(TOPIC)
    find(page, "<img")
    page.locator("text=id a8").first.click()
    expect(page.locator("#whole")).to_contain_text("age: <b>65+</b>")
    assert page.evaluate("[window.hacked, document.querySelector('img, i, u')]") == [None, None]


def test_a_sentence_taken_out_of_the_table_leaves_the_page(survey):
    kept = survey.sentences[survey.sentences["text"] != "My mother is frail."]
    assert "mother" not in render_map(replace(survey, sentences=kept).recounted())


def test_rows_are_numbered_as_in_a_spreadsheet(open_map, survey):
    run = survey.run.replace(row_offsets={"data frame": 3})
    page = open_map(replace(survey, run=run, positions=survey.positions.assign(id=None)))
    find(page, "wheelchair")
    assert cited(page) == ["row 10"]
    expect(page.locator("#about")).to_contain_text("row 8: blank text")


def test_a_search_cites_rows_as_in_a_spreadsheet(open_map, tmp_path):
    (tmp_path / "news.csv").write_text("text\nNuclear energy is bad.\n", "utf-8")
    index_texts(tmp_path / "news.csv", tmp_path / "index")
    found = search_arguments(tmp_path / "index", "nuclear energy")
    assert cited(open_map(tables_of(found), "#search=nuclear")) == ["row 2"]


def test_only_sure_matches_stand_as_a_points_quotes(open_map, survey):
    sentences = survey.sentences.assign(typical=~survey.sentences["text"].str.contains("Maybe"))
    page = open_map(replace(survey, sentences=sentences), "#question=1&point=3")
    expect(count(page, "Lost trade")).to_have_text("5")
    expect(page.locator(".points")).not_to_contain_text("Maybe")
    page.click("text=Less sure matches (1 comment)")
    expect(page.locator(".points .rest blockquote")).to_contain_text("Maybe")
