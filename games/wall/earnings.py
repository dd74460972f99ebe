"""Who earns a diamond. Votes are the game; earnings are what hosts are paid from."""

from collections.abc import Mapping, Sequence

from games.wall.card import Slot
from games.wall.state import Combo, Live


def earner_of(combo: Combo, slot: Slot | None) -> str | None:
    """`slot` is the one that the combo is bound for, if it still has it."""
    return (slot.host if slot else combo.former_host) or combo.tapped_host


def shares(diamonds: int, hosts: Sequence[str]) -> dict[str, int]:
    """Evenly. A repeated name counts once, and the first ones get the odd diamonds."""
    distinct = list(dict.fromkeys(hosts))
    each, odd = divmod(diamonds, len(distinct) or 1)
    return {host: share for place, host in enumerate(distinct) if (share := each + (place < odd))}


def move(live: Live, before: Mapping[str, int], after: Mapping[str, int]) -> None:
    for host in {**before, **after}:
        live.earned[host] = live.earned.get(host, 0) - before.get(host, 0) + after.get(host, 0)
        if not live.earned[host]:
            del live.earned[host]
