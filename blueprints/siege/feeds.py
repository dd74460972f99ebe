"""What each of the game's sockets is sent."""

import time

import msgspec

from blueprints.siege.participants import Participant
from blueprints.sockets import Fragment
from games.siege.views import personal
from games.siege.views.land import Figure
from services.siege.practice import PracticeRealm
from services.siege.realm import Realm

DRIFT_ALLOWED_SECONDS = 1


def panels(participant: Participant) -> dict[str, Fragment]:
    """The parts of the game page that are HTML, by the name under which the page places them."""
    snapshot = participant.realm.snapshot
    state, me = snapshot.state, snapshot.state.players[participant.player]
    town = snapshot.town_panel(me)
    views = {
        "status": personal.status(state, me),
        "scores": snapshot.headlines_for(me),
        "kills": snapshot.latest_kills,
        "territories": snapshot.territories,
        "fronts": snapshot.fronts,
        "belongings": personal.belongings(state, me),
        "town": town,
        "underfoot": personal.underfoot(state, me),
        "residents": town,
        "nation": snapshot.nation_panel(me),
        "war": snapshot.war_orders(me),
        "channels": snapshot.channels(me),
    }
    if isinstance(participant.realm, PracticeRealm):
        views["coach"] = participant.realm.coaching()
    else:
        views["first_steps"] = personal.first_steps(state, me)
    return {name: Fragment(f"siege/live/_{name}.html", view) for name, view in views.items()}


def blocks(realm: Realm) -> list[Fragment]:
    return [Fragment("siege/live/_blocks.html", band) for band in realm.snapshot.bands]


class ClockFeed:
    """Sends a page the world's time, and again whenever the clock jumps or changes speed."""

    def __init__(self, realm: Realm) -> None:
        self._realm = realm
        self._told = (0, 0, 0.0)

    def news(self) -> list[Fragment]:
        now, speed = self._realm.world.clock.now(), self._realm.speed
        then, old_speed, since = self._told
        if speed == old_speed and abs((now - then) / speed / 1000 - (time.monotonic() - since)) < DRIFT_ALLOWED_SECONDS:
            return []
        self._told = (now, speed, time.monotonic())
        return [Fragment(_clock_json, (now, speed))]


class GameFeed:
    """Remembers what one page has, so that it is sent only the players who changed and the lines that are new."""

    def __init__(self, participant: Participant) -> None:
        self._participant, self._clock = participant, ClockFeed(participant.realm)
        self._figures: frozenset[Figure] | None = None
        self._last_line: int | None = None

    def fragments(self) -> list[Fragment]:
        realm = self._participant.realm
        return [
            *self._clock.news(),
            *self._moves(),
            *panels(self._participant).values(),
            *blocks(realm),
            *self._lines(),
        ]

    def _moves(self) -> list[Fragment]:
        before, self._figures = self._figures, self._participant.realm.snapshot.figures
        if before is None:
            return [Fragment(_moves_json, (self._figures, None))]
        return (
            []
            if before is self._figures or before == self._figures
            else [Fragment(_moves_json, (self._figures, before))]
        )

    def _lines(self) -> list[Fragment]:
        first = self._last_line is None
        lines = self._participant.realm.chat.lines_for(self._participant.player, after=self._last_line or 0)
        self._last_line = lines[-1].id if lines else self._last_line or 0
        return [Fragment("siege/live/_lines.html", (first, lines))] if first or lines else []


def _clock_json(clock: tuple[int, int]) -> str:
    return msgspec.json.encode({"now": clock[0], "speed": clock[1]}).decode()


def _moves_json(change: tuple[frozenset[Figure], frozenset[Figure] | None]) -> str:
    """The first message has every figure and no `gone`. Later ones have only the changes."""
    after, before = change
    if before is None:
        return msgspec.json.encode({"figures": after}).decode()
    gone = {figure.name for figure in before} - {figure.name for figure in after}
    return msgspec.json.encode({"figures": after - before, "gone": gone}).decode()
