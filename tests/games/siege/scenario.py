"""A small game for rule tests, driven by the same text that players type."""

import random
from datetime import datetime

import pytest

from games.refusal import Refused
from games.siege import commands, grammar, grid, movement, timeline
from games.siege.look import look
from games.siege.settings import DAY, HOUR, MINUTE, SECOND, SiegeSettings, next_thursday
from games.siege.state import PerangState

MONDAY = int(datetime.fromisoformat("2028-05-01T00:00+07:00").timestamp()) * SECOND
THURSDAY = MONDAY + 3 * DAY
FIRST_SESSION = MONDAY + 5 * DAY + HOUR
SIEGE_END = MONDAY + 6 * DAY + 20 * HOUR
BANNER = (11, 10)
FIELD = (14, 10)  # in the war zone, away from the banner

# Each town: its homeblock, its nation, and its people, the mayor first.
TOWNS = {
    "Kota": ((30, 10), "Merah", ["Raja", "Jendral", "Prajurit", "Petani"]),
    "Pusat": ((10, 30), "Biru", ["Ratu", "Panglima", "Sersan"]),
    "Desa": ((10, 10), "Biru", ["Lurah", "Hansip", "Warga"]),
    "Pulau": ((30, 30), "Hijau", ["Sultan", "Pelaut"]),
    "Dusun": ((18, 10), None, ["Kades", "Ronda"]),
}
RANKS = [
    "Raja /n rank add Jendral general",
    "Raja /n rank add Prajurit private",
    "Ratu /n rank add Panglima general",
    "Ratu /n rank add Sersan sergeant",
    "Sultan /n rank add Pelaut captain",
    "Lurah /t rank add Hansip guard",
    "Kades /t rank add Ronda guard",
]


class Scenario:
    def __init__(self, settings=None, now=MONDAY):
        self.state = PerangState(now=now, settings=settings or SiegeSettings())

    def __getitem__(self, name):
        return movement.find_player(self.state, name)

    def join(self, name, cell=FIELD):
        movement.arrive(self.state, movement.enrol(self.state, name, cell))

    def leave(self, name):
        movement.depart(self.state, self[name])

    def put(self, name, cell):
        movement.teleport(self[name], cell)
        self.do(f"{name} /stop")

    def do(self, *lines):
        for line in lines:
            name, _, text = line.partition(" ")
            commands.run(self.state, self[name], text)

    def refusal(self, line):
        before = self.look()
        with pytest.raises(Refused) as caught:
            self.do(line)
        assert self.look() == before
        return caught.value.code

    def until(self, moment):
        timeline.advance(self.state, moment)

    def wait(self, span):
        self.until(self.state.now + span)

    def look(self):
        return look(self.state)

    def town(self, name="Desa"):
        return self.look()["towns"][name]

    def siege(self, name="Desa"):
        return self.look()["sieges"][name]


def founding_lines():
    """Yields (player, cell) to join and text to type, which together make five towns that are open to war."""
    kings = {}
    for town, (homeblock, nation, (mayor, *people)) in TOWNS.items():
        yield mayor, homeblock
        yield from (f"{mayor} /t new {town}", f"{mayor} /sw town togglepeaceful")
        for name in people:
            yield from ((name, FIELD), f"{mayor} /t invite {name}", f"{name} /t join {town}")
        if nation in kings:
            yield from (f"{kings[nation]} /n invite {town}", f"{mayor} /n join {nation}")
        elif nation:
            kings[nation] = mayor
            yield f"{mayor} /n new {nation}"
    yield "Musafir", FIELD
    yield from RANKS


def settled(settings=None, now=MONDAY):
    scenario = Scenario(settings, now)
    for line in founding_lines():
        scenario.do(line) if isinstance(line, str) else scenario.join(*line)
    return scenario


def besieged():
    """Thursday: Merah besieges Desa, a town of Biru."""
    scenario = settled()
    scenario.until(THURSDAY)
    scenario.put("Jendral", BANNER)
    scenario.do("Jendral /banner")
    scenario.put("Jendral", FIELD)
    return scenario


def in_battle():
    scenario = besieged()
    scenario.until(FIRST_SESSION)
    return scenario


def occupied():
    scenario = besieged()
    scenario.put("Panglima", BANNER)
    scenario.do("Panglima /banner white", "Raja /sw capture Desa")
    scenario.put("Panglima", FIELD)
    return scenario


def random_command(rng: random.Random, state, verbs=None):
    """Well-formed, and aimed near enough that it is often allowed."""
    me = state.players[rng.choice(sorted(state.players))]
    command = rng.choice([one for one in commands.GRAMMAR.commands if verbs is None or one.verb in verbs])
    words = {
        **grammar.CHOICES,
        "X": [str(me.cell[0] + rng.randint(-1, 1))],
        "Y": [str(me.cell[1] + rng.randint(-1, 1))],
        "N": ["1", "2"],
        "NAME": [*TOWNS, "Merah", "Baru"],
        "PLAYER": sorted(state.players),
        "TOWN": list(TOWNS),
        "NATION": ["Merah", "Biru", "Hijau"],
    }
    filled = [rng.choice(words.get(slot, [slot])) for slot in command.slots]
    return f"{me.name} /{' '.join([command.verb, *filled])}"


def stir(rng, scenario):
    """Bring somebody to a border, or move time on to where things happen."""
    state, roll = scenario.state, rng.random()
    if roll < 0.5:
        border = rng.choice(grid.bordering(state.towns[rng.choice(sorted(state.towns))].homeblock))
        scenario.put(
            rng.choice(sorted(state.present)), rng.choice([border, *sorted(one.banner for one in state.under_way())])
        )
    elif roll < 0.6:
        scenario.wait(rng.choice([SECOND, 6 * SECOND, 8 * MINUTE]))
    elif roll < 0.61:
        turns = [siege.turns_at for siege in state.under_way()]
        scenario.until(min(turns, default=next_thursday(state.settings, state.now)))
