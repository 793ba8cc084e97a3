import shutil
from dataclasses import replace

import pandas as pd
import pytest

from argsift.maps.tables import CLUSTER_COLUMNS, shaped
from argsift.outputs.page import render_map
from tests.product.app.driving import client, serving
from tests.product.pages import TOPIC, save, survey_map


@pytest.fixture(autouse=True)
def own_list_of_recent_maps(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(scope="package")
def survey():
    return survey_map()


@pytest.fixture(scope="package")
def saved(survey, tmp_path_factory):
    save(survey, folder := tmp_path_factory.mktemp("review") / "map")
    return folder


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "map")


@pytest.fixture
def address(folder):
    with serving(folder) as address:
        yield address


@pytest.fixture
def api(address):
    with client(address) as api:
        yield api


@pytest.fixture(scope="package")
def tab(browser):
    """One for all tests, as a new one costs more than most of them."""
    page = browser.new_page()
    page.set_default_timeout(30_000)
    yield page
    page.close()


@pytest.fixture
def visit(tab):
    """Opens an address, and fails the test on a script's error or a request to anywhere else."""
    problems = []
    own = ("file:", "http://127.0.0.1:", "blob:http://127.0.0.1:")
    listeners = {
        "pageerror": lambda error: problems.append(error),
        # A browser also logs each refusal that the app then explains.
        "console": lambda said: "Failed to load" in said.text or problems.append(said.text),
        "request": lambda sent: sent.url.startswith(own) or problems.append(sent.url),
    }

    def visit_(address, width=1280):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(address)
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield visit_
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert problems == []


@pytest.fixture
def open_app(visit):
    def open_(address, ready="#screens a"):
        page = visit(address)
        page.wait_for_selector(ready)
        return page

    return open_


@pytest.fixture
def open_map(visit, survey, tmp_path):
    def open_(tables=survey, address="", width=1280):
        (tmp_path / "report.html").write_text(render_map(tables), "utf-8")
        return visit((tmp_path / "report.html").as_uri() + address, width)

    return open_


@pytest.fixture(scope="package")
def large():
    """40 points of 3 comments, 30 groups, and a topic that cannot be broken at a space."""
    rows = pd.DataFrame({TOPIC: [f"Good air {n}" for n in range(120)]})
    made = survey_map(rows.assign(age=[f"Ward {n % 30}" for n in range(120)]), topic="x" * 200)
    points = pd.DataFrame({"cluster": range(40), "topic": "x" * 200, "stance": "pro"})
    points = shaped(points.assign(name=[f"Point{n:02}" for n in range(40)]), CLUSTER_COLUMNS)
    sentences = made.sentences.assign(cluster=made.sentences["comment"].astype("Int64") % 40)
    return replace(made, sentences=sentences, clusters=points).recounted()
