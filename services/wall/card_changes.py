"""What the editor can do to a card. Each change names only what it touches, and does nothing more if sent again."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from games.names import clean_name, clean_within
from games.refusal import Refused
from games.wall.card import MAX_TEXT, SIDES, Card, Side, Slot
from games.wall.kinds import KINDS
from services.hosts.roster import MAX_HOST_NAME, MAX_HOSTS, Roster, name_key, unless_deleted
from services.wall.card_slots import has_slot, new_slot_id, slot_of, with_host, with_hosts, with_new_slot, with_slot
from services.wall.stickers import with_stickers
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
    slot: Annotated[str, Meta(min_length=1, max_length=200)] = field(default_factory=new_slot_id)


class ImportHosts(Struct, tag="import"):
    pass


class ImportTeam(Struct, tag="import_team"):
    value: str


class ImportThoseHere(Struct, tag="import_here"):
    pass


class FillStickers(Struct, tag="fill_stickers"):
    pass


class RestoreSlot(Struct, tag="restore"):
    slot: str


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


class AddHost(Struct, tag="new_host"):
    slot: str
    value: str


class RenameHost(Struct, tag="rename_host"):
    slot: str
    value: str


class SetText(Struct, tag="text"):
    slot: str
    value: str


class SetSide(Struct, tag="side"):
    slot: str
    value: Side


SlotChange = SetSticker | SetText | SetSide
Import = ImportHosts | ImportTeam | ImportThoseHere
HostChange = ChooseHost | AddHost | RenameHost
Edit = Rename | SetSetting | Keep | AddSlot | RemoveSlot | MoveSlot | Import | FillStickers | HostChange | SlotChange
Change = Edit | RestoreSlot


def apply(
    change: Edit, card: Card, roster: Roster, gifts: Mapping[int, ListedGift], cards: Iterable[Card]
) -> tuple[Card, Host | None]:
    """The changed card, not yet checked, and any host who must be stored for it. Nothing is stored."""
    match change:
        case Keep():
            return card, None
        case Rename():
            return replace(card, name=clean_name(change.value, MAX_CARD_NAME)), None
        case SetSetting():
            return _with_setting(card, change.name, change.value), None
        case AddSlot():
            return card if has_slot(card, change.slot) else with_new_slot(card, change.slot), None
        case ImportHosts() | ImportTeam() | ImportThoseHere():
            return with_hosts(card, (host for host in roster.present if _is_imported(host, change))), None
        case FillStickers():
            return with_stickers(card, roster.working, cards, gifts) if KINDS[card.kind].uses_stickers else card, None
        case RemoveSlot():
            return replace(card, slots=tuple(slot for slot in card.slots if slot.id != change.slot)), None
        case MoveSlot():
            slots = [slot for slot in card.slots if slot.id != change.slot]
            slots.insert(max(0, min(change.value, len(slots))), slot_of(card, change.slot))
            return replace(card, slots=tuple(slots)), None
        case ChooseHost() | AddHost() | RenameHost():
            host = _host_meant(change, slot_of(card, change.slot), roster)
            return with_host(card, change.slot, host), host if host and roster.working.get(host.id) != host else None
        case SetSide() if len(card.slots) == len(KINDS[card.kind].sides):
            return _with_duel_side(card, slot_of(card, change.slot), change.value), None
        case _:
            return with_slot(card, _changed_slot(change, card, gifts)), None


def _with_setting(card: Card, name: str, value: Any) -> Card:
    if name not in KINDS[card.kind].settings or isinstance(value, bool) != isinstance(getattr(card, name), bool):
        raise Refused("no_such_setting")
    return replace(card, **{name: value})


def _is_imported(host: Host, change: Import) -> bool:
    if isinstance(change, ImportTeam):
        return host.team == change.value
    return isinstance(change, ImportHosts) or not host.away


def _with_duel_side(card: Card, moved: Slot, side: Side) -> Card:
    """One against one, neither can cross over unless the other does."""
    opposite = SIDES[1 - SIDES.index(side)]
    return replace(card, slots=tuple(replace(slot, side=side if slot == moved else opposite) for slot in card.slots))


def _changed_slot(change: SlotChange, card: Card, gifts: Mapping[int, ListedGift]) -> Slot:
    slot = slot_of(card, change.slot)
    match change:
        case SetSticker():
            if change.value not in gifts:
                raise Refused("no_such_gift")
            return replace(slot, gift=change.value)
        case SetText():
            return replace(slot, text=clean_within(change.value, MAX_TEXT, "text_too_long"))
        case SetSide():
            if not KINDS[card.kind].sides:
                raise Refused("no_such_setting")
            return replace(slot, side=change.value)


def _host_meant(change: HostChange, slot: Slot, roster: Roster) -> Host | None:
    if isinstance(change, ChooseHost):
        return unless_deleted(roster.working.get(change.value)) if change.value else None
    name = clean_name(change.value, MAX_HOST_NAME)
    namesakes = [host for host in roster.present if name_key(host.name) == name_key(name)]
    if isinstance(change, RenameHost):
        for other in namesakes:
            if other.id != slot.host:
                raise Refused("name_taken", name=other.name)
        return replace(unless_deleted(roster.working.get(slot.host or "")), name=name)
    if namesakes:  # "ayu" means Ayu: a second host by a slip of the shift key would split her pay.
        return min(namesakes, key=lambda host: (host.name != name, host.id != slot.host))
    if len(roster.present) >= MAX_HOSTS:
        raise Refused("too_many_hosts", most=MAX_HOSTS)
    return Host(roster.named(name).id, name)
