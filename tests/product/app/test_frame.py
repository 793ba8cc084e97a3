"""Editing the list of points in the app."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.product.app.driving import assert_usable, edit_elsewhere, press, saving, serving
from tests.product.pages import TOPIC, count, point, save


def test_broad_points_are_made_filled_renamed_and_dissolved(open_app, address):
    page = open_app(f"{address}#question=1&point=3")
    press(page, "g", "Money", "Enter")
    expect(point(page, "Lost trade")).to_contain_text("Under “Money”")
    point(page, "Too dear").focus()
    press(page, "g", "mon", "Enter")
    expect(count(page, "Money")).to_have_text("8")
    expect(point(page, "Too dear")).to_be_focused()

    point(page, "Money").focus()
    press(page, "r", "Costs", "Enter")
    press(page, "d")
    expect(page.locator(".column.con .name")).to_have_text(["Lost trade", "<u>Too dear</u>"])

    point(page, "Health").click()
    point(page, "Less noise").focus()
    press(page, "g", "no broad", "Enter")
    expect(point(page, "Cleaner air")).to_contain_text("Under “Health”")
    expect(point(page, "Less noise")).not_to_contain_text("Health")


def test_a_written_point_shows_who_would_join_and_offers_more_like_them(open_app, address, api):
    edit_elsewhere(api, "hide_point", point=3)
    page = open_app(f"{address}#question=1")
    press(page, "n", "Bad for trade", "Tab", "ArrowDown", "Shift+Tab", "Enter", saves=False)
    offered = page.locator(".suggested label")
    expect(offered.filter(has_text="brother")).to_contain_text("id a11")
    assert_usable(page)
    everyone = offered.count()
    offered.filter(has_text="brother").get_by_role("checkbox").uncheck()
    with saving(page):
        page.click("text=Add the point")
    expect(count(page, "Bad for trade")).to_have_text(str(everyone - 1))

    press(page, "l", saves=False)
    expect(offered).to_have_count(1)
    offered.click()
    with saving(page):
        page.click("text=Move them here")
    expect(count(page, "Bad for trade")).to_have_text(str(everyone))


def test_likely_duplicates_are_merged(open_app, address, api):
    edit_elsewhere(api, "rename_point", point=3, name="Bad for trade")
    edit_elsewhere(api, "add_point", topic=TOPIC, stance="con", name="Trade would be bad")
    page = open_app(f"{address}#question=1")
    page.click("text=Likely duplicates")
    expect(page.get_by_role("option", name="into")).to_have_text(
        ["“Trade would be bad” into “Bad for trade”0 and 5"]
    )
    press(page, "Enter")
    expect(point(page, "Trade would be bad")).to_have_count(0)


def test_a_candidate_is_accepted(open_app, survey, tmp_path):
    clusters = survey.clusters.assign(candidate=survey.clusters["cluster"] == 3)
    save(replace(survey, clusters=clusters).recounted(), tmp_path / "map")
    with serving(tmp_path / "map") as address:
        page = open_app(f"{address}#point=3")
        expect(page.locator(".candidates .name")).to_have_text(["Lost trade"])
        press(page, "y")
        expect(page.locator(".candidates")).to_have_count(0)
        expect(point(page, "Lost trade")).to_be_focused()
