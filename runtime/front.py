"""How a run shows itself outside the browser: as lines in a terminal, or on Windows as a tray icon."""

import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Protocol

import click

from runtime.hub import Hub

BROWSER_WAIT_SECONDS = 10


@dataclass(frozen=True)
class Running:
    """What a front may know of the show."""

    login_link: Callable[[], str]
    connection: Callable[[], str]
    is_live: Callable[[], bool]
    hub: Hub
    link_topic: str  # Published when `connection` changes.


class Front(Protocol):
    always_reopens: bool  # Whether a second start opens Beranda even when it names a port.

    def shown(self) -> AbstractContextManager[object]:
        """Lasts from taking the data folder until all is put away."""

    def ready(self, running: Running) -> None: ...


class Terminal:
    always_reopens = False  # A script that names a port is told that the data folder is in use.

    def shown(self) -> AbstractContextManager[object]:
        return nullcontext()

    def ready(self, running: Running) -> None:
        click.echo("Ctrl-C: berhenti / stop")


def prepare_output() -> None:
    """Without a console there are no streams, and on Windows a redirected one would be cp1252."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: PTH123, SIM115
        else:
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def open_browser(url: str) -> threading.Thread:
    """From a thread, since on Linux the call can last as long as the browser."""
    opening = threading.Thread(target=webbrowser.open, args=[url], daemon=True)
    opening.start()
    return opening
