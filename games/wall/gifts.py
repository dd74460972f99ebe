"""Where a gift goes, and when it is counted."""

from collections.abc import Iterable

from msgspec import Struct

from games.refusal import Refused
from games.wall import decay
from games.wall.card import Slot
from games.wall.state import Combo, ComboChanged, Gift, Live, Outside, Picked, Route, Settled, Wall

COMBO_WAIT = 10_000
MAX_AMOUNT = 2**31 - 1  # TikTok's counts and prices are 32-bit, and their product then fits the ledger.


class Memory(Struct, frozen=True):
    """What this live's tables hold about one message."""

    seen: bool = False
    pick: int | None = None
    combo: Combo | None = None


def check(wall: Wall, gift: Gift) -> Live:
    live = wall.live_on
    if live is None:
        raise Refused("no_live")
    if not (1 <= gift.count <= MAX_AMOUNT and 0 <= gift.diamonds <= MAX_AMOUNT):
        raise Refused("bad_gift")
    return live


def receive(wall: Wall, gift: Gift, memory: Memory, now: int) -> None:
    live = check(wall, gift)
    if memory.seen:
        return
    key = gift.combo_key
    combo = (wall.combos.get(key) if key else None) or memory.combo or _begin(wall, live, gift, memory.pick)
    running = wall.round.state == "running"
    sent_earlier = running and gift.sent is not None and gift.sent < wall.round.collecting_since
    rose = gift.count > combo.count
    combo.count = max(combo.count, gift.count)
    if key and rose and running and not sent_earlier:
        _mark_active(wall, wall.slot_at(combo.slot_key), now)
    if key is None or gift.end or sent_earlier:
        _settle(wall, combo, now, sent_earlier=sent_earlier)
    elif rose:
        combo.due = now + COMBO_WAIT
        wall.combos[key] = combo
        wall.combos.move_to_end(key)
        wall.facts.append(ComboChanged(combo))


def next_combo_due(wall: Wall) -> int | None:
    return next(iter(wall.combos.values())).due if wall.combos else None


def settle_due(wall: Wall, at: int) -> None:
    due = []
    for combo in wall.combos.values():
        if combo.due != at:
            break
        due.append(combo)
    _settle_in_order(wall, due, at)


def settle_all(wall: Wall, now: int) -> None:
    _settle_in_order(wall, wall.combos.values(), now)


def _settle_in_order(wall: Wall, combos: Iterable[Combo], now: int) -> None:
    for combo in sorted(combos, key=lambda combo: combo.serial):
        _settle(wall, combo, now)


def _begin(wall: Wall, live: Live, gift: Gift, pick: int | None) -> Combo:
    slot, route = _route(wall, live, gift, pick)
    slot_key = wall.tallies[slot.id].slot_key if slot else None
    if route == "sticker" and slot_key is not None and slot_key != pick:
        wall.facts.append(Picked(gift.viewer, slot_key))
    return Combo(gift, wall.next_serial(), slot_key, route)


def _route(wall: Wall, live: Live, gift: Gift, pick: int | None) -> tuple[Slot | None, Route]:
    for slot in wall.slots:
        if slot.gift == gift.gift:
            return slot, "sticker"
    picked = wall.slot_at(pick)
    if gift.to is not None:
        tapped = [slot for slot in wall.slots if slot.account == gift.to]
        if tapped:
            return picked if picked in tapped else tapped[0], "tap"
        if gift.to != live.owner:
            return None, "not_on_wall"
    return (picked, "pick") if picked else (None, "no_pick")


def _settle(wall: Wall, combo: Combo, now: int, *, sent_earlier: bool = False) -> None:
    live = wall.live
    assert live, "A combo exists only in a live."
    count = combo.count - combo.settled
    if not count:
        return
    combo.settled, combo.due = combo.count, None
    if key := combo.first.combo_key:
        wall.combos.pop(key, None)
        wall.facts.append(ComboChanged(combo))
    diamonds = count * combo.first.diamonds
    if not diamonds:
        return

    slot = wall.slot_at(combo.slot_key)
    route = "slot_changed" if combo.slot_key is not None and slot is None else combo.route
    state = wall.round.state
    outside: Outside | None = "sent_earlier" if sent_earlier else None if state == "running" else state
    live.received += diamonds
    if outside:
        live.outside += diamonds
    elif slot:
        _add_votes(wall, live, slot, diamonds, now)
    else:
        wall.round.unallocated += diamonds
    round_number = None if outside else wall.rounds_saved + 1
    wall.facts.append(Settled(now, live.number, round_number, combo.first, count, slot, route, outside))


def _add_votes(wall: Wall, live: Live, slot: Slot, diamonds: int, now: int) -> None:
    _mark_active(wall, slot, now)
    tally = wall.tallies[slot.id]
    tally.base += diamonds
    tally.settled_serial = wall.next_serial()
    if slot.host is not None:
        live.credited[slot.host] = live.credited.get(slot.host, 0) + diamonds


def _mark_active(wall: Wall, slot: Slot | None, now: int) -> None:
    if slot and wall.card:
        decay.mark_active(wall.card, wall.tallies[slot.id], wall.round.clock(now))
