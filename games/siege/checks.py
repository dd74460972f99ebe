"""Conditions that many commands share."""

from games.refusal import Refused
from games.siege.state import Nation, PerangState, Player, Town


def require_alive(player: Player) -> None:
    if not player.alive:
        raise Refused("dead")


def own_town(state: PerangState, player: Player) -> Town:
    town = state.town_of(player)
    if town is None:
        raise Refused("no_town")
    return town


def own_nation(state: PerangState, player: Player) -> Nation:
    nation = state.nation_of(player)
    if nation is None:
        raise Refused("no_nation")
    return nation


def as_mayor(state: PerangState, player: Player) -> Town:
    town = own_town(state, player)
    if town.mayor != player.key:
        raise Refused("not_mayor", name=state.players[town.mayor].name)
    return town


def as_king(state: PerangState, player: Player) -> Nation:
    nation = own_nation(state, player)
    king = state.king_of(nation)
    if king is not player:
        raise Refused("not_king", name=king.name)
    return nation


def nation_led_by(state: PerangState, player: Player) -> Nation | None:
    """The nation whose king or general this player is."""
    nation = state.nation_of(player)
    return nation if nation is not None and (player.rank == "general" or state.king_of(nation) is player) else None


def require_unbesieged(state: PerangState, town: Town) -> None:
    if state.siege_of(town) or state.victor_over(town):
        raise Refused("besieged", name=town.name)


def require_not_peaceful(town: Town) -> None:
    if town.peaceful:
        raise Refused("peaceful", name=town.name)
