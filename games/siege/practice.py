"""The practice world as it opens: two rival nations and one peaceful town."""

from typing import NamedTuple

from games.siege import commands, grid, movement
from games.siege.grid import Cell
from games.siege.state import PerangState


class Settlement(NamedTuple):
    name: str
    homeblock: Cell
    mayor: str
    people: tuple[str, ...]


CAPITAL = Settlement("Trowulan", (14, 26), "Wijaya", ("Lembu", "Nambi", "Ranggo", "Sora", "Tunggal"))
FRONTIER = Settlement("Jambi", (27, 23), "Dara", ("Jingga", "Petak", "Mauli"))
RIVAL = Settlement("Palembang", (37, 14), "Hyang", ("Bala", "Dewa"))
ONLOOKER = Settlement("Ubud", (19, 11), "Made", ("Ketut",))
SETTLEMENTS = (CAPITAL, FRONTIER, RIVAL, ONLOOKER)
BOTS = tuple(name for town in SETTLEMENTS for name in (town.mayor, *town.people))
NEWCOMER_STARTS_AT = (22, 25)
SIEGE_GROUND = (24, 23)

_OUTSKIRTS = ((-2, 0), (-2, 1), (0, -2), (1, -2), (2, 0), (2, -1), (0, 2), (-1, 2))
_BUILDINGS = {(-1, -1): "stone", (1, -1): "wood", (1, 1): "chest", (-1, 1): "glass"}


def furnish(state: PerangState, newcomer: str) -> None:
    """Built with the players' own commands, so it is a world that they could have made."""
    for town in SETTLEMENTS:
        _settle(state, town)
    movement.arrive(state, movement.enrol(state, newcomer, NEWCOMER_STARTS_AT))
    orders = [
        *((town.mayor, "/sw town togglepeaceful") for town in (CAPITAL, FRONTIER, RIVAL)),
        (CAPITAL.mayor, "/n new Garuda"),
        (RIVAL.mayor, "/n new Naga"),
        (RIVAL.mayor, f"/n invite {FRONTIER.name}"),
        (FRONTIER.mayor, "/n join Naga"),
        (CAPITAL.mayor, f"/t invite {newcomer}"),
        (newcomer, f"/t join {CAPITAL.name}"),
        (CAPITAL.mayor, f"/n rank add {newcomer} general"),
        *((CAPITAL.mayor, f"/n rank add {name} private") for name in CAPITAL.people),
        *((RIVAL.mayor, f"/n rank add {name} sergeant") for name in RIVAL.people),
        *((FRONTIER.mayor, f"/t rank add {name} guard") for name in FRONTIER.people),
    ]
    for name, text in orders:
        commands.run(state, movement.find_player(state, name), text)


def _settle(state: PerangState, town: Settlement) -> None:
    x, y = town.homeblock
    mayor = movement.enrol(state, town.mayor, town.homeblock)
    movement.arrive(state, mayor)
    commands.run(state, mayor, f"/t new {town.name}")
    inner = sorted(grid.around(town.homeblock, 1), key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))[1:]
    outskirts = [(x + dx, y + dy) for dx, dy in _OUTSKIRTS]
    for cell in inner + outskirts:
        movement.teleport(mayor, cell)
        commands.run(state, mayor, "/t claim")
    movement.teleport(mayor, town.homeblock)
    for (dx, dy), block in _BUILDINGS.items():
        commands.run(state, mayor, f"/shop buy {block} 1")
        commands.run(state, mayor, f"/place {block} {x + dx} {y + dy}")
    for name, cell in zip(town.people, outskirts, strict=False):
        resident = movement.enrol(state, name, cell)
        movement.arrive(state, resident)
        commands.run(state, mayor, f"/t invite {name}")
        commands.run(state, resident, f"/t join {town.name}")
