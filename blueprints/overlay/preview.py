"""A card as the editor previews it: live if it is on air, else with sample votes, so that its frame can be seen."""

from msgspec.structs import replace

from blueprints.overlay.view import OverlayView, on_air, overlay_view
from games.wall.audience import scoreboard_of
from games.wall.card import Card, Side, Slot
from games.wall.scoreboard import Scoreboard, Supporter
from games.wall.standing import standing_of
from games.wall.state import Tally, Wall
from services.show.shows import Shows
from services.wall.audience import AudienceView
from services.wall.views import drawn_layout_of
from storage.hosts.roster import Host

# A style is chosen before there are any slots to show it on.
_SAMPLE_SLOTS = tuple(Slot(name, gift, name) for name, gift in (("Ayu", 5655), ("Bima", 5879), ("Citra", 5827)))
_SAMPLE_HOSTS = {slot.id: Host(slot.id, slot.id) for slot in _SAMPLE_SLOTS}
_FIRST_PAGE = (1280, 2450, 860, 1735, 540, 990, 315, 1120)
_SUPPORTERS: dict[Side, tuple[str, ...]] = {"left": ("Rani", "Dimas", "Sekar"), "right": ("Bayu", "Intan", "Yoga")}


def preview_of(shows: Shows, card_id: str) -> OverlayView:
    show, live = shows.edited, on_air(shows)
    stored = show.cards.view.get(card_id)
    if stored is None:
        return overlay_view(AudienceView(None, sample_board(None)), None)
    card, hosts, shown = stored.card, show.roster.view, live.layout.card
    if not card.slots:
        card, hosts = replace(card, slots=_SAMPLE_SLOTS), _SAMPLE_HOSTS
    # A saved result may keep its line-up on air, but the editor must show the one being made.
    elif shown and shown.id == card_id and not (live.layout.result and shown.slots != card.slots):
        return live
    return overlay_view(AudienceView(drawn_layout_of(card, hosts, show.gift_list.view), sample_board(card)), "sample")


def sample_board(card: Card | None) -> Scoreboard:
    wall = Wall(card)
    wall.tallies = {slot.id: Tally(n, _FIRST_PAGE[n % 8] // (1 + n // 8 * 2)) for n, slot in enumerate(wall.slots)}
    supporters = {side: tuple(map(Supporter, names, (150, 99, 30))) for side, names in _SUPPORTERS.items()}
    return scoreboard_of(wall, standing_of(wall, 0), supporters, 0)
