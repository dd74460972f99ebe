"""The server as a process: its port, its browser window, and Ctrl-C."""

import errno
import os
import signal
import socket
import threading
import webbrowser
from wsgiref.types import WSGIApplication

from runtime.folder import CannotStart
from runtime.hub import Hub
from runtime.server import Server

EXIT_DEADLINE_SECONDS = 1.8


def listen(share: bool, port: int) -> socket.socket:
    """Done first, so that a port in use is found before anything is changed."""
    try:
        return socket.create_server(("0.0.0.0" if share else "127.0.0.1", port), backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is already in use, perhaps by a running Panggung. Close that program, or choose"
        else:
            cause = f"cannot be opened ({os.strerror(error.errno or 0)}). Choose"
        raise CannotStart(f"Port {port} {cause} another with --port.") from error


def stop_requests() -> threading.Event:
    stop = threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):  # The last exists only on Windows.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: threading.Thread(target=stop.set).start())
    return stop


def open_browser(url: str) -> None:
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def serve_until(stop: threading.Event, listener: socket.socket, application: WSGIApplication, hub: Hub) -> None:
    """Returns as soon as `stop` is set, so that the caller can store what is queued while the sockets close."""
    server = Server(listener.dup(), application)
    server.prepare()
    threading.Thread(target=server.serve, name="accept", daemon=True).start()
    while not stop.wait(0.2):  # Windows delivers Ctrl-C only between waits.
        pass
    # Everything shown is committed, so a request that hangs may be abandoned.
    deadline = threading.Timer(EXIT_DEADLINE_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
    hub.close()
    threading.Thread(target=server.stop, name="stop").start()
