"""The map's page, in Chromium."""

import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from argsift import index_texts
from argsift.argument_map import tables_of
from argsift.maps.tables import CLUSTER_COLUMNS, shaped
from argsift.outputs.page import render_map
from argsift.stances import POSITION_NAMES, POSITIONS
from tests.maps import map_arguments, search_arguments
from tests.product import survey_exports
from tests.product.pages import (
    LETTER,
    MARKUP,
    OPEN,
    SURVEY,
    TOPIC,
    count,
    point,
    survey_map,
    violations,
)
from tests.product.survey_exports import SERVICES, SUNDAYS, WHO


@pytest.fixture(scope="module")
def survey():
    return survey_map()


@pytest.fixture
def open_map(visit, survey, tmp_path):
    def open_(tables=survey, address="", width=1280):
        (tmp_path / "report.html").write_text(render_map(tables), "utf-8")
        return visit((tmp_path / "report.html").as_uri() + address, width)

    return open_


def find(page, query):
    page.fill("#search", query)
    page.press("#search", "Enter")


def cited(page):
    return page.locator(".comments cite a").all_inner_texts()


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


def test_a_phone_shows_the_filter_and_the_names_of_rows(open_map):
    page = open_map(address="#search=bad&point=4", width=390)
    expect(point(page, "Too dear")).to_be_in_viewport()
    expect(page.locator("#filtered")).to_be_in_viewport()
    table = page.locator(".groups .scroll").first
    table.scroll_into_view_if_needed()
    assert table.evaluate("table => (table.scrollLeft = 1000, table.scrollLeft)") > 100
    expect(table.locator("tbody th").first).to_be_in_viewport(ratio=0.99)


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


@pytest.fixture(scope="module")
def large():
    """40 points of 3 comments, 30 groups, and a topic that cannot be broken at a space."""
    rows = pd.DataFrame({TOPIC: [f"Good air {n}" for n in range(120)]})
    made = survey_map(rows.assign(age=[f"Ward {n % 30}" for n in range(120)]), topic="x" * 200)
    points = pd.DataFrame({"cluster": range(40), "topic": "x" * 200, "stance": "pro"})
    points = shaped(points.assign(name=[f"Point{n:02}" for n in range(40)]), CLUSTER_COLUMNS)
    sentences = made.sentences.assign(cluster=made.sentences["comment"].astype("Int64") % 40)
    return replace(made, sentences=sentences, clusters=points).recounted()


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


def test_long_lists_open_whole_and_fit_a_phone(open_map, large):
    page = open_map(large, "#point=39", width=390)
    expect(point(page, "Point39")).to_be_in_viewport()
    page.click("text=Read all 120 comments")
    page.click("text=Show all 120")
    expect(page.locator(".comments blockquote")).to_have_count(120)
    page.click("text=Show more groups")
    groups = page.locator(".groups table").first.locator("tbody th")
    expect(groups).to_have_text([f"Ward {n} †" for n in range(30)])
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_print_has_every_point_and_group(open_map, large):
    page = open_map(large)
    pdf = PdfReader(io.BytesIO(page.pdf(format="A4")))
    printed = " ".join(" ".join(sheet.extract_text() for sheet in pdf.pages).split())
    assert [n for n in range(40) if f"Point{n:02}" not in printed] == []
    assert [n for n in range(30) if printed.count(f"Ward {n} †") != 2] == []
    assert "Show all" not in printed
    expect(page.locator(".point")).to_have_count(10)


def test_without_scripts_the_findings_show(browser, survey, tmp_path):
    (tmp_path / "report.html").write_text(render_map(survey), "utf-8")
    page = browser.new_page(java_script_enabled=False)
    page.goto((tmp_path / "report.html").as_uri())
    text = page.inner_text("main")
    page.close()
    assert "Of 10 respondents: 20% for, 60% against" in text
    assert "<u>Too dear</u> (comments: 4)" in text
    assert "More trees (comments: 2)" in text


def test_only_sure_matches_stand_as_a_points_quotes(open_map, survey):
    sentences = survey.sentences.assign(typical=~survey.sentences["text"].str.contains("Maybe"))
    page = open_map(replace(survey, sentences=sentences), "#question=1&point=3")
    expect(count(page, "Lost trade")).to_have_text("5")
    expect(page.locator(".points")).not_to_contain_text("Maybe")
    page.click("text=Less sure matches (1 comment)")
    expect(page.locator(".points .rest blockquote")).to_contain_text("Maybe")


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
