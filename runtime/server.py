"""The HTTP and WebSocket server."""

import logging
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot import wsgi

from runtime.gateway import CLOSE_GRACE_SECONDS, LentSocket, SocketGateway

log = logging.getLogger(__name__)

HTTP_WORKERS = 16
MAX_HEADER_BYTES = 32 * 1024
FILES_WANTED = 4096  # A socket costs two descriptors, and macOS starts with 256.


class Server(wsgi.Server):
    def __init__(self, listener: socket.socket, application: WSGIApplication) -> None:
        super().__init__(listener.getsockname()[:2], application, HTTP_WORKERS, server_name="Panggung")
        self.gateway = SocketGateway
        self.request_queue_size = 512
        self.shutdown_timeout = 0.2
        self.expiration_interval = 0.1  # Also how long `stop` may wait for the accept loop.
        self.keep_alive_conn_limit = 256
        self.max_request_header_size = MAX_HEADER_BYTES
        self._listener = listener
        self._lent: set[LentSocket] = set()
        self._lent_changed = threading.Condition()
        _allow_more_open_files()

    def bind(self, family: Any, type: Any, proto: int = 0) -> socket.socket:
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = self._listener
        return self._listener

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        log.log(level, "%s", msg, exc_info=traceback)

    @contextmanager
    def lending(self, lent: LentSocket) -> Iterator[None]:
        """An open socket holds a worker, so the pool grows with them and pages always have their own."""
        pool: Any = self.requests
        with self._lent_changed:
            self._lent.add(lent)
            if self.ready and len(pool._threads) < len(self._lent) + HTTP_WORKERS:
                pool._threads.append(pool._spawn_worker())  # The public `grow` sleeps 0.1 s for each.
        try:
            yield
        finally:
            with self._lent_changed:
                self._lent.remove(lent)
                self._lent_changed.notify_all()

    def stop(self) -> None:
        """Close the hub first, so that sockets can say goodbye. Those that have not are cut."""
        with self._lent_changed:
            self._lent_changed.wait_for(lambda: not self._lent, CLOSE_GRACE_SECONDS)
            for lent in self._lent:
                lent.cut()
        super().stop()


def _allow_more_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < FILES_WANTED:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (FILES_WANTED if hard < 0 else min(FILES_WANTED, hard), hard)
                )
