"""Where connections wait, on one thread, until they have sent a whole request. An idle or slow one costs no worker."""

import logging
import selectors
import socket
import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress

from runtime.http.connection import HttpConnection

log = logging.getLogger(__name__)

MAX_WAITING = 480  # Windows can watch 512 sockets at once.
WAIT_SECONDS = 10
ACCEPTED_AT_ONCE = 32  # Well below MAX_WAITING, so that a new connection is read before a flood pushes it out.


class Lobby:
    def __init__(self, listener: socket.socket, hand_over: Callable[[HttpConnection, bytes], None]) -> None:
        self._hand_over = hand_over
        self._listeners: set[socket.socket] = set()
        self._wanted = {listener}
        self._waiting: dict[HttpConnection, float] = {}  # Until when. The longest-waiting comes first.
        self._returning: deque[HttpConnection] = deque()
        self._closing = False
        self._bell, self._bell_pull = socket.socketpair()
        self._selector = selectors.DefaultSelector()
        self._bell_pull.setblocking(False)
        self._selector.register(self._bell, selectors.EVENT_READ)

    def listen_on(self, listeners: Collection[socket.socket]) -> None:
        """From any thread. Any others that it had are closed."""
        self._wanted = set(listeners)
        self._ring()

    def take_back(self, connection: HttpConnection) -> None:
        """From any thread, to wait for its next request."""
        self._returning.append(connection)
        self._ring()

    def end(self) -> None:
        """From any thread: makes `run` return."""
        self._closing = True
        self._ring()

    def run(self) -> None:
        while not self._closing:
            try:
                self._attend()
            except Exception as error:  # Such as running out of file descriptors.
                log.info("A connection could not be taken: %r", error)
                time.sleep(0.05)

    def close(self) -> None:
        for connection in (*self._waiting, *self._returning):
            connection.close()
        self._selector.close()
        for own in (*self._listeners, *self._wanted, self._bell, self._bell_pull):
            own.close()

    def _ring(self) -> None:
        with suppress(OSError):  # It is ringing already, or closed.
            self._bell_pull.send(b"!")

    def _attend(self) -> None:
        self._change_listeners(self._wanted)
        now = time.monotonic()
        while self._waiting and self._waiting[oldest := next(iter(self._waiting))] < now:
            self._dismiss(oldest)
        ready = [key for key, _ in self._selector.select(timeout=1)]
        for key in ready:
            if key.data:
                self._hear(key.data)
            elif key.fileobj is self._bell:
                self._bell.recv(4096)
        for _ in range(len(self._returning)):
            self._admit(self._returning.popleft())
        for listener in self._listeners.intersection(key.fileobj for key in ready):
            self._accept(listener)

    def _change_listeners(self, wanted: set[socket.socket]) -> None:
        for gone in self._listeners - wanted:
            self._selector.unregister(gone)
            gone.close()
        for new in wanted - self._listeners:
            new.setblocking(False)
            self._selector.register(new, selectors.EVENT_READ)
        self._listeners = wanted

    def _accept(self, listener: socket.socket) -> None:
        with suppress(BlockingIOError, ConnectionError):
            for _ in range(ACCEPTED_AT_ONCE):
                self._admit(HttpConnection(*listener.accept()))

    def _admit(self, connection: HttpConnection) -> None:
        if (head := connection.whole_request()) is not None:
            self._hand_over(connection, head)
            return
        if len(self._waiting) >= MAX_WAITING:
            self._dismiss(next((other for other in self._waiting if not other.is_trusted), next(iter(self._waiting))))
        connection.socket.setblocking(False)
        self._selector.register(connection.socket, selectors.EVENT_READ, connection)
        self._waiting[connection] = time.monotonic() + WAIT_SECONDS

    def _hear(self, connection: HttpConnection) -> None:
        try:
            is_there = connection.receive()
        except OSError as error:
            is_there = isinstance(error, BlockingIOError)
        if not is_there:
            self._dismiss(connection)
        elif (head := connection.whole_request()) is not None:
            self._forget(connection)
            self._hand_over(connection, head)

    def _forget(self, connection: HttpConnection) -> None:
        del self._waiting[connection]
        self._selector.unregister(connection.socket)

    def _dismiss(self, connection: HttpConnection) -> None:
        self._forget(connection)
        connection.close()
