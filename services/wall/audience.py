"""What the audience may see of the wall. Overlays draw from this view, never from the counter's."""

from collections.abc import Iterable

from msgspec import Struct

from games.wall.audience import scoreboard_of
from games.wall.kinds import kind_on_air
from games.wall.scoreboard import Scoreboard
from runtime.service import Service
from services.hosts.roster import Roster
from services.live.gift_list import GiftList
from services.wall.counter import Counter
from services.wall.supporters import SideSupporters
from services.wall.views import Layout, WallView, drawn_layout_of

AUDIENCE_TOPIC = "audience"


class AudienceView(Struct, frozen=True):
    layout: Layout | None
    board: Scoreboard


class Audience(Service):
    """It must join the loop after the counter, whose newest view it reads."""

    def __init__(self, counter: Counter, supporters: SideSupporters, roster: Roster, gift_list: GiftList) -> None:
        self._counter, self._supporters, self._roster, self._gift_list = counter, supporters, roster, gift_list
        self._shown: WallView | None = None
        self._supporters_shown: object = None
        self._layout_sources: object = None
        self._fog_at: int | None = None
        self.view = AudienceView(None, Scoreboard(None, counter.view.standing.countdown))

    def due(self) -> int | None:
        return self._fog_at

    def publish(self, now: int) -> Iterable[str]:
        wall, shown = self._counter.wall, self._counter.view
        is_same = shown is self._shown and self._supporters.top is self._supporters_shown
        if is_same and (self._fog_at is None or now < self._fog_at):
            return ()
        board, layout = scoreboard_of(wall, shown.standing, self._supporters.top, now), self.view.layout
        sources = board.card, board.fog, self._roster.version, self._gift_list.version
        if sources != self._layout_sources:
            gifts = self._gift_list.working
            if board.fog and layout:  # A name or picture that a hidden gift taught us would give that gift away.
                gifts = gifts | {slot.gift.id: slot.gift for slot in layout.slots if slot.gift}
            layout = drawn_layout_of(board.card, self._roster.working, gifts) if board.card else None
        self._shown, self._supporters_shown, self._layout_sources = shown, self._supporters.top, sources
        self._fog_at = None if board.fog else kind_on_air(wall).fog_begins(wall)
        earlier, self.view = self.view, AudienceView(layout, board)
        return () if self.view == earlier else [AUDIENCE_TOPIC]
