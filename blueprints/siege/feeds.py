"""What each of the game's sockets is sent."""

import time

import msgspec

from blueprints.siege.seats import Seat
from blueprints.sockets import Fragment
from games.siege.views import personal
from games.siege.views.land import Figure
from services.siege.practice import PracticeRealm
from services.siege.realm import Realm

DRIFT_ALLOWED_SECONDS = 1


def panels(seat: Seat) -> dict[str, Fragment]:
    """The parts of the game page that are HTML, by the name under which the page places them."""
    scene = seat.realm.scene
    world, me = scene.world, scene.world.players[seat.player]
    town = scene.town_panel(me)
    views = {
        "status": personal.status(world, me),
        "scores": scene.headlines_for(me),
        "kills": scene.latest_kills,
        "territories": scene.territories,
        "fronts": scene.fronts,
        "belongings": personal.belongings(world, me),
        "town": town,
        "underfoot": personal.underfoot(world, me),
        "residents": town,
        "nation": scene.nation_panel(me),
        "war": scene.war_orders(me),
        "channels": scene.channels(me),
    }
    if isinstance(seat.realm, PracticeRealm):
        views["coach"] = seat.realm.coaching()
    else:
        views["first_steps"] = personal.first_steps(world, me)
    return {name: Fragment(f"siege/live/_{name}.html", view) for name, view in views.items()}


def blocks(realm: Realm) -> list[Fragment]:
    return [Fragment("siege/live/_blocks.html", band) for band in realm.scene.bands]


class ClockFeed:
    """Tells a page the world's time, and tells it again whenever its own count would have gone wrong."""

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

    def __init__(self, seat: Seat) -> None:
        self._seat, self._clock = seat, ClockFeed(seat.realm)
        self._figures: frozenset[Figure] | None = None
        self._last_line: int | None = None

    def fragments(self) -> list[Fragment]:
        realm = self._seat.realm
        return [*self._clock.news(), *self._moves(), *panels(self._seat).values(), *blocks(realm), *self._lines()]

    def _moves(self) -> list[Fragment]:
        before, self._figures = self._figures, self._seat.realm.scene.figures
        if before is None:
            return [Fragment(_moves_json, (self._figures, None))]
        return (
            []
            if before is self._figures or before == self._figures
            else [Fragment(_moves_json, (self._figures, before))]
        )

    def _lines(self) -> list[Fragment]:
        first = self._last_line is None
        lines = self._seat.realm.chat.lines_for(self._seat.player, after=self._last_line or 0)
        self._last_line = lines[-1].id if lines else self._last_line or 0
        return [Fragment("siege/live/_lines.html", (first, lines))] if first or lines else []


def _clock_json(clock: tuple[int, int]) -> str:
    return msgspec.json.encode({"now": clock[0], "speed": clock[1]}).decode()


def _moves_json(change: tuple[frozenset[Figure], frozenset[Figure] | None]) -> str:
    """With nothing `before`, there is no `gone`: the figures are all there are."""
    after, before = change
    if before is None:
        return msgspec.json.encode({"figures": after}).decode()
    gone = {figure.name for figure in before} - {figure.name for figure in after}
    return msgspec.json.encode({"figures": after - before, "gone": gone}).decode()
