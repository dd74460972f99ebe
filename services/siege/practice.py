"""The practice world: a scratch world with bots, and a clock that the owner can hurry. It has no outbox."""

import random
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from games.refusal import Refused
from games.siege import bots, practice, settings
from games.siege.settings import HOUR, MINUTE, SECOND, SiegeSettings
from games.siege.state import Event, Killed, News, key_of
from runtime.hub import Hub
from runtime.service import Batch, Service
from services.siege.game import PerangGame
from services.siege.realm import Realm
from services.world import World

SPEEDS = (1, 10, 60)
THINKING_TIME = 2 * SECOND
SHORTEST_SLEEP_SECONDS = 0.1


class PracticeClock:
    def __init__(self, now: int) -> None:
        self._lock = threading.Lock()
        self._then, self._since, self._speed = now, time.monotonic(), 0

    def now(self) -> int:
        with self._lock:
            return self._read()

    def seconds_until(self, moment: int) -> float:
        ahead, speed = moment - self.now(), self._speed
        if ahead <= 0:
            return 0
        return max(SHORTEST_SLEEP_SECONDS, ahead / 1000 / speed) if speed else float("inf")

    def run(self, speed: int, not_before: int = 0) -> None:
        with self._lock:
            self._then, self._since, self._speed = max(not_before, self._read()), time.monotonic(), speed

    def _read(self) -> int:
        return self._then + int((time.monotonic() - self._since) * 1000 * self._speed)


class PracticeBots(Service):
    """Gives the bots their turns, and notes which milestones of the practice war have passed."""

    def __init__(self, game: PerangGame) -> None:
        self._game = game
        self._pick = random.Random().randrange
        self._next_turn: int | None = None
        self._seen: set[str] = set()
        self.seen: frozenset[str] = frozenset()
        game.listeners.append(self._watch)

    def open(self, batch: Batch, chosen: SiegeSettings, newcomer: str) -> None:
        self._game.configure(batch, chosen)
        practice.furnish(self._game.state_at(batch.now), newcomer)
        self._next_turn = batch.now

    def due(self) -> int | None:
        return self._next_turn

    def advance(self, batch: Batch) -> None:
        while self._next_turn is not None and self._next_turn <= batch.now:
            state = self._game.state_at(self._next_turn)
            bots.act(state, self._pick)
            # Nobody watches skipped time, so the bots think less often in it.
            hurried = MINUTE if state.in_session() else 10 * MINUTE
            self._next_turn += hurried if batch.now - self._next_turn > hurried else THINKING_TIME

    def publish(self, now: int) -> Iterable[str]:
        if self.seen == self._seen:
            return ()
        self.seen = frozenset(self._seen)
        return [self._game.topic]

    def _watch(self, batch: Batch, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Killed():
                    self._seen.add("fight")
                case News("declared", siege):
                    self._seen.add("declaration" if siege.kind == "conquest" else "revolt")
                case News("captured"):
                    self._seen.add("capture")
                case News("ended", siege) if siege.kind == "revolt" and siege.winner == "attack":
                    self._seen.add("freedom")


class Coaching(Struct, frozen=True):
    seen: frozenset[str]
    next_step: str
    zone: str
    speed: int
    speeds: tuple[int, ...] = SPEEDS


class PracticeRealm(Realm):
    """Its clock runs only while its page is open, so a forgotten practice costs a live show nothing."""

    def __init__(self, hub: Hub, chosen: SiegeSettings, now: int, newcomer: str) -> None:
        self.newcomer = key_of(newcomer)
        self._hub, self._clock = hub, PracticeClock(settings.next_thursday(chosen, now) - 4 * HOUR)
        self._pages, self._lock = 0, threading.Lock()
        game = PerangGame(f"siege-practice-{id(self)}")
        self._bots = PracticeBots(game)
        super().__init__(World(None, hub, self._clock), game, self._bots)
        self.world.loop.call(lambda batch: self._bots.open(batch, chosen, newcomer))
        self.world.loop.start()

    @contextmanager
    def attending(self, player: str) -> Iterator[None]:
        self._wind(pages=+1)
        try:
            yield
        finally:
            self._wind(pages=-1)

    def set_speed(self, speed: int) -> None:
        if speed not in SPEEDS:
            raise Refused("bad_speed")
        self.speed = speed
        self._wind()

    def skip_to_thursday(self) -> None:
        self._wind(to=settings.next_thursday(self.snapshot.state.settings, self._clock.now()))

    def skip_to_session(self) -> None:
        now = self._clock.now()
        starts = [start for siege in self.snapshot.state.under_way() for start in siege.starts if start > now]
        ends = [siege.turns_at for siege in self.snapshot.state.in_session()]
        if not starts + ends:
            raise Refused("nothing_to_skip")
        self._wind(to=min(starts or ends))

    def coaching(self) -> Coaching:
        state = self.snapshot.state
        return Coaching(self._bots.seen, bots.next_step(state), state.settings.zone, self.speed)

    def _check_limits(self, batch: Batch, player: str, text: str) -> None:
        """In real time, since this world's clock may race or stand still. Only the owner is here to read the chat."""
        self._command_rate.count(batch, player, int(time.monotonic() * SECOND))

    def _wind(self, pages: int = 0, to: int = 0) -> None:
        with self._lock:
            self._pages += pages
            self._clock.run(self.speed if self._pages else 0, to)
        if not pages:
            self.world.loop.sync()
            self._hub.publish([self.game.topic])


class Practice:
    """Holds the practice world, if one is open."""

    def __init__(self, real: Realm, hub: Hub) -> None:
        self._real, self._hub = real, hub
        self._lock = threading.Lock()
        self.realm: PracticeRealm | None = None

    def open(self, newcomer: str) -> None:
        """A fresh one, in place of any other."""
        self._replace(
            PracticeRealm(self._hub, self._real.snapshot.state.settings, self._real.world.clock.now(), newcomer)
        )

    def close(self) -> None:
        self._replace(None)

    def _replace(self, realm: PracticeRealm | None) -> None:
        with self._lock:
            old, self.realm = self.realm, realm
        if old:
            old.world.close()
            self._hub.publish([old.game.topic])
