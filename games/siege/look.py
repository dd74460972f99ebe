"""What a script's `look` prints."""

from games.siege import chat
from games.siege.state import Player, Siege, Town, World


def look(world: World) -> dict[str, object]:
    return {
        "players": {player.name: _player(world, player) for player in world.players.values()},
        "towns": {town.name: _town(world, town) for town in world.towns.values()},
        "sieges": {siege.town_name: _siege(siege) for siege in world.sieges.values()},
        "blocks": {f"{x},{y}": block for (x, y), block in world.blocks.items()},
        "chat_closed": chat.closed_until(world) is not None,
    }


def _player(world: World, player: Player) -> dict[str, object]:
    town = world.town_of(player)
    return {
        "x": player.cell[0],
        "y": player.cell[1],
        "health": player.health,
        "durability": player.durability,
        "coins": player.coins,
        "items": dict(player.items),
        "town": town.name if town else None,
        "guard": player.guard,
        "rank": player.rank,
    }


def _town(world: World, town: Town) -> dict[str, object]:
    return {
        "mayor": world.players[town.mayor].name,
        "nation": world.nations[town.nation].name if town.nation else None,
        "peaceful": town.peaceful,
        "peace_pending": town.peace_changes_at is not None,
        "occupied": town.occupied,
        "immune": world.now < town.immune_until,
        "claims": len(town.claims),
        "homeblock": list(town.homeblock),
    }


def _siege(siege: Siege) -> dict[str, object]:
    return {
        "kind": siege.kind,
        "attack": siege.points("attack"),
        "defence": siege.points("defence"),
        "session": siege.session,
        "banner": siege.holder,
        "winner": siege.winner,
    }
