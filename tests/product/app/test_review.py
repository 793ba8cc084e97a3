"""The review app: its API and guards on loopback, and its page in Chromium."""

import re
import shutil
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from argsift import ArgumentMap
from argsift.errors import InputError
from argsift.outputs.page import SHARED_SCRIPTS, inline_script
from argsift.review.app.page import REVIEW_SCRIPTS, START_SCRIPTS
from argsift.review.app.server import serve
from tests.maps import map_arguments
from tests.product.app.driving import press, quote, saving, serving
from tests.product.pages import MARKUP, SURVEY, TOPIC, count, point, violations


def test_only_its_own_page_and_token_get_an_answer(api, address):
    port = api.base_url.port
    hide = {"revision": 0, "edit": {"action": "hide_point", "point": 3}}
    for headers, status in [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Host": f"example.org:{port}"}, 403),
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": f"http://127.0.0.1:{port + 1}"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert api.get("/", headers=headers).status_code == status
        assert api.get("/api/map", headers=headers).status_code == status
        assert api.post("/api/edits", json=hide, headers=headers).status_code == status
    assert api.get("/api/state").json()["revision"] == 0
    assert api.get(address, headers={"Authorization": ""}).status_code == 200


@pytest.mark.filterwarnings("error::UserWarning")  # which the terminal would show
def test_the_api_sends_changes_and_names_faults(api):
    def edit(revision, **edit):
        return api.post("/api/edits", json={"revision": revision, "edit": edit})

    [comment] = api.get("/api/comments", params={"offset": 2, "count": 1}).json()
    assert comment["id"] == "a3"
    answer = edit(0, action="move_quotes", quotes=[comment["sentences"][1]["sentence"]], point=4)
    assert answer.json()["map"]["comments"]["number"] == [comment["comment"]]
    counts = {row["name"]: row["comments"] for row in api.get("/api/points").json()}
    assert (counts["Lost trade"], counts["<u>Too dear</u>"]) == (4, 5)

    stale = edit(0, action="undo")
    assert (stale.status_code, stale.json()["revision"]) == (409, 1)
    for faulty, cause in [
        (edit(1, action="rename_point", point=99, name="x"), "99"),
        (edit(1, action="rename_point", point=3, name=" "), "name: is blank"),
        (api.get("/api/sample", params={"topic": "trams"}), "no topic 'trams'"),
        (api.get("/api/export", params={"format": "labels", "publish": True}), "full text"),
    ]:
        assert faulty.status_code == 400
        assert cause in faulty.json()["error"]
    assert "/api/edits" in api.get("/api/openapi.json").json()["paths"]


def test_a_port_in_use_is_named(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="in use"):
        serve(folder, taken.getsockname()[1], open_browser=False)


def test_every_edit_by_keyboard(open_app, address):
    page = open_app(f"{address}#question=1&point=3")
    expect(point(page, "Lost trade")).to_be_focused()
    press(page, "r", MARKUP, "Enter")
    expect(point(page, "hacked").locator(".name")).to_have_text(MARKUP)
    press(page, "u")
    expect(point(page, "Lost trade")).to_be_focused()

    press(page, "j", saves=False)
    expect(quote(page, "The same words")).to_be_focused()
    press(page, "a", "dear", "Enter")
    expect(count(page, "Too dear")).to_have_text("6")
    press(page, "p")
    expect(quote(page, "The same words")).to_contain_text("Pinned")

    quote(page, "my trade too").focus()
    press(page, " ", "j", " ", "s", "Family firms", "Enter")
    expect(count(page, "Family firms")).to_have_text("2")
    expect(count(page, "Lost trade")).to_have_text("3")

    quote(page, "Maybe").focus()
    press(page, "2")
    expect(page.locator(".legend .con")).to_contain_text("(7)")
    quote(page, "Maybe").focus()
    press(page, "m", "family", "Enter")
    expect(count(page, "Family firms")).to_have_text("3")
    expect(page.locator(":focus")).to_have_count(1)  # a neighbour took the focus

    point(page, "Family firms").focus()
    press(page, "m", "lost", "Enter")
    expect(count(page, "Lost trade")).to_have_text("5")
    quote(page, "brother").focus()
    press(page, "f", "no argument", "Enter")
    quote(page, "Maybe").focus()
    press(page, "Enter", "x", "A duplicate", "Enter")  # in the whole comment, which then closes
    expect(page.locator(".point blockquote:focus")).to_have_count(1)
    expect(count(page, "Lost trade")).to_have_text("3")
    expect(page.locator(".base-line")).to_contain_text("9 respondents")

    point(page, "Too dear").focus()
    press(page, "f")
    expect(page.locator(".column.pro")).to_contain_text("Too dear")
    press(page, "h")
    expect(point(page, "Too dear")).to_have_count(0)
    press(page, "Control+z")
    press(page, "Shift+U")
    press(page, "n", "Buses", "Tab", "ArrowDown", "Shift+Tab", "Enter", saves=False)
    press(page, "Enter")
    expect(page.locator(".column.con")).to_contain_text("Buses")

    # The changes that were sent add up to the whole map.
    drawn = page.inner_text("#questions")
    page.reload()
    expect(point(page, "Buses")).to_be_visible()
    assert page.inner_text("#questions") == drawn
    assert page.evaluate("[window.hacked, document.querySelector('img, i, u')]") == [None, None]
    assert violations(page) == []

    page.click("#screens >> text=History")
    page.click("text=Include again")
    expect(page.locator("#screen")).not_to_contain_text("Excluded comments")
    page.go_back()
    expect(page.locator(".base-line")).to_contain_text("10 respondents")


def test_the_queue_teaches_only_after_a_preview(open_app, tmp_path):
    map_arguments(SURVEY, text_column=TOPIC, out=tmp_path / "map")
    with serving(tmp_path / "map") as address:
        page = open_app(f"{address}#screen=queue")
        cited = page.locator(".card cite")
        seen = [cited.inner_text()]
        for key in ("2", "Enter"):
            press(page, key)
            seen.append(cited.inner_text())
        assert len(set(seen)) == 3
        press(page, "u")
        expect(cited).to_have_text(seen[1])
        press(page, "s", saves=False)
        expect(cited).not_to_have_text(seen[1])

        page.click("text=Show what would change")
        assert page.evaluate("lastInLine.then(() => state.revision)") == 3
        expect(page.locator("#screen")).to_contain_text("From 1 label")
        with saving(page):
            page.dblclick("text=Apply these changes")
    assert ArgumentMap.load(tmp_path / "map").run["edits"]["learned_from"] == 1


def test_a_killed_server_loses_no_edit_and_the_page_says_so(open_app, folder):
    command = [sys.executable, "-m", "argsift", "review", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = open_app(f"{server.stdout.readline().split()[-1]}#point=3")
            press(page, "r", "Kept", "Enter")
        finally:
            server.kill()
    press(page, "r", "Lost", "Enter", saves=False)
    expect(page.locator("#prompt")).to_contain_text("cannot be reached")
    expect(page.locator("#answer")).to_have_value("Lost")
    expect(point(page, "Kept")).to_be_visible()
    with serving(folder) as address:
        expect(point(open_app(address), "Kept")).to_be_visible()
        for file in ("clusters.csv", "report.html"):
            assert "Kept" in (folder / file).read_text("utf-8")


@pytest.mark.parametrize("scripts", [[*SHARED_SCRIPTS, *REVIEW_SCRIPTS], START_SCRIPTS])
def test_no_script_replaces_anothers_function(scripts):
    source = inline_script(scripts)["script"]
    names = re.findall(r"^(?:async )?(?:function|const|let|class) (\w+)", source, re.MULTILINE)
    assert [name for name, times in Counter(names).items() if times > 1] == []


@pytest.mark.parametrize("name", ["map", "format_2/edited"])
def test_a_released_map_opens_on_every_screen(open_app, tmp_path, name):
    stored = Path(__file__).parents[2] / "released/stored" / name
    with serving(shutil.copytree(stored, tmp_path / "map")) as address:
        page = open_app(address)
        page.locator(".point:not(.broad) summary").first.click()
        expect(page.locator(".point blockquote:visible").first).to_be_visible()
        for screen in page.locator("#screens a").all_inner_texts()[1:]:
            page.click(f"#screens >> text={screen}")
            expect(page.locator("#screen")).not_to_contain_text("Loading")
