"""The server's side of exports: it starts their processes, passes their bytes on and knows how far they are."""

import logging
import tempfile
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Literal

import msgspec

from games.refusal import Refused
from runtime.children import start_child
from services.reports.exports.order import PIECE, Order

log = logging.getLogger(__name__)

MAX_AT_ONCE = 3
PROGRESS_KEPT = 50


class ExportFailed(ConnectionAbortedError):
    """Cuts the connection, so that the browser does not keep half a file as a whole one."""


@dataclass(slots=True)
class Progress:
    state: Literal["running", "done", "failed", "busy"] = "running"
    share: float = 0
    size: int = 0


class Downloads:
    def __init__(self) -> None:
        self._running: set[Download] = set()
        self._progress: OrderedDict[str, Progress] = OrderedDict()
        self._lock = threading.Lock()

    def begin(self, order: Order, ticket: str) -> "Download":
        """The page that asked chooses the `ticket`, and follows the download by it."""
        with self._lock:
            progress = self._progress[ticket] = Progress()
            while len(self._progress) > PROGRESS_KEPT:
                self._progress.popitem(last=False)
            self._running = {download for download in self._running if download.progress.state == "running"}
            if len(self._running) >= MAX_AT_ONCE:
                progress.state = "busy"
                raise Refused("exports_busy")
            download = Download(order, progress)
            self._running.add(download)
            return download

    def progress(self, ticket: str) -> Progress | None:
        return self._progress.get(ticket)

    def close(self) -> None:
        with self._lock:
            for download in self._running:
                download.cut()


class Download:
    """A response's body. The server closes it however the request ends."""

    def __init__(self, order: Order, progress: Progress) -> None:
        self.progress = progress
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the download
        self._process = start_child("services.reports.exports.child", low_priority=True, stderr=self._complaints)
        assert self._process.stdin
        assert self._process.stdout
        self._pieces: IO[bytes] = self._process.stdout
        with suppress(OSError), self._process.stdin as orders:  # If it is gone, reading finds that out.
            orders.write(msgspec.json.encode(order))

    def __iter__(self) -> Iterator[bytes]:
        while True:
            length, self.progress.share = PIECE.unpack(self._read(PIECE.size))
            if not length:
                self.progress.state = "done"
                return
            yield self._read(length)
            self.progress.size += length

    def cut(self) -> None:
        self._process.kill()

    def close(self) -> None:
        if self.progress.state == "running":
            self.progress.state = "failed"
        self.cut()
        self._process.wait()
        self._pieces.close()
        self._complaints.close()

    def _read(self, length: int) -> bytes:
        data = self._pieces.read(length)
        if len(data) < length:
            self._complaints.seek(0)
            log.error("An export was cut short. %s", self._complaints.read().decode(errors="replace"))
            raise ExportFailed
        return data
