"""What an overlay is told: a layout that seldom changes, and scores that change with every gift."""

import msgspec
from msgspec import Struct

from games.wall.card import Card
from games.wall.scoreboard import Scoreboard
from services.show.shows import Shows
from services.wall.audience import AudienceView
from services.wall.views import SlotView


class OverlayLayout(Struct, frozen=True):
    card: Card | None = None
    tiles: tuple[SlotView, ...] = ()
    mark: str | None = None  # Says that the votes are not real: demo, rehearsal or sample.
    result: object = None


class OverlayView(Struct, frozen=True):
    layout: OverlayLayout
    board: Scoreboard


def on_air(shows: Shows) -> OverlayView:
    seen = shows.on_air.audience.view
    if shows.visibility.hidden:
        seen = AudienceView(None, Scoreboard(None, seen.board.countdown))
    return overlay_view(seen, shows.mark)


def overlay_view(seen: AudienceView, mark: str | None) -> OverlayView:
    layout, board = seen.layout, seen.board
    return OverlayView(
        OverlayLayout(layout.card, layout.slots, mark, board.result) if layout else OverlayLayout(), board
    )


def scores_of(board: Scoreboard, now: int) -> dict[str, object]:
    """As JSON. Votes travel as text, because JavaScript would round a large number."""
    return {
        "state": board.countdown.state,
        "remaining": board.countdown.remaining(now),
        "slots": [
            {
                "id": slot.id,
                "votes": _as_text(slot.votes),
                "gift": slot.last_gift,
                "fading": slot.fading,
                "pending": _as_text(slot.pending or None),
            }
            for slot in board.slots
        ],
        "leader": board.leader,
        "fog": board.fog,
        "detail": _as_text(msgspec.to_builtins(board.detail)),
    }


def _as_text(value: object) -> object:
    """Every whole number in it."""
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_text(item) for item in value]
    return str(value) if type(value) is int else value
