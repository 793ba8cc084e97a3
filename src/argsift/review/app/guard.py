"""Who may talk to the review server: its own page, and programs that have its token."""

import secrets

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
MAX_BODY_BYTES = 10_000_000  # an edit that names every sentence of the largest map fits
PAGES = ("/", "/start")
UPLOADS = "/api/draft/files/"  # These have the limit of any input file, which their route checks.
HEADERS = [
    (b"cache-control", b"no-store"),
    (b"referrer-policy", b"no-referrer"),  # the page's address holds the token
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
]


class Guard:
    """Any web site can make a browser send requests to loopback, also under the site's own name."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app = app
        self.token = token.encode()
        suffix = "" if port == 80 else f":{port}"
        self.hosts = {LOOPBACK + suffix, "localhost" + suffix}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *HEADERS]
            await send(message)

        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> JSONResponse | None:
        host = request.headers.get("host")
        if host not in self.hosts:
            return error(403, f"This server answers only as {LOOPBACK} or localhost.")
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return error(403, "This server answers only its own page.")
        # No cookie: a browser would send it to every other server on this machine too.
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        if request.scope["path"] in PAGES:
            token = request.query_params.get("token", token)
        if not secrets.compare_digest(token.encode(), self.token):
            return error(401, "Open the whole address that `argsift review` printed.")
        is_large = int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES
        if is_large and not request.scope["path"].startswith(UPLOADS):
            return error(413, f"A request may have at most {MAX_BODY_BYTES:,} bytes.")
        return None


def error(status: int, message: str, **details: object) -> JSONResponse:
    return JSONResponse({"error": message, **details}, status)
