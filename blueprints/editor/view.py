"""What the editor shows of a card."""

from collections import Counter
from collections.abc import Iterable

from flask_babel import gettext
from msgspec import Struct

from games.wall.card import Card
from games.wall.kinds import KINDS
from services.hosts.roster import teams_of
from services.show.shows import Shows
from services.wall.card_slots import on_both_sides, without_a_slot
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
    groups: tuple[tuple[str | None, int], ...]  # Each team, or None for those here, and how many of it have no slot.
    namesakes: frozenset[int]  # The card's stickers whose name another gift has too.
    sticker_owners: tuple[tuple[str, str], ...]  # By slot id, the name of the other host whose own sticker it has.
    on_both_sides: frozenset[str]
    hidden: bool
    result_stands: bool  # The overlay keeps the slots that the finished round had.


def editor_view(shows: Shows, id: str) -> EditorView | None:
    show = shows.edited
    stored = show.cards.view.get(id)
    if stored is None:
        return None
    card, on_air, gifts, hosts = stored.card, show.view.standing.card, show.gift_list.view, show.roster.hosts
    kind, waiting = KINDS[card.kind], without_a_slot(card, hosts)
    groups: list[tuple[str | None, int]] = [
        (team, sum(host.team == team for host in waiting)) for team in teams_of(hosts)
    ]
    if any(host.away for host in hosts):
        groups.insert(0, (None, sum(not host.away for host in waiting)))
    return EditorView(
        layout=layout_of(card, show.roster.view, gifts),
        draft=stored.draft,
        on_air=on_air is not None and on_air.id == id,
        settings=kind.settings,
        hosts=tuple(hosts),
        hosts_without_a_slot=len(waiting),
        groups=tuple(groups),
        namesakes=namesakes(gifts.values()).intersection(slot.gift for slot in card.slots),
        sticker_owners=tuple(_sticker_owners(card, hosts).items()) if kind.uses_stickers else (),
        on_both_sides=frozenset(on_both_sides(card)),
        hidden=shows.visibility.hidden,
        result_stands=kind.keeps_result and shows.on_air.view.standing.state == "finished",
    )


def offers(view: EditorView) -> list[dict[str, str]]:
    """The roster for the host fields' list: those who are here first."""
    on_card = {slot.host for slot in view.layout.card.slots}
    has_slot, away = gettext("has a slot"), gettext("away tonight")
    return [
        {"id": host.id, "name": host.name, "note": has_slot if host.id in on_card else away if host.away else host.team}
        for host in sorted(view.hosts, key=lambda host: host.away)
    ]


def _sticker_owners(card: Card, hosts: Iterable[Host]) -> dict[str, str]:
    owners: dict[int | None, list[Host]] = {}
    for host in hosts:
        if host.sticker is not None:
            owners.setdefault(host.sticker, []).append(host)
    return {
        slot.id: owners[slot.gift][0].name
        for slot in card.slots
        if slot.host and slot.gift in owners and all(owner.id != slot.host for owner in owners[slot.gift])
    }


def namesakes(gifts: Iterable[ListedGift]) -> frozenset[int]:
    names = {gift.id: gift.name.strip().casefold() for gift in gifts if gift.name}
    times = Counter(names.values())
    return frozenset(id for id, name in names.items() if times[name] > 1)
