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
def open_app(tab):
    problems = []
    listeners = {
        "pageerror": lambda error: problems.append(error),
        "request": lambda sent: "//127.0.0.1:" in sent.url or problems.append(sent.url),
    }

    def open_(address, ready="#screens a"):
        tab.set_viewport_size({"width": 1280, "height": 800})
        tab.goto(address)
        tab.wait_for_selector(ready)
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert problems == []
