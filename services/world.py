"""One database, one clock and the loop that writes to it. The demo, a rehearsal and a replay each get their own."""

from pathlib import Path
from tempfile import TemporaryDirectory

from games.refusal import Refused
from runtime.clock import Clock, RealClock
from runtime.folder import DATABASE_NAME
from runtime.hub import Hub
from runtime.loop import Loop
from storage.database import Database


class World:
    """With no path it is a scratch world, gone when it is closed."""

    def __init__(self, path: Path | None, hub: Hub, clock: Clock | None = None, *, damaged: bool = False) -> None:
        self._scratch: TemporaryDirectory[str] | None = None
        if path is None:
            self._scratch = TemporaryDirectory(prefix="panggung-", ignore_cleanup_errors=True)
            path = Path(self._scratch.name, DATABASE_NAME)
        self.database = Database(path, durable=self._scratch is None, damaged=damaged)
        self.clock = clock or RealClock(not_before=self.database.last_write())
        self.loop = Loop(self.database, self.clock, hub, Refused)

    def close(self) -> None:
        self.loop.stop()
        self.database.close()
        if self._scratch:
            self._scratch.cleanup()
