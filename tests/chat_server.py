"""A stand-in for a language model's server, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Raw(NamedTuple):
    """A response as it is to be sent, in place of a well-formed completion."""

    status: int
    body: object
    headers: tuple = (("retry-after-ms", "1"),)


def completion(content, finish_reason="stop", prompt_tokens=None):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return Raw(200, {"choices": [choice], "usage": {"prompt_tokens": prompt_tokens}})


def refusal(status, message):
    return Raw(status, {"error": {"message": message}})


def data_of(request):
    return json.loads(request["messages"][-1]["content"])


class StandInServer(ThreadingHTTPServer):
    """`answer(request)` gives the model's reply as a dict, or a `Raw` response."""

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.requests, self.keys = [], set()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that has given up is no error."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.add(self.headers["Authorization"])
        reply = self.server.answer(request)
        status, body, headers = reply if isinstance(reply, Raw) else completion(json.dumps(reply))
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for header in [*headers, ("Content-Type", "application/json")]:
            self.send_header(*header)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
