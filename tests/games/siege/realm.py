"""A small world for rule tests, driven by the same text that players type."""

import random
from datetime import datetime

import pytest

from games.refusal import Refused
from games.siege import commands, grammar, grid, movement, timeline
from games.siege.look import look
from games.siege.settings import DAY, HOUR, MINUTE, SECOND, Settings, next_thursday
from games.siege.state import World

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


class Realm:
    def __init__(self, settings=None, now=MONDAY):
        self.world = World(now=now, settings=settings or Settings())

    def __getitem__(self, name):
        return movement.find_player(self.world, name)

    def join(self, name, cell=FIELD):
        movement.arrive(self.world, movement.enrol(self.world, name, cell))

    def leave(self, name):
        movement.depart(self.world, self[name])

    def put(self, name, cell):
        movement.teleport(self[name], cell)
        self.do(f"{name} /stop")

    def do(self, *lines):
        for line in lines:
            name, _, text = line.partition(" ")
            commands.run(self.world, self[name], text)

    def refusal(self, line):
        before = self.look()
        with pytest.raises(Refused) as caught:
            self.do(line)
        assert self.look() == before
        return caught.value.code

    def until(self, moment):
        timeline.advance(self.world, moment)

    def wait(self, span):
        self.until(self.world.now + span)

    def look(self):
        return look(self.world)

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
    realm = Realm(settings, now)
    for line in founding_lines():
        realm.do(line) if isinstance(line, str) else realm.join(*line)
    return realm


def besieged():
    """Thursday: Merah besieges Desa, a town of Biru."""
    realm = settled()
    realm.until(THURSDAY)
    realm.put("Jendral", BANNER)
    realm.do("Jendral /banner")
    realm.put("Jendral", FIELD)
    return realm


def in_battle():
    realm = besieged()
    realm.until(FIRST_SESSION)
    return realm


def occupied():
    realm = besieged()
    realm.put("Panglima", BANNER)
    realm.do("Panglima /banner white", "Raja /sw capture Desa")
    realm.put("Panglima", FIELD)
    return realm


def random_command(rng: random.Random, world, verbs=None):
    """Well-formed, and aimed near enough that it is often allowed."""
    me = world.players[rng.choice(sorted(world.players))]
    command = rng.choice([one for one in commands.GRAMMAR.commands if verbs is None or one.verb in verbs])
    words = {
        **grammar.CHOICES,
        "X": [str(me.cell[0] + rng.randint(-1, 1))],
        "Y": [str(me.cell[1] + rng.randint(-1, 1))],
        "N": ["1", "2"],
        "NAME": [*TOWNS, "Merah", "Baru"],
        "PLAYER": sorted(world.players),
        "TOWN": list(TOWNS),
        "NATION": ["Merah", "Biru", "Hijau"],
    }
    filled = [rng.choice(words.get(slot, [slot])) for slot in command.slots]
    return f"{me.name} /{' '.join([command.verb, *filled])}"


def stir(rng, realm):
    """Bring somebody to a border, or move time on to where things happen."""
    world, roll = realm.world, rng.random()
    if roll < 0.5:
        border = rng.choice(grid.bordering(world.towns[rng.choice(sorted(world.towns))].homeblock))
        realm.put(
            rng.choice(sorted(world.present)), rng.choice([border, *sorted(one.banner for one in world.under_way())])
        )
    elif roll < 0.6:
        realm.wait(rng.choice([SECOND, 6 * SECOND, 8 * MINUTE]))
    elif roll < 0.61:
        turns = [siege.turns_at for siege in world.under_way()]
        realm.until(min(turns, default=next_thursday(world.settings, world.now)))
