"""A stand-in for the Hugging Face hub on loopback, with one model and faults on demand."""

import hashlib
import math
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT = "c0ffee00" * 5


class MockHub(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = files  # contents by name
        self.faults = {}  # by name: a status, or "cut"
        self.lasts = math.inf  # for how many requests for a file its fault lasts
        self.missing_status = 404
        self.requests = []
        self.address = f"127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def environment(self, home):
        """Under this, a process knows no other hub, proxy or cached model."""
        kept = {
            name: value
            for name, value in os.environ.items()
            if not (name.startswith("HF_") or name.lower().endswith("_proxy"))
        }
        return kept | {
            "HF_ENDPOINT": f"http://{self.address}",
            "HF_HOME": str(home),
            "HF_HUB_DISABLE_TELEMETRY": "1",
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.requests.append(name)
        fault = hub.faults.get(name) if hub.requests.count(name) <= hub.lasts else None
        if isinstance(fault, int) or name not in hub.files:
            self.send_error(fault or hub.missing_status)
        else:
            content = hub.files[name]
            self.send_response(200)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass
