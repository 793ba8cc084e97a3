"""The page on a phone, in print and without scripts."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader

from argsift.outputs.page import render_map
from tests.product.pages import (
    point,
)


def test_a_phone_shows_the_filter_and_the_names_of_rows(open_map):
    page = open_map(address="#search=bad&point=4", width=390)
    expect(point(page, "Too dear")).to_be_in_viewport()
    expect(page.locator("#filtered")).to_be_in_viewport()
    table = page.locator(".groups .scroll").first
    table.scroll_into_view_if_needed()
    assert table.evaluate("table => (table.scrollLeft = 1000, table.scrollLeft)") > 100
    expect(table.locator("tbody th").first).to_be_in_viewport(ratio=0.99)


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
