"""The live list of cards, for any of the owner's pages. Its styles are in static/cards/cards.css."""

from msgspec import Struct

from blueprints.parts import part
from blueprints.sockets import Fragment
from services.hosts.roster import Roster
from services.live.gift_list import GiftList
from services.show.shows import Shows
from services.wall.cards import QUICK_PK, Cards
from services.wall.counter import WALL_TOPIC
from services.wall.views import Layout, layout_of

CARD_TOPICS = (Cards.topic, Roster.topic, GiftList.topic, WALL_TOPIC)


class CardList(Struct, frozen=True):
    cards: tuple[Layout, ...]
    in_order: int  # How many of them have a place in the night's order.
    drafts: tuple[Layout, ...]
    on_air: str | None
    round_open: bool
    manage: bool


def card_list(manage: bool = True) -> Fragment:
    """Without `manage`, a card can only be put on air."""
    show = part(Shows).edited
    standing, hosts, gifts = show.view.standing, show.roster.view, show.gift_list.view
    kept = show.cards.kept
    drafts = [layout_of(stored.card, hosts, gifts) for stored in show.cards.view.values() if stored.draft and manage]
    view = CardList(
        cards=tuple(layout_of(card, hosts, gifts) for card in kept),
        in_order=sum(card.id != QUICK_PK for card in kept),
        drafts=tuple(filter(_is_begun, drafts)),
        on_air=standing.card.id if standing.card else None,
        round_open=standing.state in ("running", "paused"),
        manage=manage,
    )
    return Fragment("cards/_list.html", view)


def _is_begun(draft: Layout) -> bool:
    """A look at each kind in the editor leaves a draft of each, which is no reason to clutter the list."""
    return any(slot.gift or slot.host for slot in draft.slots)
