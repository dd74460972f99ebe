"""Watches the data folder while Panggung runs."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

from runtime.folder import CannotStart, occupied
from runtime.hub import Hub
from runtime.log import reopen_log
from runtime.loop import HEALTH_TOPIC
from runtime.service import StoreFailed
from services.access import Access
from services.data.after_live import AfterLiveBackups
from services.data.held_events import HeldEvents
from services.world import World
from storage.damage import is_large
from storage.database import Rescue

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
CHECK_SECONDS = 1.0


class DataWatch:
    def __init__(self, world: World, hub: Hub, access: Access, held: HeldEvents, backups: AfterLiveBackups) -> None:
        self.rescue: Rescue | None = None  # Until the owner has seen it.
        self._database, self._loop, self._hub = world.database, world.loop, hub
        self._access, self._held, self._backups = access, held, backups
        self._stopping = threading.Event()
        self._looking = threading.Lock()
        self._occupation = ExitStack()

    def start(self) -> None:
        threading.Thread(target=self._repeat, args=[self._look, LOOK_SECONDS], name="data", daemon=True).start()
        threading.Thread(target=self._check_and_back_up, name="backups", daemon=True).start()

    def stop(self) -> None:
        """Does not wait for a check or a backup under way. The next start makes up for it."""
        self._stopping.set()
        with suppress(StoreFailed):
            self._look(last=True)
        self._occupation.close()

    def dismiss(self) -> None:
        self.rescue = None
        self._hub.publish([HEALTH_TOPIC])

    def _repeat(self, work: Callable[[], None], seconds: float) -> None:
        while not self._stopping.wait(seconds):
            try:
                with suppress(StoreFailed):
                    work()
            except Exception:
                log.exception("The watch on the data folder met an error and carries on")

    def _look(self, last: bool = False) -> None:
        with self._looking:
            if self._stopping.is_set() and not last:
                return
            if self._loop.trouble:
                self._held.spool()
                return
            if self._database.is_displaced or self._database.damaged:
                self._loop.sync()  # The writer rescues the data, or raises the alarm.
            while self._database.rescues:
                self._tell_of(self._database.rescues.pop())
            self._access.keep_keys()
            self._held.forget_stored()

    def _tell_of(self, rescue: Rescue) -> None:
        reopen_log()
        log.warning("The database was deleted or replaced by another program, and has been saved again.")
        with suppress(CannotStart):  # We still hold the lock, unless it went with the folder.
            self._occupation.enter_context(occupied(self._database.home.parent))
        self.rescue = rescue
        self._hub.publish([HEALTH_TOPIC])

    def _check_and_back_up(self) -> None:
        if is_large(self._database.path):
            self._database.check()

        def work() -> None:
            self._database.check_if_touched()
            self._backups.make_if_due()

        self._repeat(work, CHECK_SECONDS)
