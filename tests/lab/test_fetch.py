"""Downloads, against a server on the loopback address."""

import hashlib
import io
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from argsift import InputError
from argsift_lab.corpora.catalogue import Corpus

CONTENT = b"topic,sentence\n" * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path)
        if body is None:
            return self.send_error(self.server.absent)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.server.cut_offs -= 1
        return self.wfile.write(body[:100] if self.server.cut_offs >= 0 else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("pooch.core.time.sleep", lambda _: None)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.files, running.requests, running.cut_offs = {"/a.csv": CONTENT}, [], 0
        running.absent = 404
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def corpus(**fields):
    return Corpus(
        **{"name": "toy", "shape": "pairs", "credit": "", "files": {"a.csv": SHA256}} | fields
    )


def test_a_cut_off_download_is_retried_and_a_whole_file_is_not_fetched_again(server, tmp_path):
    server.cut_offs = 2
    for _ in range(2):
        corpus(folder_url=server.url).fetch(tmp_path)
    assert (tmp_path / "a.csv").read_bytes() == CONTENT
    assert len(server.requests) == 3


@pytest.mark.parametrize("cause", ["wrong checksum", "was cut off", "404", "no connection"])
def test_a_failure_is_named_and_leaves_no_file(server, tmp_path, cause):
    server.files = {"wrong checksum": {"/a.csv": b"other"}, "404": {}}.get(cause, server.files)
    server.cut_offs = 99 * (cause == "was cut off")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = (
            f"http://127.0.0.1:{deaf.getsockname()[1]}" if cause == "no connection" else server.url
        )
        with pytest.raises(InputError, match=cause):
            corpus(folder_url=url).fetch(tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", ["folder", "url"])
def test_the_mirror_comes_first(server, tmp_path, monkeypatch, kind):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/a.csv").write_bytes(CONTENT)
    server.files["/mirror/toy/a.csv"] = CONTENT
    monkeypatch.setenv(
        "ARGSIFT_MIRROR", str(tmp_path) if kind == "folder" else f"{server.url}/mirror/"
    )
    corpus(folder_url=server.url).fetch(tmp_path / "out")
    assert (tmp_path / "out/a.csv").read_bytes() == CONTENT
    assert "/a.csv" not in server.requests


def test_an_archive_is_fetched_once_and_unpacks_only_inside_its_folder(server, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in ("../outside.csv", "../../a.csv", "release/b.csv"):
            archive.writestr(name, CONTENT)
    server.files["/all.zip"] = packed.getvalue()
    files = {"a.csv": SHA256, "b.csv": SHA256}
    corpus(archive=f"{server.url}/all.zip", files=files).fetch(tmp_path / "x/y")
    assert sorted(tmp_path.rglob("*.csv")) == [tmp_path / "x/y/a.csv", tmp_path / "x/y/b.csv"]
    assert server.requests == ["/all.zip"]


def test_a_corpus_placed_by_hand_may_be_absent_or_differ_but_a_mirror_may_not(
    tmp_path, monkeypatch
):
    by_hand = corpus(by_hand="Ask for it.")
    by_hand.fetch(tmp_path / "toy")
    assert not by_hand.is_in(tmp_path / "toy")
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/a.csv").write_text("rebuilt")
    by_hand.fetch(tmp_path / "toy")
    assert (tmp_path / "toy/a.csv").read_text() == "rebuilt"
    monkeypatch.setenv("ARGSIFT_MIRROR", str(tmp_path))
    with pytest.raises(InputError, match="wrong checksum"):
        by_hand.fetch(tmp_path / "out")


def test_a_source_that_failed_is_not_asked_for_every_file(server, tmp_path):
    server.files = {f"/copy/{name}": CONTENT for name in "abc"}
    urls = {"publisher_url": f"{server.url}/gone", "folder_url": f"{server.url}/copy"}
    corpus(files=dict.fromkeys("abc", SHA256), **urls).fetch(tmp_path)
    assert set(server.requests) == {"/gone/a", "/copy/a", "/copy/b", "/copy/c"}


def test_files_with_no_checksum_come_from_the_mirror_but_replace_nothing(tmp_path, monkeypatch):
    (tmp_path / "shared/deep").mkdir(parents=True)
    (tmp_path / "shared/deep/a.csv").write_text("mirrored")
    by_hand = corpus(files={}, unchecked=["**/*.csv"], files_of="shared", by_hand="Ask for it.")
    by_hand.fetch(tmp_path / "out")
    assert not by_hand.is_in(tmp_path / "out")
    monkeypatch.setenv("ARGSIFT_MIRROR", str(tmp_path))
    by_hand.fetch(tmp_path / "out")
    assert by_hand.is_in(tmp_path / "out")
    (tmp_path / "out/deep/a.csv").write_text("mine")
    by_hand.fetch(tmp_path / "out")
    assert (tmp_path / "out/deep/a.csv").read_text() == "mine"


@pytest.mark.parametrize("status", [403, 404])
def test_a_mirror_may_lack_a_corpus_that_is_placed_by_hand(server, tmp_path, monkeypatch, status):
    monkeypatch.setenv("ARGSIFT_MIRROR", server.url)
    server.absent = status
    corpus(by_hand="Ask for it.").fetch(tmp_path)
    assert server.requests and not list(tmp_path.iterdir())
    server.absent = 503
    with pytest.raises(InputError, match="503"):
        corpus(by_hand="Ask for it.").fetch(tmp_path)
