"""What a player may do just now, and if not, why not."""

from msgspec import Struct

from games.refusal import Refused
from games.siege import commands
from games.siege.state import Player, World


class Offer(Struct, frozen=True):
    command: str
    refusal: str | None = None
    details: tuple[tuple[str, object], ...] = ()


def offer(world: World, me: Player, command: str) -> Offer:
    try:
        commands.prepare(world, me, command)
    except Refused as refusal:
        return Offer(command, refusal.code, tuple(refusal.details.items()))
    return Offer(command)


def offer_with_name(world: World, me: Player, opening: str) -> Offer:
    """For a command that takes a new name, which the player has yet to type."""
    tried = offer(world, me, f"{opening} ?")
    return Offer(opening) if tried.refusal == "name_taken" else Offer(opening, tried.refusal, tried.details)
