"""The live's events that wait for the database are spooled to files, and taken up at the next start."""

import logging
import tempfile
import threading
import time
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from services.access import Access
from services.live.events import LinkStatus, LiveEvent
from services.live.link import LiveLink, Reported
from services.world import World
from storage.spool import Spool

log = logging.getLogger(__name__)

SPOOL_NAME = "held-gifts"


class _Line(Struct, frozen=True, array_like=True):
    at: int
    serial: int
    event: LiveEvent


class HeldEvents:
    def __init__(self, world: World, link: LiveLink, access: Access) -> None:
        self._world, self._loop, self._link, self._access = world, world.loop, link, access
        self._data = world.database.home.parent
        self._spool = Spool(self._data / SPOOL_NAME)
        self._serials = count(time.time_ns())
        self._lock = threading.Lock()
        self._loop.keep_held = self._keep_at_close

    def take_up(self) -> int:
        """Before the loop starts. Returns until when the last run is known to have heard the live."""
        lines, stored_until = {}, self._world.database.last_write()  # What arrived before is in the database already.
        for text in self._spool.read(self._elsewhere()):
            with suppress(msgspec.DecodeError):
                line = msgspec.json.decode(text, type=_Line)
                lines[line.serial] = line
        now = self._world.clock.now()
        waiting = [line for _, line in sorted(lines.items()) if line.at >= stored_until]
        self._loop.post_ahead(*((min(line.at, now), Reported(self._link, line.event, True)) for line in waiting))
        return min(waiting[-1].at, now) if waiting else stored_until

    def spool(self) -> bool:
        """Returns whether every held event is now in a file."""
        with self._lock:
            new = [
                (at, job)
                for at, job in self._loop.held()
                if isinstance(job, Reported) and not job.spooled and not isinstance(job.event, LinkStatus)
            ]
            if not new:
                return True
            events = [(at, job.event) for at, job in new]
            if self._spool.is_empty and (began := self._link.live_as_begun()):
                events.insert(0, (events[0][0], began))  # A restored backup would not know that this live is on.
            lines = [msgspec.json.encode(_Line(at, next(self._serials), event)) for at, event in events]
            taken = self._spool.add(lines, self._elsewhere())
            for _, job in new:
                job.spooled = taken
            return taken

    def forget_stored(self) -> None:
        """Raises StoreFailed if they are not stored yet."""
        if not self._spool.is_empty:
            self._loop.sync()
        with self._lock:
            self._spool.empty()
            self._spool.reserve()

    def _keep_at_close(self) -> bool:
        if kept := self.spool():
            log.warning("Held gifts are kept in a file, and will be counted at the next start.")
        return kept

    def _elsewhere(self) -> list[Path]:
        keys = self._access.keys
        name = f"panggung-{SPOOL_NAME}-{sha256(f'{keys.signing}{self._data}'.encode()).hexdigest()[:16]}"
        folders = [keys.second_folder] if keys.second_folder else []
        with suppress(OSError):
            folders.append(tempfile.gettempdir())
        return [Path(folder, name) for folder in folders]
