"""A made-up card of any kind, for the set-up page."""

from itertools import cycle

from msgspec.structs import replace

from blueprints.overlay.preview import sample_board
from blueprints.overlay.view import OverlayView, overlay_view
from games.wall.card import Card, Slot
from games.wall.kinds import KINDS
from services.live.gift_list import BUILT_IN
from services.show.shows import Shows
from services.wall.audience import AudienceView
from services.wall.views import drawn_layout_of
from storage.hosts.roster import Host

_NAMES = ("Ayu", "Bima", "Citra", "Dewi", "Eka", "Fajar", "Gita", "Hana", "Indra", "Joko", "Kirana", "Lestari")
_HOSTS = {name: Host(name, name) for name in _NAMES}


def sample_of_kind(shows: Shows, kind: str) -> OverlayView:
    """In the style of the card on air. It is a full one, so that the owner sees the most that it can cover."""
    on_air, sides = shows.on_air.audience.view.board.card, KINDS[kind].sides
    names = _NAMES[: 2 * len(sides)] if sides else _NAMES
    seats = zip(names, BUILT_IN, cycle(sides or (None,)), strict=False)
    card = Card("sample", "", tuple(Slot(name, gift, name, side=side) for name, gift, side in seats), kind)
    if on_air:
        card = replace(card, style=on_air.style, frame=on_air.frame, countdown=on_air.countdown)
    layout = drawn_layout_of(card, _HOSTS, shows.edited.gift_list.view)
    return overlay_view(AudienceView(layout, sample_board(card)), None)
