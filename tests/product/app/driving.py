"""Serving the app on loopback, and working it as a person would."""

import socket
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import httpx

from argsift.review.app.desk import Desk
from argsift.review.app.server import server_for
from tests.maps import Review
from tests.product.pages import violations

KEY_NAMES = ("Enter", "ArrowDown", "Escape", "Tab", "Shift+Tab", "Shift+U", "Control+z")
COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("command.py")))


@contextmanager
def serving(folder):
    with closing(Desk(folder.parent, Review, COMMAND)) as desk:
        desk.open(folder)
        with serving_desk(desk) as address:
            yield address


@contextmanager
def serving_desk(desk):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server, address = server_for(desk, listener)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


def client(address):
    base, token = address.split("/?token=")
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=base, headers=headers, trust_env=False, timeout=60)


def revision(page):
    """Once every request that the page has made is answered and drawn."""
    return page.evaluate("lastInLine.then(() => state.revision)")


@contextmanager
def saving(page, edits=1):
    before = revision(page)
    yield
    assert revision(page) == before + edits


def press(page, *keys, saves=True):
    """Types what is not the name of a key, and waits until the edit is drawn."""
    with saving(page, int(saves)):
        for key in keys:
            if len(key) == 1 or key in KEY_NAMES:
                page.keyboard.press(key)
            else:
                page.keyboard.insert_text(key)


def find(page, query):
    page.fill("#search", query)
    page.press("#search", "Enter")


def cited(page):
    return page.locator(".comments cite a").all_inner_texts()


def quote(page, text):
    return page.locator(".point blockquote:visible", has_text=text).first


def edit_elsewhere(api, action, **details):
    """As another tab would."""
    sent = {"revision": api.get("/api/state").json()["revision"], "edit": {"action": action}}
    sent["edit"] |= details
    answer = api.post("/api/edits", json=sent)
    assert answer.is_success, answer.text


def assert_usable(page):
    """On a phone too."""
    page.set_viewport_size({"width": 390, "height": 800})
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.set_viewport_size({"width": 1280, "height": 800})
