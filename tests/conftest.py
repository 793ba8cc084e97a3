import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from argsift.models import person_names
from tests.stand_ins import find_listed_names
from tests.tiny import write_tiny_encoder

# Two test processes share the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# They also share converted networks, which stay out of the user's own cache.
CACHE = tempfile.TemporaryDirectory()
os.environ.setdefault("ARGSIFT_CACHE", CACHE.name)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

MIRROR = os.environ.get("ARGSIFT_MIRROR", "")


@pytest.fixture(autouse=True)
def no_mirror_unless_asked(monkeypatch):
    monkeypatch.delenv("ARGSIFT_MIRROR", raising=False)


@pytest.fixture(autouse=True)
def no_name_model(monkeypatch):
    """Any export may be a copy to publish, also one that the app's server makes."""
    monkeypatch.setattr(person_names, "find_names", find_listed_names)


@pytest.fixture(scope="session")
def mirror():
    if not MIRROR or not Path(MIRROR).is_dir():
        pytest.skip("needs the real corpora: set ARGSIFT_MIRROR to a folder that has them")
    return Path(MIRROR).resolve()


@pytest.fixture(scope="session")
def reference(mirror):
    if not (folder := mirror.with_name("reference")).is_dir():
        pytest.skip("needs the folder `reference` beside ARGSIFT_MIRROR")
    return folder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return str(write_tiny_encoder(tmp_path_factory.mktemp("tiny")))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if program is None:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
