"""A start that finds its data folder in use by a copy that is running, or still starting, or just ending."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

from runtime.folder import AlreadyRunning, occupied

PATIENCE_SECONDS = 90


def occupy_or_find_running(data: Path, held: ExitStack, last_address: Callable[[], str | None]) -> bool:
    """True once the folder is ours. False once the copy that has it answers."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            held.enter_context(occupied(data))
            return True
        except AlreadyRunning:
            if (address := last_address()) and _is_panggung(address):
                return False
            if time.monotonic() > deadline:
                raise
        time.sleep(0.3)


def _is_panggung(address: str) -> bool:
    from http.client import HTTPConnection, HTTPException

    try:
        with closing(HTTPConnection(urlsplit(address).netloc, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().getheader("Server") == "Panggung"
    except (OSError, HTTPException):
        return False
