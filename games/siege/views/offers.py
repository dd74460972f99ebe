"""What a player may do just now, and if not, why not."""

from msgspec import Struct

from games.refusal import Refused
from games.siege import commands
from games.siege.state import PerangState, Player


class CommandOffer(Struct, frozen=True):
    command: str
    refusal: str | None = None
    details: tuple[tuple[str, object], ...] = ()


def offer(state: PerangState, me: Player, command: str) -> CommandOffer:
    try:
        commands.prepare(state, me, command)
    except Refused as refusal:
        return CommandOffer(command, refusal.code, tuple(refusal.details.items()))
    return CommandOffer(command)


def offer_with_name(state: PerangState, me: Player, opening: str) -> CommandOffer:
    """For a command that takes a new name, which the player has yet to type."""
    tried = offer(state, me, f"{opening} ?")
    return (
        CommandOffer(opening) if tried.refusal == "name_taken" else CommandOffer(opening, tried.refusal, tried.details)
    )
