"""Comments that make a pick. They never make a vote."""

from collections.abc import Callable

from games.wall.card import Slot
from games.wall.kinds import kind_on_air
from games.wall.state import Wall


def slots_to_name(wall: Wall) -> tuple[Slot, ...]:
    return wall.slots if wall.card and wall.card.comments and kind_on_air(wall).uses_stickers else ()


def slot_named(wall: Wall, text: str, name_of: Callable[[str], str]) -> Slot | None:
    typed = text.strip().casefold()
    if typed.isdigit():  # Viewers type numbers all night for other reasons.
        return None
    return next((s for s in slots_to_name(wall) if s.host and name_of(s.host).strip().casefold() == typed), None)
