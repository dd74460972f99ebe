"""Lets flask-sock upgrade a cheroot connection to a WebSocket."""

import selectors
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cheroot.wsgi import Gateway_10

CLOSE_GRACE_SECONDS = 0.5
STALL_SECONDS = 10
MAX_UNREAD_BYTES = 1024 * 1024
# Pages send commands by HTTP and only keep-alives here, so a socket that sends more than this is cut.
MAX_HEARD_BYTES = 16 * 1024
HEARD_BYTES_PER_SECOND = 256


class LentSocket:
    """cheroot's socket, as simple-websocket may use it. Only cheroot may close it, or the whole server exits."""

    def __init__(self, real: socket.socket, on_upgrade: Callable[[], None]) -> None:
        self.upgraded = False
        self.released = threading.Event()
        self._call_for_thread: Callable[[], None] | None = None
        self._unsent = bytearray()
        self._real, self._on_upgrade = real, on_upgrade
        self._heard_until = 0.0  # When its allowance is full again, on the monotonic clock.
        self._sending = threading.Lock()  # The receiving thread sends too: pings, and the reply to a close.

    @property
    def is_behind(self) -> bool:
        return bool(self._unsent)

    def stop_waiting(self, call_for_thread: Callable[[], None]) -> None:
        """From now on no send waits. The caller is told when there is something to `drain`, or the peer has gone."""
        with self._sending:
            self._real.setblocking(False)
            self._call_for_thread = call_for_thread

    def drain(self) -> None:
        deadline = time.monotonic() + STALL_SECONDS
        while self._unsent:
            with selectors.DefaultSelector() as selector:
                selector.register(self._real, selectors.EVENT_WRITE)
                if not selector.select(deadline - time.monotonic()):
                    self.cut()
                    raise TimeoutError
            with self._sending:
                self._send_what_fits()

    def fileno(self) -> int:
        return self._real.fileno()

    def sendall(self, data: bytes) -> None:
        with self._sending:
            if not self.upgraded:
                self._on_upgrade()
                self.upgraded = True
            if self._call_for_thread:
                self._unsent += data
                self._send_what_fits()
                if self._unsent:
                    self._call_for_thread()
                return
            try:
                self._real.sendall(data)
            except TimeoutError:  # The peer has stalled, and a half-sent frame cannot be recovered from.
                self.cut()
                raise

    def send(self, data: bytes) -> int:
        self.sendall(data)
        return len(data)

    def recv(self, size: int) -> bytes:
        while True:
            with suppress(TimeoutError):  # Silence is no fault here; pings find dead peers.
                return self._within_allowance(self._real.recv(size))

    def close(self) -> None:
        self.released.set()
        if self._call_for_thread:
            self._call_for_thread()

    def cut(self) -> None:
        with suppress(OSError):
            self._real.shutdown(socket.SHUT_RDWR)

    def _send_what_fits(self) -> None:
        with suppress(BlockingIOError):
            del self._unsent[: self._real.send(self._unsent)]

    def _within_allowance(self, data: bytes) -> bytes:
        now = time.monotonic()
        self._heard_until = max(self._heard_until, now) + max(len(data), 64) / HEARD_BYTES_PER_SECOND
        return data if self._heard_until - now <= MAX_HEARD_BYTES / HEARD_BYTES_PER_SECOND else b""


class SocketGateway(Gateway_10):
    _lent: LentSocket | None = None

    def respond(self) -> None:
        if self.env.get("HTTP_UPGRADE", "").lower() != "websocket":
            super().respond()
        elif self.req.conn.rfile.has_data():  # These bytes would stay in cheroot's buffer, unread.
            self._end_http()
            self.req.simple_response("400 Bad Request", "Data came before the upgrade was answered.")
        else:
            self._respond_on_lent_socket()

    def start_response(self, status: Any, headers: Any, exc_info: Any = None) -> Any:
        if not self._upgraded:
            if getattr(self.req.rfile, "remaining", 0) > MAX_UNREAD_BYTES or self.req.chunked_read:
                self.req.close_connection = True  # To keep it open, cheroot would read a refused body into memory.
            return super().start_response(status, headers, exc_info)
        self._end_http()
        return self.write

    def write(self, chunk: bytes) -> None:
        if not self._upgraded:
            super().write(chunk)

    @property
    def _upgraded(self) -> bool:
        return self._lent is not None and self._lent.upgraded

    def _end_http(self) -> None:
        self.req.sent_headers = self.req.close_connection = True

    def _respond_on_lent_socket(self) -> None:
        with self.req.server.lending(self.req.conn.rfile) as lent:
            self._lent = self.env["werkzeug.socket"] = lent
            try:
                super().respond()
            finally:
                if lent.upgraded and not lent.released.wait(CLOSE_GRACE_SECONDS):
                    lent.cut()
