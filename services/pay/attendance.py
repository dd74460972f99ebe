"""Notes who has a slot in a running round during a live, from which their days worked are counted."""

from sqlalchemy import Connection

from games.wall.state import Settled
from runtime.service import Batch, Service
from services.hosts.roster import Roster
from services.wall.counter import Counter
from storage.pay import attendance
from storage.reports.totals import QUARTER


class Attendance(Service):
    """It takes a change or a gift as proof, never time alone: a round left running overnight is no day's work."""

    def __init__(self, counter: Counter, roster: Roster) -> None:
        self._counter, self._roster = counter, roster
        self._playing: object = None
        self._gift_noted: object = None

    def load(self, db: Connection) -> None:
        self._playing, self._gift_noted = self._now_playing(), None

    def see_gift(self, batch: Batch, settled: Settled) -> None:
        moment = settled.live, settled.at // QUARTER, settled.round
        if settled.round and moment != self._gift_noted:
            self._gift_noted = moment
            self._note(batch.db, settled.at)

    def save(self, batch: Batch) -> None:
        if (playing := self._now_playing()) != self._playing:
            self._playing = playing
            self._note(batch.db, batch.now)

    def _note(self, db: Connection, at: int) -> None:
        if playing := self._now_playing():
            live, _, hosts = playing
            attendance.note(db, live, at // QUARTER * QUARTER, hosts)

    def _now_playing(self) -> tuple[int, int, list[str]] | None:
        wall, roster = self._counter.wall, self._roster.working
        if wall.live_on is None or wall.round.state != "running":
            return None
        hosts = [slot.host for slot in wall.slots if slot.host and not roster[slot.host].away]
        return wall.live_on.number, wall.round.collecting_since, hosts
