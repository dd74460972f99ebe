"""Tonight's top supporters, its ranking of hosts and its totals, as the audience may see them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct
from sqlalchemy import Connection

from games.moderation import Moderation
from games.wall.state import UNNAMED_VIEWER, Settled
from runtime.service import Batch, Service
from services.live.events import Person
from services.show.moderation import person_on_air
from storage.hosts.roster import Host
from storage.show.givers import Giver, givers_among, top_givers

if TYPE_CHECKING:
    from services.show.services import ShowServices

TONIGHT_TOPIC = "tonight"
SUPPORTERS_KEPT = 20  # More than are shown, since some may be hidden.
SUPPORTERS_LISTED = 5
HOSTS_LISTED = 3
EVERY = 1_000  # Lists that changed with every gift could not be read.


class TonightView(Struct, frozen=True):
    supporters: tuple[tuple[Person, int], ...] = ()
    hosts: tuple[tuple[Host, int], ...] = ()  # By what they have earned.
    diamonds: int = 0
    likes: int = 0
    follows: int = 0


class _Standings(Struct, frozen=True):
    """All that gifts change."""

    supporters: tuple[tuple[Person, int], ...] = ()
    hosts: tuple[tuple[Host, int], ...] = ()
    diamonds: int = 0


class Tonight(Service):
    """It joins the loop after the counter and the audience's view.

    Under fog it keeps the standings last taken in the clear, so after a restart under fog it has none until that lifts.
    """

    def __init__(self, show: "ShowServices") -> None:
        self._show = show
        self.view = TonightView()
        self._top: list[Giver] = []
        self._gave: dict[str, str] = {}  # In this batch, with their names.
        self._live: int | None = None
        self._standings = _Standings()
        self._rules = Moderation()
        self._sources: object = None
        self._next_at, self._is_behind = 0, False

    def add(self, batch: Batch, settled: Settled) -> None:
        gift = settled.gift
        if gift.viewer != UNNAMED_VIEWER:
            self._gave[gift.viewer] = gift.labels.viewer or gift.labels.handle

    def load(self, db: Connection) -> None:
        self._live, self._gave = self._live_on, {}
        self._top = sorted(top_givers(db, self._live, SUPPORTERS_KEPT), key=_rank) if self._live else []

    def due(self) -> int | None:
        return self._next_at if self._is_behind else None

    def save(self, batch: Batch) -> None:
        """Totals only grow, so nobody enters the top but by a gift of this batch."""
        if self._live != self._live_on:
            self.load(batch.db)
        elif self._gave and self._live:
            gave, self._gave = self._gave, {}
            least = self._top[-1].diamonds + 1 if len(self._top) == SUPPORTERS_KEPT else 0
            if risen := givers_among(batch.db, self._live, gave, least):
                others = (one for one in self._top if one.viewer not in gave)
                self._top = sorted([*others, *risen], key=_rank)[:SUPPORTERS_KEPT]

    def publish(self, now: int) -> Iterable[str]:
        show, fog = self._show, self._show.audience.view.board.fog
        rules, counts = show.moderation.view, show.counts.view
        # Under fog not even the moment of an update may follow a gift.
        sources = self._live, counts.likes, counts.follows, None if fog else (show.view, show.roster.view)
        self._is_behind = self._is_behind or sources != self._sources
        if rules is self._rules and not (self._is_behind and now >= self._next_at):
            return ()
        self._rules, self._sources, self._next_at, self._is_behind = rules, sources, now + EVERY, False
        if not fog:
            self._standings = self._take_standings()
        standings = self._standings
        shown = [(person_on_air(rules, who), given) for who, given in standings.supporters if not rules.hides(who.id)]
        totals = (standings.diamonds, counts.likes, counts.follows) if self._live else ()
        before, self.view = self.view, TonightView(tuple(shown[:SUPPORTERS_LISTED]), standings.hosts, *totals)
        return () if before == self.view else [TONIGHT_TOPIC]

    @property
    def _live_on(self) -> int | None:
        return live.number if (live := self._show.lives.on) else None

    def _take_standings(self) -> _Standings:
        show, live = self._show, self._show.counter.wall.live_on
        if live is None:
            return _Standings()
        known = {who.id: who.avatar_url for who, _ in self._standings.supporters}
        supporters = []
        for one in self._top:
            address = show.viewer_pictures.address_of(one.viewer) or known.get(one.viewer, "")
            supporters.append((Person(one.viewer, one.name, avatar_url=address), one.diamonds))
        roster = show.roster.view
        earners = [(roster[id], earned) for id, earned in live.earned.items() if earned and id in roster]
        hosts = sorted(earners, key=lambda earner: -earner[1])[:HOSTS_LISTED]
        return _Standings(tuple(supporters), tuple(hosts), live.received)


def _rank(one: Giver) -> tuple[int, int]:
    return -one.diamonds, one.entry
