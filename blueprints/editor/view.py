"""What the editor shows of a card."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from games.wall.kinds import KINDS
from services.show.shows import EditedShow
from services.wall.card_changes import without_a_slot
from services.wall.views import Layout, layout_of
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift


class EditorView(Struct, frozen=True):
    layout: Layout
    draft: bool
    on_air: bool
    settings: frozenset[str]  # Those that apply to this kind.
    hosts: tuple[Host, ...]
    hosts_without_a_slot: int
    namesakes: frozenset[int]  # The card's stickers whose name another gift has too.


def editor_view(show: EditedShow, id: str) -> EditorView | None:
    stored = show.cards.view.get(id)
    if stored is None:
        return None
    card, on_air, gifts, hosts = stored.card, show.view.standing.card, show.gift_list.view, show.roster.hosts
    return EditorView(
        layout=layout_of(card, show.roster.view, gifts),
        draft=stored.draft,
        on_air=on_air is not None and on_air.id == id,
        settings=KINDS[card.kind].settings,
        hosts=tuple(hosts),
        hosts_without_a_slot=len(without_a_slot(card, hosts)),
        namesakes=namesakes(gifts.values()).intersection(slot.gift for slot in card.slots),
    )


def namesakes(gifts: Iterable[ListedGift]) -> frozenset[int]:
    names = {gift.id: gift.name.strip().casefold() for gift in gifts if gift.name}
    times = Counter(names.values())
    return frozenset(id for id, name in names.items() if times[name] > 1)
