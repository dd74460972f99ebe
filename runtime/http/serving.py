"""The server as a process: its tuning, and its end."""

import atexit
import gc
import os
import signal
import sys
import threading
import time

from runtime.http.server import Server
from runtime.hub import Hub

EXIT_DEADLINE_SECONDS = 1.7
# The loop gives up the interpreter at every SQL statement, and by default waits 5 ms to get it back from a busy thread.
TURN_SECONDS = 0.002
# With hundreds of sockets a full collection stops everything for 100 ms, and finds next to nothing.
GC_THRESHOLDS = (2_000, 5, 1_000)


def stop_requests() -> threading.Event:
    """From the first request the process has EXIT_DEADLINE_SECONDS. All that was shown is committed by then."""
    stop = threading.Event()

    def end() -> None:
        stop.set()
        time.sleep(EXIT_DEADLINE_SECONDS)
        os._exit(0)

    # Python's own teardown can take seconds on a busy PC, and no thread runs meanwhile to keep the deadline.
    atexit.register(lambda: stop.is_set() and os._exit(0))
    for name in ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP"):  # Windows has the third, and the others the last.
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):  # As under nohup.
            signal.signal(number, lambda *_: threading.Thread(target=end, daemon=True).start())
    return stop


def serve_until(stop: threading.Event, server: Server, hub: Hub) -> None:
    """Returns as soon as `stop` is set, so that the caller can store what is queued while the sockets close."""
    gc.freeze()  # No later collection walks the libraries while a gift waits.
    gc.set_threshold(*GC_THRESHOLDS)
    sys.setswitchinterval(TURN_SECONDS)
    threading.Thread(target=server.serve, name="lobby", daemon=True).start()
    while not stop.wait(0.1):  # Windows delivers Ctrl-C only between waits.
        pass
    hub.close()
    threading.Thread(target=server.stop, name="stop").start()
