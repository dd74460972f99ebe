"""What a script's `look` prints."""

from games.siege import chat
from games.siege.state import PerangState, Player, Siege, Town


def look(state: PerangState) -> dict[str, object]:
    return {
        "players": {player.name: _player(state, player) for player in state.players.values()},
        "towns": {town.name: _town(state, town) for town in state.towns.values()},
        "sieges": {siege.town_name: _siege(siege) for siege in state.sieges.values()},
        "blocks": {f"{x},{y}": block for (x, y), block in state.blocks.items()},
        "chat_closed": chat.closed_until(state) is not None,
    }


def _player(state: PerangState, player: Player) -> dict[str, object]:
    town = state.town_of(player)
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


def _town(state: PerangState, town: Town) -> dict[str, object]:
    return {
        "mayor": state.players[town.mayor].name,
        "nation": state.nations[town.nation].name if town.nation else None,
        "peaceful": town.peaceful,
        "peace_pending": town.peace_changes_at is not None,
        "occupied": town.occupied,
        "immune": state.now < town.immune_until,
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
