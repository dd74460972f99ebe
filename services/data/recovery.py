"""The ways on from a damaged database: repair it, restore a backup, or start empty. Each works during a live."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from games.refusal import Refused
from runtime.clock import RealClock
from runtime.folder import DATABASE_NAME
from runtime.hub import Hub
from services.live.link import LiveLink
from services.world import World
from storage.backup import Automatic, work_folder
from storage.damage import SMALLEST_DATABASE, size_of
from storage.migrate import migrate
from storage.repair import repair
from storage.restore import Unpacked, unpacked

log = logging.getLogger(__name__)


class Recovery:
    def __init__(self, world: World, link: LiveLink, hub: Hub, open_games: Callable[[World], object]) -> None:
        self.kept: Path | None = None  # Where the damaged files went.
        self._world, self._database, self._link, self._hub = world, world.database, link, hub
        self._open_games, self._data = open_games, world.database.home.parent
        self._one_at_a_time = threading.Lock()

    @property
    def is_needed(self) -> bool:
        return self._database.damaged

    @property
    def may_repair(self) -> bool:
        return size_of(self._database.home) >= SMALLEST_DATABASE

    def repair(self, newest: Automatic | None) -> bool:
        """Returns whether every row could be read. What could not is looked for in the newest backup."""
        with self._while_damaged(), work_folder(self._data) as work, ExitStack() as opened:
            backup, repaired = None, work / "repaired.db"
            if newest:
                with suppress(Refused, OSError):
                    backup = opened.enter_context(unpacked(opened.enter_context(newest.path.open("rb")), self._data))
            is_whole = repair(self._database.home, repaired, backup.work / DATABASE_NAME if backup else None)
            self._try_out(repaired)
            self._carry_on_with(repaired)
            return is_whole

    def restore(self, backup: Unpacked) -> None:
        with self._while_damaged():
            backup.add_pictures()
            self._carry_on_with(backup.work / DATABASE_NAME)

    def start_empty(self) -> None:
        with self._while_damaged(), work_folder(self._data) as work:
            migrate(work / DATABASE_NAME)
            self._carry_on_with(work / DATABASE_NAME)

    @contextmanager
    def _while_damaged(self) -> Iterator[None]:
        with self._one_at_a_time:
            if not self.is_needed:
                raise Refused("not_damaged")
            yield

    def _try_out(self, repaired: Path) -> None:
        """Lost rows may leave a game unable to load."""
        world = World(repaired, Hub())
        try:
            self._open_games(world)
        except Exception as error:
            log.info("The repaired database cannot be used", exc_info=True)
            raise Refused("beyond_repair") from error
        finally:
            world.close()

    def _carry_on_with(self, sound: Path) -> None:
        def replace() -> None:
            self.kept = self._database.replace_damaged(sound)
            last_write = self._database.last_write()
            if isinstance(self._world.clock, RealClock):
                self._world.clock.skip_to(last_write)
            self._link.carry_over(last_write)

        with self._link.kept_up():
            self._world.loop.while_paused(replace)
        self._hub.start_afresh()
