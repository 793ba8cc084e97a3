"""Take the manual's pictures of the app, on the sample: python -m docs.pictures"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

SAMPLE = Path(__file__).parents[1] / "data/sample/survey.csv"
PICTURES = Path(__file__).with_name("pictures")
WIDTH = 1100
BAR_HEIGHT = 75  # with a margin
MINUTES_TO_WAIT = 20  # The first run fetches the models.


def take(page: Page, name: str, height: int, top: str | None = None) -> None:
    """Picture the page from its start, or from the heading `top`."""
    page.evaluate("lastInLine.then(() => say(''))")
    page.set_viewport_size({"width": WIDTH, "height": height})
    page.evaluate("scrollTo(0, 0)")
    if top:
        box = page.get_by_text(top).first.bounding_box()
        assert box is not None
        page.evaluate("y => scrollTo(0, y)", box["y"] - BAR_HEIGHT)
    page.screenshot(path=PICTURES / f"{name}.png")


def walk_through(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_selector(".drop")
    take(page, "start", 440)

    page.set_input_files("input[type=file]", SAMPLE)
    page.wait_for_selector(".planned.analysed")
    take(page, "plan", 1100)

    page.click("#run")
    page.wait_for_selector(".point")
    take(page, "map", 1300)

    page.locator(".point:not(.broad) summary").first.click()
    take(page, "review", 760, top="Points made")

    page.click("#screens >> text=Export")
    page.check("text=fit to publish")
    # No quote of the sample has a personal detail, so mask a word as a person would.
    quote = page.locator(".item.is-quote").first
    word = max(quote.locator(".words").inner_text().rstrip(".").split(), key=len)
    quote.get_by_text("Mask words").click()
    page.fill("#answer", word)
    page.keyboard.press("Enter")
    take(page, "publishing", 760)


def main() -> None:
    command = [sys.executable, "-m", "argsift", "review", "--no-browser"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(60_000 * MINUTES_TO_WAIT)
        # The list of recent maps would show the author's own.
        environment = os.environ | {"XDG_STATE_HOME": folder}
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout is not None
                walk_through(page, server.stdout.readline().split()[-1])
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
