"""Giving a folder one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from argsift.errors import Conflict, InputError


@contextmanager
def exclusive(path: Path, busy: str | None = None) -> Iterator[None]:
    """Holds the lock file `path`, which the system releases if the process dies.

    If another holds it, this waits or, given the message `busy`, raises it as a `Conflict`.
    """
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=0 if busy else -1)
    except Timeout:
        raise Conflict(busy) from None
    except OSError as error:
        raise InputError(f"Cannot write in {path.parent}: {error.strerror}.") from error
    try:
        yield
    finally:
        with suppress(OSError):  # Windows removes it on release.
            path.unlink()
        lock.release()
