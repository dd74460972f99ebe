"""Putting a card on air, and what an edit of the card on air does to votes and picks."""

from games.wall import decay, gifts, rounds
from games.wall.card import Card
from games.wall.checks import check
from games.wall.kinds import kind_on_air
from games.wall.state import CardEdited, Tally, Wall


def put_on_air(wall: Wall, card: Card, now: int) -> None:
    edited = wall.card if wall.card and wall.card.id == card.id else None
    check(card, edited)
    fresh = edited is None or edited.mode != card.mode
    if fresh:
        rounds.close(wall, now)
    kept = _tallies_kept(wall, edited, card, now) if edited else {}
    wall.card = card
    wall.tallies = {slot.id: kept.get(slot.id) or Tally(wall.next_serial()) for slot in card.slots}
    if edited and not fresh:
        wall.facts.append(CardEdited(edited, card, wall.round.is_open))
        kind_on_air(wall).votes_changed(wall, now)
    else:
        rounds.make_fresh(wall, now)


def _tallies_kept(wall: Wall, old: Card, new: Card, now: int) -> dict[str, Tally]:
    new_hosts = {slot.id: slot.host for slot in new.slots}
    vacated = [
        slot.id
        for slot in old.slots
        if slot.id not in new_hosts or (slot.host is not None and slot.host != new_hosts[slot.id])
    ]
    if vacated:
        gifts.settle_all(wall, now)
    for id in vacated:
        wall.tallies[id].slot_key = wall.next_serial()
    if (old.decay, old.idle, old.percent) != (new.decay, new.idle, new.percent):
        for tally in wall.tallies.values():
            decay.mark_active(old, tally, wall.round.clock(now))
    return wall.tallies
