"""The server's hold on one child process: starts it, talks to it, and kills it if it hangs."""

import logging
import subprocess
import threading
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from connectors.tiktok import wire
from runtime.children import start_child

log = logging.getLogger(__name__)


class Child:
    def __init__(self, setup: wire.Setup) -> None:
        self._process = start_child("connectors.tiktok.child")
        assert self._process.stdin
        assert self._process.stdout
        self._commands, self._events = self._process.stdin, self._process.stdout
        self._timings = setup.timings
        self._heard = 0
        self._gone = threading.Event()
        self.send(setup)
        threading.Thread(target=self._watch, name="tiktok-watchdog", daemon=True).start()

    def send(self, command: wire.Command) -> None:
        with suppress(OSError, ValueError):  # It is gone, which `events` finds out.
            wire.write(self._commands, command)

    def events(self) -> Iterator[wire.Event]:
        """All that it says, until it is gone."""
        try:
            for event in wire.read(self._events, wire.EVENTS):
                self._heard += 1
                if isinstance(event, wire.Log):
                    log.log(event.level, "%s", event.text, extra={"shareable": event.shareable})
                elif not isinstance(event, wire.Beat):
                    yield event
        except (OSError, msgspec.DecodeError):
            log.exception("The TikTok process cannot be understood")
        finally:
            self.stop(patience=0)
            self._events.close()
            self._gone.set()

    def stop(self, patience: float) -> None:
        """Lets it report what it holds and end, for this many seconds."""
        with suppress(OSError):
            self._commands.close()
        try:
            self._process.wait(patience)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _watch(self) -> None:
        """Counts ticks rather than time, so that the PC's sleep is not taken for a hang."""
        heard, silent_ticks = 0, 0
        while not self._gone.wait(self._timings.tick):
            silent_ticks = silent_ticks + 1 if self._heard == heard else 0
            heard = self._heard
            if silent_ticks * self._timings.tick >= (self._timings.hang if heard else self._timings.child_start):
                log.error("The TikTok process hangs, and is being ended")
                self._process.kill()
                return
