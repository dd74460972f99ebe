"""The HTTP and WebSocket server.

cheroot speaks HTTP. Its own accept loop and pool are not used: they give a worker to a connection that has sent nothing
yet, and have one queue for everyone. Here trusted requests (the owner, the overlay, the API) have their own lane.
"""

import logging
import socket
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from wsgiref.types import WSGIApplication

from cheroot import wsgi

from runtime.http.connection import MAX_HEADER_BYTES, HttpConnection
from runtime.http.gateway import CLOSE_GRACE_SECONDS, LentSocket, SocketGateway
from runtime.http.lane import Lane
from runtime.http.lobby import Lobby

log = logging.getLogger(__name__)

TRUSTED_WORKERS = 16
PUBLIC_WORKERS = 6  # Few, since each busy thread takes turns at the interpreter with the loop and the overlay.
PUBLIC_SHARE = 0.4  # Of a core. Well above what the most players need, so that a flooded lane can catch up.
ANSWER_GRACE_SECONDS = 0.2
FILES_WANTED = 4096  # A socket costs two descriptors, and macOS starts with 256.
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 2\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class Server(wsgi.Server):
    """`is_trusted` judges the head of a request. It only chooses a lane, and grants no access."""

    def __init__(
        self,
        listener: socket.socket,
        application: WSGIApplication,
        is_trusted: Callable[[bytes], bool] = lambda head: False,
    ) -> None:
        super().__init__(listener.getsockname()[:2], application, server_name="Panggung")
        self.gateway = SocketGateway
        self.software = "Panggung"
        self.max_request_header_size = MAX_HEADER_BYTES
        self._listener, self._is_trusted = listener, is_trusted
        self._serving = threading.Lock()
        self._lent: set[LentSocket] = set()
        self._lent_changed = threading.Condition()

    @property
    def can_add_keepalive_connection(self) -> bool:
        return self.ready

    def prepare(self) -> None:
        _allow_more_open_files()
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._listener.listen(socket.SOMAXCONN)
        self._lobby = Lobby(self._listener, self._queue)
        self._trusted = Lane("trusted", TRUSTED_WORKERS, self._answer)
        self._public = Lane("public", PUBLIC_WORKERS, self._answer, PUBLIC_SHARE)
        self.ready = True

    def also_listen_on(self, listeners: Collection[socket.socket]) -> None:
        self._lobby.listen_on([self._listener, *listeners])

    def serve(self) -> None:
        with self._serving:
            self._lobby.run()

    def stop(self) -> None:
        """Close the hub first, so that sockets can say goodbye. Those that have not are cut."""
        if not self.ready:
            return
        self.ready = False
        self._lobby.end()
        with self._serving:
            self._lobby.close()
        with self._lent_changed:
            self._lent_changed.wait_for(lambda: not self._lent, CLOSE_GRACE_SECONDS)
            for lent in self._lent:
                lent.cut()
            deadline = time.monotonic() + ANSWER_GRACE_SECONDS
            self._lent_changed.wait_for(lambda: not self._lent, ANSWER_GRACE_SECONDS)
        self._trusted.close(deadline)
        self._public.close(deadline)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """What a client does to its connection is for the log file, not for the host's window."""
        log.info("%s", msg, exc_info=traceback)

    @contextmanager
    def lending(self, connection: HttpConnection) -> Iterator[LentSocket]:
        lent = LentSocket(connection.socket, on_upgrade=self._lane_of(connection).step_aside)
        with self._lent_changed:
            self._lent.add(lent)
        try:
            yield lent
        finally:
            with self._lent_changed:
                self._lent.remove(lent)
                self._lent_changed.notify_all()

    def _lane_of(self, connection: HttpConnection) -> Lane:
        return self._trusted if connection.is_trusted else self._public

    def _queue(self, connection: HttpConnection, head: bytes) -> None:
        connection.is_trusted = self._is_trusted(head)
        if not self._lane_of(connection).offer(connection):
            with suppress(OSError):
                connection.socket.setblocking(False)
                connection.socket.send(_BUSY)
            connection.close()

    def _answer(self, connection: HttpConnection) -> None:
        if self.ready and connection.answer(self) and self.ready:
            self._lobby.take_back(connection)
        else:
            connection.close()


def _allow_more_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < FILES_WANTED:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (FILES_WANTED if hard < 0 else min(FILES_WANTED, hard), hard)
                )
