"""Backup and restore while the server runs."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import IO

from games.refusal import Refused
from runtime.clock import RealClock
from runtime.hub import Hub
from services.data.after_live import AfterLiveBackups
from services.data.recovery import Recovery
from services.live.link import LiveLink
from services.live.services import LiveServices
from storage.backup import Automatic, automatic_backups, backup_chunks, backups_in
from storage.restore import Unpacked, unpacked


class Backups:
    def __init__(
        self,
        live: LiveServices,
        link: LiveLink,
        hub: Hub,
        recovery: Recovery,
        after_live: AfterLiveBackups,
        in_demo: bool,
    ) -> None:
        self._lives, self._link, self._hub, self._world = live.lives, link, hub, live.world
        self.recovery, self.after_live, self.in_demo = recovery, after_live, in_demo
        self._data = self._world.database.path.parent

    @property
    def live_on(self) -> bool:
        return self._lives.is_on

    def automatic(self) -> list[Automatic]:
        """Newest first, with those that are only in the second folder."""
        if self.in_demo:
            return []
        second = self.after_live.second_folder
        found = {
            backup.path.name: backup
            for backup in (*(backups_in(second) if second else ()), *automatic_backups(self._data))
        }
        return sorted(found.values(), key=lambda backup: backup.made_at, reverse=True)

    def automatic_named(self, name: str) -> Automatic:
        for backup in self.automatic():
            if backup.path.name == name:
                return backup
        raise Refused("no_such_backup")

    def delete_automatic(self, name: str) -> None:
        with _disk_trouble_refused():
            self.automatic_named(name).path.unlink(missing_ok=True)
            if second := self.after_live.second_folder:
                (second / name).unlink(missing_ok=True)

    def download(self) -> Iterator[bytes]:
        """The snapshot is taken before this returns, so that its failure can still be told."""
        self._refuse_in_demo()
        if self.recovery.is_needed:
            raise Refused("data_damaged")
        chunks = backup_chunks(self._data)
        with _disk_trouble_refused(), self._damage_noticed():
            return _continued(next(chunks), chunks)

    def restore(self, file: IO[bytes]) -> int:
        """Afterwards all is as after a restart on the restored data. Returns when that backup was made."""
        self._refuse_in_demo()
        if not self.recovery.is_needed:
            self._refuse_during_live()
        with _disk_trouble_refused(), unpacked(file, self._data) as backup:
            if self.recovery.is_needed:
                self.recovery.restore(backup)
                return backup.made_at
            with self._link.suspended(check=self._refuse_during_live):
                self._world.loop.while_paused(partial(self._replace, backup))
            self._hub.start_afresh()
            return backup.made_at

    def repair(self) -> bool:
        with _disk_trouble_refused():
            return self.recovery.repair(next(iter(self.automatic()), None))

    def start_empty(self) -> None:
        with _disk_trouble_refused():
            self.recovery.start_empty()

    def _replace(self, backup: Unpacked) -> None:
        self._refuse_during_live()
        with self._damage_noticed():
            backup.put_in_place(in_use=True)
        last_write = self._world.database.last_write()
        if isinstance(self._world.clock, RealClock):
            self._world.clock.skip_to(last_write)  # The backup may come from a computer whose clock ran ahead.
        self._link.note_stop(last_write)

    @contextmanager
    def _damage_noticed(self) -> Iterator[None]:
        try:
            yield
        except Refused:
            self._world.database.check()
            raise

    def _refuse_in_demo(self) -> None:
        if self.in_demo:
            raise Refused("demo")

    def _refuse_during_live(self) -> None:
        if self.live_on:
            raise Refused("live_on")


def _continued(first: bytes, rest: Generator[bytes, None, None]) -> Iterator[bytes]:
    with closing(rest):
        yield first
        yield from rest


@contextmanager
def _disk_trouble_refused() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused("disk_trouble", problem=error.strerror or error) from error
