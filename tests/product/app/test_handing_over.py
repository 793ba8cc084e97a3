"""What makes a map fit to sign: the analyst's words, checked figures, publishing and erasing."""

from dataclasses import replace

import docx
from playwright.sync_api import expect

from argsift.maps.llm_use import LlmUse
from tests.product.app.driving import assert_usable, edit_elsewhere, press, saving, serving
from tests.product.pages import MARKUP, SURVEY, TOPIC, point, save, survey_map


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value


def test_the_analysts_words_reach_the_report(open_app, visit, folder):
    with serving(folder) as address:
        page = open_app(f"{address}#screen=write")
        for part, text in [("Title", "Our street"), ("Introduction", f"First.\n\n{MARKUP}")]:
            page.get_by_role("button", name=f"Write: {part}").click()
            page.fill("#answer", text)
            with saving(page):
                page.click("#prompt >> text=Save")
        expect(page.locator("h1")).to_have_text("Our street")
        assert_usable(page)
        page.click("#screens >> text=Map")
        point(page, "Lost trade").focus()
        press(page, "c", "Mostly shopkeepers.", "Tab", "Enter")
        page.get_by_text("Add commentary").first.click()
        press(page, "Trade leads [point 3].", "Tab", "Enter")
    report = visit((folder / "report.html").as_uri())
    expect(report.locator("#opening p")).to_have_text(["First.", MARKUP])
    expect(report.locator(".pinned .written")).to_have_text("Mostly shopkeepers.")
    expect(report.locator(".commentary")).to_contain_text("Trade leads (Lost trade: 5 comments).")
    assert report.title().startswith("Our street")


def test_a_draft_is_marked_until_it_is_accepted_or_discarded(open_app, survey, tmp_path):
    drafts = {TOPIC: "Trade matters [point 3].\nSo does cost [point 4]."}
    sides = {3: "con", 4: "con"}
    use = LlmUse(
        model="small", url="http://localhost", budget=1, drafts=drafts, drafted_sides=sides
    )
    save(replace(survey, run=survey.run.replace(llm=use)), tmp_path / "map")
    with serving(tmp_path / "map") as address:
        page = open_app(f"{address}#point=4")
        expect(page.locator(".commentary")).to_contain_text("Written by a language model (small)")
        press(page, "f")
        with saving(page):
            page.click(".commentary >> text=Discard")
        expect(page.locator(".commentary")).to_have_count(0)
        press(page, "u")
        with saving(page):
            page.click(".commentary >> text=Accept")
        expect(page.locator(".commentary .warning")).to_have_count(0)
        expect(page.locator(".commentary .written")).to_have_text(
            "Trade matters (Lost trade: 5 comments)."
        )


def test_a_sample_leads_the_headline_and_follows_later_edits(open_app, address, api):
    page = open_app(f"{address}#screen=sample")
    with saving(page):
        page.click("text=Draw the sample")
    expect(page.locator("#screen")).to_contain_text("Comment 1 of 11")
    expect(page.locator(".card .position")).to_have_count(0)
    drawn = api.get("/api/sample", params={"topic": TOPIC}).json()
    assert set(drawn["comments"][0]) == {"comment", "id", "text", "answer"}
    press(page, "2")
    page.click("text=Change an answer")
    assert_usable(page)
    for one in drawn["comments"][1:]:
        edit_elsewhere(api, "check_comment", comment=one["comment"], position="con", corrects=False)
    page.reload()
    with saving(page):
        page.get_by_label("Your answer").first.select_option("For")
    page.locator(".card").focus()
    while page.locator(".card").count():
        press(page, "y")
    expect(page.locator("#screen tbody tr").first).to_have_text("For9%9% to 9%")

    page.click("#screens >> text=Map")
    expect(page.locator(".legend .con")).to_contain_text("91% Against")
    expect(page.locator(".contents")).to_contain_text("9% for, 91% against")
    expect(point(page, "Lost trade")).to_contain_text("checked: 100% to 100% fit")
    point(page, "Lost trade").focus()
    press(page, "r", "Something else", "Enter")
    expect(point(page, "Something else")).to_contain_text("changed since it was checked")
    expect(point(page, "Something else")).not_to_contain_text("fit")
    page.click("#screens >> text=Check a sample")
    expect(page.locator("#screen .warning")).to_contain_text("Something else")
    expect(page.locator(".card")).to_contain_text("Something else")


def test_what_is_published_is_what_the_screen_showed(open_app, tmp_path):
    rows = SURVEY.replace("More trees please.", "😀 More trees at Holly Farm, says jo@example.org.")
    save(survey_map(rows), tmp_path / "map")
    template = docx.Document()
    template.sections[0].header.paragraphs[0].text = "Exampleton Council"
    template.save(tmp_path / "house.docx")
    with serving(tmp_path / "map") as address:
        page = open_app(f"{address}#screen=export")
        with saving(page):
            page.check("text=fit to publish")
        page.reload()
        trees = page.locator(".item", has_text="Holly Farm")
        expect(trees.locator("s")).to_have_text(["jo@example.org"])
        assert_usable(page)

        trees.get_by_text("Mask words").click()
        press(page, "Holly Farm", "Enter")
        with saving(page):
            trees.get_by_text("jo@example.org").click()
        expect(trees.locator("s")).to_have_text(["Holly Farm"])
        with saving(page):
            page.locator(".item", has_text="Less noise is good").get_by_text("Drop").click()
        expect(page.locator(".item.dropped")).to_contain_text("Less noise is good")

        page.set_input_files("input[type=file]", tmp_path / "house.docx")
        file = download(page, "Word report")
        assert file.suggested_filename == "public-report.docx"
        assert download(page, "Excel workbook").suggested_filename == "public-report.xlsx"
    report = docx.Document(file.path().open("rb"))
    assert report.sections[0].header.paragraphs[0].text == "Exampleton Council"
    shown = {text: text in report.element.xml for text in ("jo@", "Holly", "noise is good")}
    assert shown == {"jo@": True, "Holly": False, "noise is good": False}


def test_erasing_asks_first_and_takes_all_of_a_persons_comments(open_app, address, folder):
    page = open_app(f"{address}#search=brother")
    page.locator(".comments cite a").click()
    page.click("text=Erase…")
    expect(page.locator("#prompt")).to_contain_text("with their 1 other comment")
    press(page, "Enter", saves=False)
    page.click("text=Erase…")
    with saving(page):
        page.click("text=Erase for good")
    expect(page.locator("#filtered")).to_contain_text("No comment matches")
    assert page.evaluate("[...map.comments.values()].some((one) => one.id === 'a11')") is False
    assert "brother" not in (folder / "report.html").read_text("utf-8")


def test_closed_answers_are_excluded_only_if_asked_and_erased_by_id(open_app, tmp_path):
    rows = SURVEY.assign(Car=["Yes", "No"] * 6)
    save(survey_map(rows, closed_column="Car"), folder := tmp_path / "map")
    respondents = "map.respondents.length"
    with serving(folder) as address:
        for word, with_answers, left in [("wheelchair", False, 12), ("taxpayer", True, 11)]:
            page = open_app(f"{address}#search={word}")
            page.locator(".comments cite a").first.click()
            page.locator("#whole").get_by_role("button", name="Exclude").click()
            page.get_by_label("Also exclude").set_checked(with_answers)
            with saving(page):
                page.click("#prompt .primary")
            page.wait_for_function(f"() => {respondents} === {left}")
            page.keyboard.press("Escape")
        page.click("#screens >> text=History")
        page.click("text=Erase a respondent…")
        page.get_by_label("Their id").fill("a5")
        with saving(page):
            page.click("text=Erase for good")
        page.wait_for_function(f"() => {respondents} === 10")
