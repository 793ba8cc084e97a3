"""The start screen: from a file to an open map, with no command line."""

import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from argsift import ArgumentMap
from argsift.errors import InputError
from argsift.review.app.desk import Desk
from tests.chat_server import StandInServer, data_of
from tests.maps import Review, map_arguments
from tests.product import survey_exports as survey
from tests.product.app.driving import COMMAND, assert_usable, client, press, serving_desk
from tests.product.test_llm import ANSWERS, ROWS, TOPIC, form_of

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".drop").dispatchEvent(drop);
}"""
ENDLESS = "import time, tqdm; b = tqdm.tqdm(desc='Judging', total=40, initial=10); time.sleep(600)"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def address(home):
    with closing(Desk(home, Review, COMMAND)) as desk, serving_desk(desk) as address:
        yield address


def choose(page, button, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(path)
    page.wait_for_selector("#outcome p")


def enter(field, text):
    field.fill(text)
    field.blur()
    field.page.evaluate("lastInLine")


def row(page, header):
    return page.locator(".planned", has=page.get_by_role("heading", name=header, exact=True))


def run(page):
    page.click("#run")
    page.wait_for_selector("#screens a", timeout=120_000)


def upload(api, name, content):
    begun = api.post("/api/draft", json={"files": [{"name": name, "size": len(content)}]})
    assert begun.is_success, begun.text
    assert api.put(f"/api/draft/files/{name}", content=content).is_success


def test_from_an_export_to_the_review_and_on_to_late_responses(open_app, address, home, tmp_path):
    everyone = survey.people(50)
    page = open_app(address, ready=".drop")
    assert_usable(page)
    choose(page, "Choose a file", survey.export(tmp_path, survey.microsoft_forms, everyone[:40]))
    expect(row(page, "Name")).to_contain_text(everyone[0].name)
    expect(row(page, survey.WHY).locator("select").first).to_have_value("explanation")

    row(page, survey.OTHER).locator("select").select_option("omitted")
    row(page, survey.BENEFIT).locator("summary").click()
    enter(row(page, survey.BENEFIT).get_by_label("The question in the report"), "What is best?")
    enter(page.get_by_label("The map's folder"), "library")
    page.reload()
    expect(row(page, survey.OTHER).locator("select")).to_have_value("omitted")
    row(page, survey.SUNDAYS).locator("summary").click()
    assert_usable(page)

    run(page)
    yes = sum(one.sundays == "Yes" for one in everyone[:40])
    expect(page.locator(".legend .pro").first).to_contain_text(f"For ({yes})")
    expect(page.locator(".contents")).to_contain_text("What is best?")
    expect(page.locator(".contents")).not_to_contain_text(survey.OTHER)
    assert [path.name for path in home.iterdir()] == ["library"]
    assert set(ArgumentMap.load(home / "library").positions["source"]) == {"microsoft_forms.xlsx"}
    page.locator(".point summary").first.focus()
    press(page, "r", "My name", "Enter")

    page.click("text=All maps")
    late = survey.export(tmp_path, survey.microsoft_forms, everyone[40:])
    choose(page, "Add late responses", late)
    expect(page.locator("#outcome")).to_contain_text("would leave it")
    expect(page.locator("#run")).to_be_disabled()
    with client(address) as api:
        assert "whole new export" in api.post("/api/draft/run").json()["error"]
    page.click("text=Choose another file")
    choose(page, "Add late responses", survey.export(tmp_path, survey.microsoft_forms, everyone))
    run(page)
    yes = sum(one.sundays == "Yes" for one in everyone)
    expect(page.locator(".legend .pro").first).to_contain_text(f"For ({yes})")
    expect(page.locator("#questions")).to_contain_text("My name")
    expect(page.locator(".contents")).to_contain_text("What is best?")


def test_a_dropped_file_is_explained_as_in_the_terminal(open_app, address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "<b>.xlsx").write_text("no workbook")
    with pytest.raises(InputError) as refusal:
        map_arguments("<b>.xlsx")
    page = open_app(address, ready=".drop")
    page.evaluate(DROP, ["<b>.xlsx", "no workbook"])
    expect(page.locator("#outcome")).to_have_text(str(refusal.value))
    expect(page.locator("#run")).to_be_disabled()

    page.click("text=Choose another file")
    page.wait_for_selector(".drop")
    page.evaluate(DROP, ["letter.txt", "The plan is good for the air."])
    expect(page.locator("#outcome")).to_contain_text("--topic")
    enter(page.get_by_label("Topic"), "Close the street")
    expect(page.locator("#outcome")).to_have_text("1 text will be mapped.")


def test_a_run_with_a_language_model(open_app, address, home, tmp_path, monkeypatch):
    monkeypatch.setenv("ARGSIFT_CACHE", str(tmp_path / "cache"))
    page = open_app(address, ready=".drop")
    page.evaluate(DROP, ["comments.csv", ROWS.to_csv(index=False)])
    enter(page.get_by_label("Topic"), TOPIC)
    with StandInServer(lambda sent: ANSWERS[form_of(sent)](data_of(sent))) as server:
        page.click("text=Use a language model")
        enter(page.get_by_label("Model"), "small")
        enter(page.get_by_label("Most texts"), "90")
        enter(page.get_by_label("Server").last, server.url)
        notice = f"Up to 90 comments and quotes go to small at 127.0.0.1:{server.server_port}"
        expect(page.locator("#outcome")).to_contain_text(notice)
        assert server.requests == []
        run(page)
    expect(page.locator("#questions")).to_contain_text("Worse trade")
    expect(page.locator(".commentary")).to_contain_text("Written by a language model (small)")
    assert ArgumentMap.load(home / "comments-map").run["llm"]["budget"] == 90


def test_a_run_outlives_its_server_and_can_be_cancelled(open_app, home, tmp_path):
    with closing(Desk(home, Review, (sys.executable, "-c", ENDLESS))) as killed:
        with serving_desk(killed) as address, client(address) as api:
            upload(api, "survey.csv", survey.export(tmp_path).read_bytes())
            assert api.post("/api/draft/run").is_success
            assert api.post("/api/draft/run").status_code == 409

        with closing(Desk(home)) as desk, serving_desk(desk) as address:
            page = open_app(address, ready="progress")
            expect(page.locator("#stage")).to_have_text("Judging: 10 of 40", timeout=60_000)
            page.click("text=Cancel")
            expect(row(page, survey.SUNDAYS)).to_be_visible()
            assert not killed.job.is_running()
    assert not (home / "survey-map").exists()


def test_a_failed_run_gives_its_message_and_keeps_the_plan(open_app, home, tmp_path):
    failing = (sys.executable, "-c", "raise SystemExit('Error: The disk is full.')")
    with closing(Desk(home, Review, failing)) as desk, serving_desk(desk) as address:
        page = open_app(address, ready=".drop")
        choose(page, "Choose a file", survey.export(tmp_path))
        page.click("#run")
        expect(page.get_by_role("alert")).to_have_text("The disk is full.", timeout=60_000)
        expect(page.locator("#run")).to_be_enabled()


@pytest.mark.filterwarnings("error::UserWarning")  # which the terminal would show
def test_the_guards_and_limits_cover_the_start_screen(api, home, folder, tmp_path):
    routes = ["GET /start", "GET /api/start", "POST /api/open", "POST /api/draft"]
    routes += ["PUT /api/draft/files/a.csv", "POST /api/draft/run", "DELETE /api/draft"]
    for headers, status in [({"Authorization": ""}, 401), ({"Origin": "null"}, 403)]:
        for route in routes:
            assert api.request(*route.split(), headers=headers).status_code == status

    for name, size, cause in [("big.csv", 501_000_000, "500 MB"), ("../a.csv", 1, "not the name")]:
        refusal = api.post("/api/draft", json={"files": [{"name": name, "size": size}]})
        assert cause in refusal.json()["error"]
    assert list(home.iterdir()) == []

    upload(api, "large.csv", b"\n" * 11_000_000)
    upload(api, "survey.csv", survey.export(tmp_path).read_bytes())
    assert api.put("/api/draft/files/other.csv", content=b"a").status_code == 400
    assert (home / ".argsift-draft").stat().st_mode & 0o077 == 0
    for taken, cause in [(folder, "already a map"), (tmp_path, "not empty")]:
        api.put("/api/draft", json={"out": str(taken)})
        assert cause in api.post("/api/draft/run").json()["error"]


@pytest.mark.filterwarnings("error::UserWarning")  # which the terminal would show
def test_a_page_cannot_edit_the_map_that_was_opened_after_it(api, folder, saved):
    assert api.get("/api/state").status_code == 410
    api.post("/api/open", json={"folder": str(saved)})
    first = {"X-Opening": api.get("/api/state").json()["opening"]}
    api.post("/api/open", json={"folder": str(folder)})
    hide = {"revision": 0, "edit": {"action": "hide_point", "point": 3}}
    assert api.post("/api/edits", json=hide, headers=first).status_code == 410
    listed = {one["folder"] for one in api.get("/api/start").json()["recent"]}
    assert listed == {str(folder), str(saved)}
