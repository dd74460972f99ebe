"""The ports that Panggung listens on."""

import errno
import logging
import socket
import sys
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from runtime.folder import CannotStart
from runtime.settings import lan_addresses

log = logging.getLogger(__name__)

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
# Windows reserves ports by the hundred for Hyper-V, so the neighbours of a port may all be taken too.
PORT_STEPS = (0, 1, 2, 3, 4, 5, 1_000, 10_000, 20_000)
RECHECK_SECONDS = 3


class Listener(socket.socket):
    """Remembers whom it let in, so that they can be put out again."""

    def __init__(self, host: str, port: int) -> None:
        super().__init__()
        self._accepted: WeakSet[socket.socket] = WeakSet()
        self._accepting = threading.Lock()
        self._is_cut = False
        try:
            self._bind(host, port)
            self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.listen(socket.SOMAXCONN)
        except OSError:
            self.close()
            raise

    def accept(self) -> tuple[socket.socket, Any]:
        with self._accepting:
            connection, address = super().accept()
            if self._is_cut:
                connection.close()
                raise ConnectionAbortedError
            self._accepted.add(connection)
        return connection, address

    def cut_connections(self) -> None:
        """Later ones too, since the server takes a moment to close this listener."""
        with self._accepting:
            self._is_cut = True
            for connection in self._accepted:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def _bind(self, host: str, port: int) -> None:
        if sys.platform == "win32":
            self.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)  # Or any program can take the port over.
            with suppress(OSError):
                self.bind((host, port))
                return
            # Connections that outlived our last run can block an exclusive bind. A listener blocks this one too.
            self.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 0)
        else:
            self.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.bind((host, port))


def listen_on_named_port(host: str, port: int) -> Listener:
    try:
        return Listener(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is already in use, perhaps by a running Panggung. Close that program, or choose"
        else:
            cause = f"cannot be opened ({error.strerror}). Choose"
        raise CannotStart(
            f"Port {port} {cause} another with --port.",
            f"Port {port} tidak bisa dipakai. Tutup program yang memakainya, atau hapus --port dari pintasan Panggung.",
        ) from error


def listen_near(host: str, port: int) -> Listener:
    """On that port if it can be had, else on another."""
    for step in PORT_STEPS:
        if port + step <= 65_535:
            with suppress(OSError):
                return Listener(host, port + step)
    return listen_on_named_port(host, 0)


class LanListeners:
    """While sharing is on, one listener for each of the PC's network addresses, which change with the Wi-Fi.

    The loopback listener is never touched. Trading it for one on every network would free the port for a moment, and
    Windows may refuse an exclusive port while connections to it are open.
    """

    def __init__(self, port: int, serve_on: Callable[[Collection[socket.socket]], None]) -> None:
        """`serve_on` is given all that should now be served, and closes those that it is no longer given."""
        self._port, self._serve_on = port, serve_on
        self._listeners: dict[str, Listener] = {}
        self._on = False
        self._changing = threading.RLock()
        self._closed = threading.Event()
        threading.Thread(target=self._follow_addresses, name="lan", daemon=True).start()

    @property
    def addresses(self) -> list[str]:
        return list(self._listeners)

    def switch(self, on: bool) -> None:
        with self._changing:
            self._on = on
            wanted = lan_addresses() if on else []
            before, now = self._listeners, {}
            for address in wanted:
                with suppress(OSError):  # An adapter that is down, or a port that is taken there.
                    now[address] = before.get(address) or Listener(address, self._port)
            if now != before:
                self._listeners = now
                self._serve_on(list(now.values()))
                log.info("Shared on: %s", ", ".join(now) or "no network")
            for address in before.keys() - now.keys():
                before[address].cut_connections()

    def close(self) -> None:
        self._closed.set()

    def _follow_addresses(self) -> None:
        while not self._closed.wait(RECHECK_SECONDS):
            with self._changing, suppress(OSError):
                self.switch(self._on)
