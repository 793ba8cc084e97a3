"""Running the review app on this machine."""

import contextlib
import os
import secrets
import signal
import socket
import threading
import webbrowser
from pathlib import Path

import uvicorn

from argsift.errors import InputError
from argsift.review.app.application import create_app
from argsift.review.app.desk import Desk
from argsift.review.app.guard import LOOPBACK

MAX_PORT = 65_535


def serve(folder: Path | None, port: int = 0, open_browser: bool = True) -> None:
    """Serve the map in `folder`, or else the start screen, until Ctrl+C. Port 0 is any free one."""
    with _listening(port) as listener, contextlib.closing(Desk(Path.cwd())) as desk:
        if folder is not None:
            desk.open(folder)
        server, address = server_for(desk, listener)
        # uvicorn raises the signal again after it stops, and the tables are still to be written.
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            print(f"{f'Review {folder}' if folder else 'Start'} at {address}", flush=True)
            print("Each edit is saved at once. Stop with Ctrl+C.", flush=True)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.run([listener])


def server_for(desk: Desk, listener: socket.socket) -> tuple[uvicorn.Server, str]:
    """Return a server that is yet to run, and its address with a new token."""
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    # An access log would hold the token.
    config = uvicorn.Config(
        create_app(desk, port, token),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        lifespan="off",
        ws="none",
    )
    return uvicorn.Server(config), f"http://{LOOPBACK}:{port}/?token={token}"


def _listening(port: int) -> socket.socket:
    if not 0 <= port <= MAX_PORT:
        raise InputError(f"--port must be from 0 to {MAX_PORT}.")
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot listen on port {port}: {reason}. Leave out --port.") from error
    # Otherwise a small answer waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
