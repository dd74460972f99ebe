"""One HTTP connection, whose request can be gathered without a thread waiting for it."""

import re
import socket
import time
from contextlib import suppress
from typing import Any

from cheroot.server import HTTPConnection, HTTPServer

MAX_HEADER_BYTES = 32 * 1024
GATHERED_BODY_BYTES = 64 * 1024  # A larger body is read as it comes, by the thread that answers.
MAX_READ_BYTES = 4 * 1024 * 1024

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\ncontent-length:[ \t]*(\d{1,18})", re.IGNORECASE)
_EXPECTS_CONTINUE = re.compile(rb"\nexpect:", re.IGNORECASE)


class HttpConnection:
    """Also cheroot's file to read and write. cheroot asks for any size that a client names, so reads are capped."""

    def __init__(self, source: socket.socket, address: tuple[str, int]) -> None:
        self.socket, self._address = source, address
        self.is_trusted = False  # Set for each request, since a tunnel sends everyone's over the same connections.
        self._data = bytearray()
        self._deadline = float("inf")  # On the monotonic clock.
        self._http: Any = None  # Made late, since it is costly and many connections never ask for anything.

    def receive(self) -> bool:
        """Returns False once the other side has hung up."""
        arrived = self.socket.recv(64 * 1024)
        self._data += arrived
        return bool(arrived)

    def whole_request(self) -> bytes | None:
        """The head of the next request, if it can be answered or refused without waiting."""
        end = _END_OF_HEAD.search(self._data, 0, MAX_HEADER_BYTES)
        if end is None:
            return b"" if len(self._data) > MAX_HEADER_BYTES + 256 else None  # cheroot reads lines by 256 bytes.
        head = bytes(self._data[: end.end()])
        length = int(found[1]) if (found := _LENGTH.search(head)) else 0
        awaited = 0 if length > GATHERED_BODY_BYTES or _EXPECTS_CONTINUE.search(head) else length
        return head if len(self._data) >= len(head) + awaited else None

    def answer(self, server: HTTPServer) -> bool:
        """Answers one request. Returns whether another may follow."""
        if self._http is None:
            self._http = HTTPConnection(server, self.socket, lambda *_: self)
            self._http.remote_addr, self._http.remote_port = self._address[:2]
            self._http.ssl_env = {}
        self.socket.settimeout(server.timeout)
        # Only a trusted request uploads, so only that may take its time.
        self._deadline = float("inf") if self.is_trusted else time.monotonic() + server.timeout
        return bool(self._http.communicate())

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

    def write(self, data: bytes) -> None:
        """Unlike `sendall`, it times out only when no progress is made."""
        unsent = memoryview(data)
        while unsent:
            unsent = unsent[self.socket.send(unsent) :]

    def close(self) -> None:
        self._data.clear()
        if self._http:
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)  # Unlike `close`, wakes a thread blocked in `recv`.
        self.socket.close()

    def _wait_for_more(self) -> bool:
        if time.monotonic() > self._deadline:
            raise TimeoutError("timed out")
        return self.receive()

    def _take(self, size: int) -> bytes:
        taken = bytes(self._data[:size])
        del self._data[:size]
        return taken
