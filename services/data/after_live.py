"""A backup after each live, with a copy in a second folder if the owner has named one."""

import logging
import threading
from pathlib import Path
from typing import Literal

from games.refusal import Refused
from runtime.folder import check_writable
from runtime.hub import Hub
from runtime.loop import HEALTH_TOPIC
from services.access import Access
from services.live.services import LiveServices
from storage.backup import automatic_backups, copy_automatic, write_automatic
from storage.live.lives import LatestLive, latest_end

log = logging.getLogger(__name__)

WAIT_AFTER_LIVE = 3_000
RETRY_AFTER = 60_000
Problem = Literal["not_made", "not_copied"]


class AfterLiveBackups:
    def __init__(self, live: LiveServices, access: Access, hub: Hub) -> None:
        self.problem: Problem | None = None
        self._lives, self._clock, self._database = live.lives, live.clock, live.world.database
        self._access, self._hub, self._data = access, hub, self._database.home.parent
        self._seen: LatestLive | None = None
        self._due: int | None = None
        self._working = threading.RLock()

    @property
    def second_folder(self) -> Path | None:
        folder = self._access.keys.second_folder
        return Path(folder) if folder else None

    def make_if_due(self) -> None:
        """Also for a live that ended just before Panggung was last closed."""
        with self._working:
            if self._database.damaged or self._database.is_displaced:
                return
            if (live := self._lives.view) != self._seen:
                self._due, self._seen = self._latest_end() + WAIT_AFTER_LIVE, live
            if self._due is not None and self._due <= self._clock.now():
                self._set_problem(self._make_and_copy())

    def set_second_folder(self, typed: str) -> None:
        """Nothing typed means none. Quotes are dropped, since Windows copies a path with them."""
        text = typed.strip().strip("\"'“”").strip()
        folder = self._usable(text) if text else None
        with self._working:
            self._access.set_second_folder(str(folder) if folder else None)
            self._set_problem(self._make_and_copy())

    def _usable(self, text: str) -> Path:
        try:
            folder = Path(text).expanduser()
            if not folder.is_absolute() or not (folder.is_dir() or folder.parent.is_dir()):
                raise Refused("no_such_folder")
            if folder.resolve().is_relative_to(self._data.resolve()):
                raise Refused("inside_data_folder")
            folder.mkdir(exist_ok=True)
            check_writable(folder)
        except (ValueError, RuntimeError) as error:
            raise Refused("no_such_folder") from error
        except OSError as error:
            raise Refused("disk_trouble", problem=error.strerror or error) from error
        return folder

    def _latest_end(self) -> int:
        with self._database.reading() as db:
            return latest_end(db) or 0

    def _make_and_copy(self) -> Problem | None:
        problem: Problem = "not_made"
        try:
            if (ended := self._latest_end()) > self._access.keys.backed_up_until:
                write_automatic(self._data, "live")
                self._access.note_backup(ended)
            problem = "not_copied"
            newest = next((backup for backup in automatic_backups(self._data) if backup.occasion == "live"), None)
            if newest and (folder := self.second_folder) and not (folder / newest.path.name).exists():
                copy_automatic(newest, folder)
        except (OSError, Refused) as error:
            if isinstance(error, Refused):
                self._database.check()
            if problem != self.problem:
                log.warning("The automatic backup was %s: %s", problem.replace("_", " "), error)
            return problem
        return None

    def _set_problem(self, problem: Problem | None) -> None:
        self._due = self._clock.now() + RETRY_AFTER if problem else None
        if problem != self.problem:
            self.problem = problem
            self._hub.publish([HEALTH_TOPIC])
