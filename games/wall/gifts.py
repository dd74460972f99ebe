"""When a gift is counted, and as what."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from games.refusal import Refused
from games.wall import decay, earnings, routing
from games.wall.card import Slot
from games.wall.kinds import kind_on_air
from games.wall.state import Combo, ComboChanged, CountedAsZero, Gift, Live, Outside, Round, Settled, Wall

COMBO_WAIT = 10_000
MAX_WORTH = 10**12


class Memory(Struct, frozen=True):
    """What this live's tables and the roster hold about one message."""

    choice: routing.Choice = routing.Choice()
    combos: tuple[Combo, ...] = ()  # With its viewer, gift and combo id.
    former_hosts: dict[int, str] = {}  # By the void slot keys that those combos point at.
    tapped_host: str | None = None  # The one host whose account is its recipient.


def check(wall: Wall, gift: Gift, memory: Memory) -> Live:
    live = wall.live_on
    if live is None:
        raise Refused("no_live")
    combo = _combo_of(wall, gift, memory)
    price = max(gift.diamonds, combo.first.diamonds if combo else 0)
    if gift.count < 1 or gift.diamonds < 0 or price * gift.count > MAX_WORTH:
        raise Refused("bad_gift")
    return live


def belongs_to_earlier_live(live: Live, gift: Gift) -> bool:
    return gift.sent is not None and live.earlier_end is not None and gift.sent <= live.earlier_end


def receive(wall: Wall, live: Live, gift: Gift, memory: Memory, now: int) -> None:
    """A message that passed `check`, is no repeat, and belongs to this live."""
    combo = _combo_of(wall, gift, memory) or _begin(wall, live, gift, memory, now)
    combo.former_host = memory.former_hosts.get(combo.slot_key or 0)
    if combo.recipient is None and gift.to is not None:
        combo.named_later = gift.to
        wall.facts.append(ComboChanged(combo))
    rose = gift.count > combo.count
    combo.count = max(combo.count, gift.count)
    combo.sent = gift.sent if rose else combo.sent
    if flags := gift.labels.flags:
        combo.flags += tuple(flag for flag in flags if flag not in combo.flags)
    if _sent_before_collecting(wall.round, gift):
        _settle(wall, combo, gift.count, "sent_earlier", now)
    elif _sent_before_pause(wall.round, gift):
        _settle(wall, combo, gift.count, None, now)
    else:
        key = combo.first.combo_key
        if key and rose and wall.round.state == "running":
            _mark_active(wall, wall.slot_at(combo.slot_key), now)
        if key is None or gift.end:
            _settle_in_order(wall, [combo], now)
        elif rose:
            combo.due = now + COMBO_WAIT
            wall.combos[key] = combo
            wall.combos.move_to_end(key)
            wall.facts.append(ComboChanged(combo))


def pending(wall: Wall) -> dict[str, int]:
    """By slot, what its open combos will add to its votes."""
    if wall.round.state != "running" or not wall.combos:
        return {}
    by_key: Counter[int | None] = Counter()
    for combo in wall.combos.values():
        by_key[combo.slot_key] += (combo.count - combo.settled) * combo.first.diamonds
    out = kind_on_air(wall).out(wall)
    return {id: n for id, tally in wall.tallies.items() if (n := by_key[tally.slot_key]) and id not in out}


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


def _combo_of(wall: Wall, gift: Gift, memory: Memory) -> Combo | None:
    """TikTok may leave the recipient out of any of a combo's messages."""
    if not memory.combos:
        return None
    combos = sorted(memory.combos, key=lambda combo: combo.serial)
    if gift.to is not None:
        combos = [c for c in combos if c.recipient == gift.to] or [c for c in combos if c.recipient is None]
    key = combos[0].first.combo_key if combos else None
    return wall.combos.get(key, combos[0]) if key else None


def _sent_before_collecting(round_: Round, gift: Gift) -> bool:
    return round_.state == "running" and gift.sent is not None and gift.sent < round_.collecting_since


def _sent_before_pause(round_: Round, gift: Gift) -> bool:
    if round_.state != "paused" or gift.sent is None or round_.paused_at is None:
        return False
    return round_.collecting_since <= gift.sent < round_.paused_at


def _begin(wall: Wall, live: Live, gift: Gift, memory: Memory, now: int) -> Combo:
    slot, route = kind_on_air(wall).route(wall, live, gift, memory.choice, now)
    if slot and route == "sticker":
        routing.pick(wall, gift.viewer, slot, memory.choice)
    slot_key = wall.tallies[slot.id].slot_key if slot else None
    return Combo(gift, wall.next_serial(), slot_key, route, tapped_host=memory.tapped_host)


def _settle_in_order(wall: Wall, combos: Iterable[Combo], now: int) -> None:
    state = wall.round.state
    for combo in sorted(combos, key=lambda combo: combo.serial):
        _settle(wall, combo, combo.count, None if state == "running" else state, now)


def _settle(wall: Wall, combo: Combo, up_to: int, outside: Outside | None, now: int) -> None:
    live = wall.live
    assert live, "A combo exists only in a live."
    count = up_to - combo.settled
    if count <= 0:
        return
    combo.settled = up_to
    if key := combo.first.combo_key:
        if combo.settled == combo.count:
            combo.due = None
            wall.combos.pop(key, None)
        wall.facts.append(ComboChanged(combo))
    diamonds = count * combo.first.diamonds
    slot = wall.slot_at(combo.slot_key)
    route = "slot_changed" if combo.slot_key is not None and slot is None else combo.route
    round_number = None if outside else wall.rounds_saved + 1
    settled = partial(Settled, now, live.number, round_number, combo.first, count, sent=combo.sent, flags=combo.flags)
    if not diamonds:
        if combo.flags:
            wall.facts.append(CountedAsZero(settled(slot, route, outside, None)))
        return

    if earner := earnings.earner_of(combo, slot):
        earnings.move(live, {}, {earner: diamonds})
    if slot and not outside and slot.id in kind_on_air(wall).out(wall):
        slot, route = None, "out"
    live.received += diamonds
    if outside:
        live.outside += diamonds
    elif slot:
        _add_votes(wall, live, slot, diamonds, now)
    else:
        wall.round.unallocated += diamonds
    wall.facts.append(settled(slot, route, outside, earner))


def _add_votes(wall: Wall, live: Live, slot: Slot, diamonds: int, now: int) -> None:
    _mark_active(wall, slot, now)
    tally = wall.tallies[slot.id]
    tally.base += diamonds
    tally.settled_serial = wall.next_serial()
    if slot.host is not None:
        live.credited[slot.host] = live.credited.get(slot.host, 0) + diamonds
    kind_on_air(wall).votes_changed(wall, now)


def _mark_active(wall: Wall, slot: Slot | None, now: int) -> None:
    if slot and wall.card:
        decay.mark_active(wall.card, wall.tallies[slot.id], wall.round.clock(now))
