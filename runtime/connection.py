"""One HTTP connection, whose request can be gathered without a thread waiting for it."""

import re
import socket
import time
from contextlib import suppress
from typing import Any

from cheroot.makefile import MakeFile
from cheroot.server import HTTPConnection

MAX_HEADER_BYTES = 32 * 1024
GATHERED_BODY_BYTES = 64 * 1024  # A larger body is read as it comes, by the thread that answers.
MAX_READ_BYTES = 4 * 1024 * 1024

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\ncontent-length:[ \t]*(\d{1,18})", re.IGNORECASE)
_WAITS_FOR_LEAVE = re.compile(rb"\nexpect:", re.IGNORECASE)


class Inbox:
    """What has arrived, as the file that cheroot reads. It asks for any size that a client names, so each is capped."""

    def __init__(self, source: socket.socket) -> None:
        self.deadline = float("inf")  # On the monotonic clock.
        self._source = source
        self._data = bytearray()

    def receive(self) -> bool:
        """Returns False once the other side has hung up."""
        arrived = self._source.recv(64 * 1024)
        self._data += arrived
        return bool(arrived)

    def whole_request(self) -> bytes | None:
        """The head of the next request, if it can be answered or refused without waiting."""
        end = _END_OF_HEAD.search(self._data, 0, MAX_HEADER_BYTES)
        if end is None:
            return b"" if len(self._data) > MAX_HEADER_BYTES + 256 else None  # cheroot reads lines by 256 bytes.
        head = bytes(self._data[: end.end()])
        length = int(found[1]) if (found := _LENGTH.search(head)) else 0
        awaited = 0 if length > GATHERED_BODY_BYTES or _WAITS_FOR_LEAVE.search(head) else length
        return head if len(self._data) >= len(head) + awaited else None

    def has_data(self) -> bool:
        return bool(self._data)

    def read(self, size: int) -> bytes:
        if not 0 <= size <= MAX_READ_BYTES:
            raise ValueError("The request names an impossible length.")
        while len(self._data) < size and self._wait_for_more():
            pass
        return self._take(size)

    def readline(self, size: int = MAX_HEADER_BYTES) -> bytes:
        while not (end := self._data.find(b"\n", 0, size) + 1) and len(self._data) < size and self._wait_for_more():
            pass
        return self._take(end or size)

    def close(self) -> None:
        self._data.clear()

    def _wait_for_more(self) -> bool:
        if time.monotonic() > self.deadline:
            raise TimeoutError("timed out")
        return self.receive()

    def _take(self, size: int) -> bytes:
        taken = bytes(self._data[:size])
        del self._data[:size]
        return taken


class Connection(HTTPConnection):
    def __init__(self, server: Any, source: socket.socket, address: tuple[str, int]) -> None:
        self.inbox = Inbox(source)
        self.is_crew = False  # By its latest request: a tunnel carries everyone's on the same connections.
        super().__init__(server, source, self._open_file)
        self.remote_addr, self.remote_port = address[:2]
        self.ssl_env = {}

    def close(self) -> None:
        with suppress(OSError):
            super().close()
        self.socket.close()

    def _open_file(self, source: socket.socket, mode: str, size: int) -> Any:
        return self.inbox if "r" in mode else MakeFile(source, mode, size)
