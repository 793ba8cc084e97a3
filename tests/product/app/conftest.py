import shutil

import pytest

from tests.product.app.driving import client, serving
from tests.product.pages import save, survey_map


@pytest.fixture(autouse=True)
def own_list_of_recent_maps(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(scope="package")
def saved(tmp_path_factory):
    save(survey_map(), folder := tmp_path_factory.mktemp("review") / "map")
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
