"""What the editor can do to a card. Each change names only what it touches."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.names import clean_name, clean_within
from games.refusal import Refused
from games.wall.card import MAX_TEXT, SIDES, Card, Side, Slot
from games.wall.kinds import KINDS
from services.hosts.roster import MAX_HOST_NAME, MAX_HOSTS, Roster
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift

MAX_CARD_NAME = 60


class Rename(Struct, tag="rename"):
    value: str


class SetSetting(Struct, tag="setting"):
    name: str
    value: str | int | float | bool
    confirmed: bool = False  # The owner has agreed that this may end the open round.


class Keep(Struct, tag="keep"):
    """From a draft to a card on Beranda."""


class AddSlot(Struct, tag="add"):
    pass


class ImportHosts(Struct, tag="import"):
    pass


class RemoveSlot(Struct, tag="remove"):
    slot: str


class MoveSlot(Struct, tag="move"):
    slot: str
    value: int  # Its new place, from 0.


class SetSticker(Struct, tag="sticker"):
    slot: str
    value: int


class ChooseHost(Struct, tag="host"):
    slot: str
    value: str  # A host's id, or nothing.


class TypeHost(Struct, tag="host_name"):
    slot: str
    value: str


class SetText(Struct, tag="text"):
    slot: str
    value: str


class SetSide(Struct, tag="side"):
    slot: str
    value: Side


SlotChange = SetSticker | ChooseHost | SetText | SetSide
Change = Rename | SetSetting | Keep | AddSlot | ImportHosts | RemoveSlot | MoveSlot | TypeHost | SlotChange


def apply(change: Change, card: Card, roster: Roster, gifts: Mapping[int, ListedGift]) -> tuple[Card, Host | None]:
    """The changed card, not yet checked, and any host who must join the roster for it. Nothing is stored."""
    match change:
        case Keep():
            return card, None
        case Rename():
            return replace(card, name=clean_name(change.value, MAX_CARD_NAME)), None
        case SetSetting():
            return _with_setting(card, change.name, change.value), None
        case AddSlot():
            return _with_new_slot(card), None
        case ImportHosts():
            return _with_everyone(card, roster.working.values()), None
        case RemoveSlot():
            return replace(card, slots=tuple(slot for slot in card.slots if slot.id != change.slot)), None
        case MoveSlot():
            slots = [slot for slot in card.slots if slot.id != change.slot]
            slots.insert(max(0, min(change.value, len(slots))), _slot(card, change.slot))
            return replace(card, slots=tuple(slots)), None
        case TypeHost():
            slot = _slot(card, change.slot)
            host = _typed_host(change.value, slot, roster)
            joins = host if host and roster.working.get(host.id) != host else None
            return _with_slot(card, replace(slot, host=host.id if host else None)), joins
        case SetSide() if len(card.slots) == len(KINDS[card.kind].sides):
            return _with_duel_side(card, _slot(card, change.slot), change.value), None
        case _:
            return _with_slot(card, _changed_slot(change, card, roster.working, gifts)), None


def new_card(kind: str, id: str, name: str) -> Card:
    """As the editor begins one: with the kind's defaults, and the fewest slots that it can be played with."""
    slots = tuple(new_slot(side) for side in KINDS[kind].sides or [None] * KINDS[kind].min_slots)
    return replace(Card(id, name, slots, kind), **KINDS[kind].defaults)


def new_slot(side: Side | None = None) -> Slot:
    """Its id is random, so a new slot never takes over a removed one's place in reports or in another tab."""
    return Slot(secrets.token_hex(6), side=side)


def without_a_slot(card: Card, hosts: Iterable[Host]) -> list[Host]:
    on_card = {slot.host for slot in card.slots}
    return [host for host in hosts if not host.deleted and host.id not in on_card]


def _with_setting(card: Card, name: str, value: Any) -> Card:
    if name not in KINDS[card.kind].settings or isinstance(value, bool) != isinstance(getattr(card, name), bool):
        raise Refused("no_such_setting")
    return replace(card, **{name: value})


def _with_new_slot(card: Card, host: str | None = None) -> Card:
    sides = [slot.side for slot in card.slots]
    side = min(KINDS[card.kind].sides, key=sides.count, default=None)
    return replace(card, slots=(*card.slots, replace(new_slot(side), host=host)))


def _with_everyone(card: Card, hosts: Iterable[Host]) -> Card:
    """As many as fit. Some kinds begin with slots, whose hostless ones are filled first."""
    kind = KINDS[card.kind]
    for host in without_a_slot(card, hosts):
        vacant = next((slot for slot in card.slots if slot.host is None), None)
        if vacant and kind.min_slots:
            card = _with_slot(card, replace(vacant, host=host.id))
        elif len(card.slots) < kind.max_slots:
            card = _with_new_slot(card, host.id)
    return card


def _with_duel_side(card: Card, moved: Slot, side: Side) -> Card:
    """One against one, neither can cross over unless the other does."""
    opposite = SIDES[1 - SIDES.index(side)]
    return replace(card, slots=tuple(replace(slot, side=side if slot == moved else opposite) for slot in card.slots))


def _changed_slot(change: SlotChange, card: Card, hosts: Mapping[str, Host], gifts: Mapping[int, ListedGift]) -> Slot:
    slot = _slot(card, change.slot)
    match change:
        case SetSticker():
            if change.value not in gifts:
                raise Refused("no_such_gift")
            return replace(slot, gift=change.value)
        case ChooseHost():
            if change.value and (change.value not in hosts or hosts[change.value].deleted):
                raise Refused("no_such_host")
            return replace(slot, host=change.value or None)
        case SetText():
            return replace(slot, text=clean_within(change.value, MAX_TEXT, "text_too_long"))
        case SetSide():
            if not KINDS[card.kind].sides:
                raise Refused("no_such_setting")
            return replace(slot, side=change.value)


def _typed_host(typed: str, slot: Slot, roster: Roster) -> Host | None:
    """Typing "ayu" means Ayu: a second host by a slip of the shift key would split her pay."""
    if not typed.strip():
        return None
    name = clean_name(typed, MAX_HOST_NAME)
    if namesakes := [host for host in roster.present if host.name.casefold() == name.casefold()]:
        return min(namesakes, key=lambda host: (host.name != name, host.id != slot.host))
    if len(roster.present) >= MAX_HOSTS:
        raise Refused("too_many_hosts", most=MAX_HOSTS)
    return replace(roster.named(name), deleted=False)


def _slot(card: Card, id: str) -> Slot:
    for slot in card.slots:
        if slot.id == id:
            return slot
    raise Refused("no_such_slot")


def _with_slot(card: Card, changed: Slot) -> Card:
    return replace(card, slots=tuple(changed if slot.id == changed.id else slot for slot in card.slots))
