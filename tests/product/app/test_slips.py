"""No slip of the hand, second tab or refusal makes a wrong edit, or loses a place or a word."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.maps import map_arguments
from tests.product.app.driving import edit_elsewhere, press, quote, revision, saving, serving
from tests.product.pages import LETTER, SURVEY, TOPIC, point


@pytest.mark.parametrize("catches_up_first", [False, True])
def test_a_prompt_that_another_tab_overtook_saves_nothing(open_app, address, api, catches_up_first):
    page = open_app(f"{address}#point=3")
    press(page, "r", "My name", saves=False)
    edit_elsewhere(api, "merge_points", points=[4], into=3, name="Their name")
    if catches_up_first:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert revision(page) == 1
    page.keyboard.press("Enter")
    assert revision(page) == 1
    expect(page.locator("#prompt")).to_contain_text("changed in another tab")
    expect(page.locator("#answer")).to_have_value("My name")

    page.keyboard.press("Escape")
    expect(point(page, "Their name")).to_be_focused()
    press(page, "r", "Enter")
    expect(point(page, "My name")).to_be_visible()


def test_a_refused_save_keeps_what_was_typed(open_app, address, api):
    edit_elsewhere(api, "rename_point", point=4, name="Dear")
    page = open_app(f"{address}#point=3")
    press(page, "r", "Dear", "Enter", saves=False)
    expect(page.locator("#prompt")).to_contain_text("Another point is named “Dear”")
    press(page, " for shops", "Enter")
    expect(point(page, "Dear for shops")).to_be_focused()


def test_a_double_click_acts_once(open_app, address, api):
    for comment in api.get("/api/comments").json()[:3]:
        edit_elsewhere(api, "exclude_comment", comment=comment["comment"])
    page = open_app(f"{address}#screen=history")
    include = page.get_by_text("Include again").first
    with saving(page):
        include.dblclick()
    # The second click comes once the next row has moved under the pointer.
    with saving(page):
        include.hover()
        for click in (1, 2):
            page.mouse.down(click_count=click)
            page.mouse.up(click_count=click)
            revision(page)
    expect(page.get_by_text("Include again")).to_have_count(1)


def test_the_focus_follows_a_flipped_point(open_app, address, api):
    for place in range(14):
        edit_elsewhere(api, "add_point", topic=TOPIC, stance="con", name=f"Empty {place}")
    edit_elsewhere(api, "add_point", topic=TOPIC, stance="pro", name="Last")
    page = open_app(address)
    point(page, "Last").focus()
    for side in ("con", "pro"):
        press(page, "f")
        expect(page.locator(f".column.{side} summary:focus")).to_contain_text("Last")


def test_the_focus_stays_in_place_after_every_button(open_app, address, api):
    page = open_app(f"{address}#question=1&point=3")

    def use(label, *keys, saves=True, within="#ticked"):
        page.locator(within).get_by_text(label, exact=True).first.focus()
        press(page, "Enter", *keys, saves=saves)
        expect(page.locator("main :focus")).to_have_count(1)

    for text, label, keys in [
        ("Maybe", "Untick", []),
        ("Maybe", "Split off", ["Doubts", "Enter"]),
        ("brother", "Move", ["doubts", "Enter"]),
    ]:
        quote(page, text).focus()
        press(page, " ", saves=False)
        use(label, *keys, saves=bool(keys))
        expect(page.locator(".points :focus")).to_have_count(1)
    use("Compare every point", saves=False, within=".groups")
    expect(page.locator(".groups :focus")).to_have_count(1)

    quote(page, "my trade too").focus()
    press(page, "x", "Enter")
    page.click("#screens >> text=History")
    use("Include again", within="#screen")


def test_history_says_who_and_what_in_the_buttons_words(open_app, address):
    page = open_app(f"{address}#search=shoes")
    page.locator(".comments blockquote").focus()
    press(page, "1")
    page.click("#screens >> text=History")
    for words in ("a3", "I sell shoes", "For", "Should we close"):
        expect(page.locator(".log")).to_contain_text(words)


def test_the_queue_offers_a_form_letter_once(open_app, address):
    page = open_app(f"{address}#screen=queue&question=1")
    page.wait_for_selector(".card")
    seen = []
    while page.locator(".card").count():
        seen.append(page.inner_text(".card .full-text"))
        press(page, "3")
    assert seen.count(LETTER) == 1
    page.click("#screens >> text=Export")
    with page.expect_download() as started:
        page.click("text=Labels (CSV)")
    assert set(seen) <= set(pd.read_csv(started.value.path()).stack())


def test_a_comments_link_outlasts_a_rerun(open_app, tmp_path):
    folder = tmp_path / "map"
    map_arguments(SURVEY, text_column=TOPIC, out=folder)
    with serving(folder) as address:
        page = open_app(f"{address}#search=shoes")
        link = page.locator(".comments cite a").get_attribute("href")
    map_arguments(SURVEY[::-1], text_column=TOPIC, out=folder)
    with serving(folder) as address:
        expect(open_app(address + link).locator("#whole .full-text")).to_contain_text("shoes")


def test_deleting_an_excluded_senders_row_excludes_nobody_else(open_app, tmp_path):
    rows, folder = pd.DataFrame({"comment": [LETTER] * 3}), tmp_path / "map"
    map_arguments(rows, TOPIC, out=folder)
    with serving(folder) as address:
        page = open_app(f"{address}#search=taxpayer")
        page.locator(".comments blockquote").first.focus()
        press(page, "x", "Enter")
    map_arguments(rows[1:], TOPIC, out=folder)
    with serving(folder) as address:
        page = open_app(address)
        expect(page.locator(".base-line")).to_contain_text("2 respondents")
        page.click("#screens >> text=History")
        expect(page.locator("#screen")).to_contain_text("Edits that no longer apply")
