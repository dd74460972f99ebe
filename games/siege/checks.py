"""Conditions that many commands share."""

from games.refusal import Refused
from games.siege.state import Nation, Player, Town, World


def require_alive(player: Player) -> None:
    if not player.alive:
        raise Refused("dead")


def own_town(world: World, player: Player) -> Town:
    town = world.town_of(player)
    if town is None:
        raise Refused("no_town")
    return town


def own_nation(world: World, player: Player) -> Nation:
    nation = world.nation_of(player)
    if nation is None:
        raise Refused("no_nation")
    return nation


def as_mayor(world: World, player: Player) -> Town:
    town = own_town(world, player)
    if town.mayor != player.key:
        raise Refused("not_mayor", name=world.players[town.mayor].name)
    return town


def as_king(world: World, player: Player) -> Nation:
    nation = own_nation(world, player)
    king = world.king_of(nation)
    if king is not player:
        raise Refused("not_king", name=king.name)
    return nation


def nation_led_by(world: World, player: Player) -> Nation | None:
    """The nation whose king or general this player is."""
    nation = world.nation_of(player)
    return nation if nation is not None and (player.rank == "general" or world.king_of(nation) is player) else None


def require_unbesieged(world: World, town: Town) -> None:
    if world.siege_of(town) or world.victor_over(town):
        raise Refused("besieged", name=town.name)


def require_not_peaceful(town: Town) -> None:
    if town.peaceful:
        raise Refused("peaceful", name=town.name)
