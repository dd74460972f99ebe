"""One open socket. A courier sends its updates; its own thread only waits, for its end or for a slow peer."""

import threading
import time
from collections.abc import Callable
from contextvars import copy_context

from simple_websocket import Server as Socket
from wsproto.events import TextMessage
from wsproto.utilities import LocalProtocolError

from runtime.http.courier import Courier
from runtime.http.gateway import LentSocket

LOOK_EVERY_SECONDS = 5
SIGN_OF_LIFE = "!"


class OpenSocket:
    """`news` gives the texts to send now. It runs on the courier, in this request's context, and may close `ws`."""

    def __init__(self, ws: Socket, courier: Courier, news: Callable[[], list[str]], pause: float) -> None:
        self._ws, self._courier, self._news, self._pause = ws, courier, news, pause
        self._lent: LentSocket = ws.sock
        self._context = copy_context()
        self._needs_thread = threading.Event()
        self._visiting = threading.Lock()
        self._expected = self._over = False
        self._rests_until = 0.0
        self._fault: Exception | None = None
        self._lent.stop_waiting(self._needs_thread.set)

    def wake(self) -> None:
        if not self._expected:
            self._expected = True
            self._courier.run(self._visit, self._rests_until)

    def attend(self) -> None:
        """Returns when the socket has closed."""
        try:
            while self._ws.connected and not self._fault:
                self.wake()
                self._needs_thread.wait(LOOK_EVERY_SECONDS)
                self._needs_thread.clear()
                self._lent.drain()
        finally:
            with self._visiting:  # The request's context must outlast the last visit.
                self._over = True
        if self._fault:
            raise self._fault

    def _visit(self) -> None:
        if time.monotonic() < self._rests_until:  # It was woken during the last visit.
            self._courier.run(self._visit, self._rests_until)
            return
        self._expected = False
        with self._visiting:
            try:
                # A peer that is behind gets nothing new until it has caught up, and then only the latest.
                if self._ws.connected and not self._over and not self._lent.is_behind:
                    self._send(self._context.run(self._news))
            except LocalProtocolError:
                pass  # The peer's close arrived in mid-update. The receiving thread is ending the socket.
            except Exception as fault:
                self._fault = fault
            if self._fault or not self._ws.connected:
                self._needs_thread.set()

    def _send(self, texts: list[str]) -> None:
        if self._ws.input_buffer:  # All that a page sends here is a request for a sign of life (static/js/pulse.js).
            self._ws.input_buffer.clear()
            texts = texts or [SIGN_OF_LIFE]
        if texts and self._ws.connected:
            self._rests_until = time.monotonic() + self._pause
            self._lent.sendall(b"".join(self._ws.ws.send(TextMessage(text)) for text in texts))  # One system call.
