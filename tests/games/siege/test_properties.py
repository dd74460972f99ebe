import copy
import random
from collections import Counter

import pytest

from games.refusal import Refused
from games.siege import timeline
from games.siege.settings import SECOND
from games.siege.state import Killed, News
from games.siege.views.offers import offer
from tests.games.siege.realm import in_battle, random_command, settled, stir

ACTS_OF_WAR = {"banner", "banner white", "sw capture", "attack", "sw spawn", "go", "t spawn"}
POLITICS = {"sw town togglepeaceful", "n ally add", "n ally remove", "n rank add", "t rank add", "n new", "n leave"}


def built_up():
    realm = settled()
    for town in realm.world.towns.values():
        mayor, (x, y) = realm.world.players[town.mayor].name, town.homeblock
        realm.put(mayor, (x, y + 1))
        realm.do(f"{mayor} /t claim", f"{mayor} /shop buy chest 1", f"{mayor} /shop buy tnt 9")
        realm.do(
            f"{mayor} /place chest {x} {y}", f"{mayor} /chest put tnt 4 {x} {y}", f"{mayor} /place tnt {x} {y + 1}"
        )
    return realm


def property_of(world):
    on_claims = {cell: block for cell, block in world.blocks.items() if cell in world.claims}
    purses = {key: (player.coins, dict(player.items)) for key, player in world.players.items()}
    return dict(world.claims), on_claims, copy.deepcopy(world.chests), purses


def test_no_war_touches_property_besieges_the_peaceful_or_captures_a_capital():
    seen = Counter()
    for seed in range(8):
        rng, realm = random.Random(seed), built_up()
        world, before = realm.world, property_of(realm.world)
        for _ in range(4000):
            stir(rng, realm)
            capitals = {nation.capital: key for key, nation in world.nations.items()}
            try:
                realm.do(random_command(rng, world, POLITICS if rng.random() < 0.03 else ACTS_OF_WAR))
            except Refused:
                continue
            assert property_of(world) == before
            assert not any(world.towns[siege.town].peaceful for siege in world.under_way())
            assert all(world.towns[key].nation == nation for key, nation in capitals.items())
            assert not any(world.towns[key].occupied for key in capitals)
        seen.update((event.what, event.siege.kind) for event in world.events if isinstance(event, News))
        seen["kills"] += sum(isinstance(event, Killed) for event in world.events)
    assert all(seen[what] for what in ("kills", ("captured", "conquest"), ("ended", "revolt"))), seen


@pytest.mark.parametrize("seed", range(3))
def test_skipping_quiet_time_gives_the_same_world_as_playing_every_second(seed):
    rng, quick, slow = random.Random(seed), in_battle(), in_battle()
    for _ in range(120):
        name, cell = rng.choice(list(quick.world.players)), (rng.randint(11, 13), rng.randint(9, 11))
        lines = [f"{name} /go {cell[0]} {cell[1]}", *(random_command(rng, quick.world, {"attack"}) for _ in range(4))]
        for line in lines:
            if offer(quick.world, quick[line.split()[0]], line.partition(" ")[2]).refusal is None:
                quick.do(line)
                slow.do(line)
        quick.wait(rng.choice([1, 3, 20, 120]) * SECOND)
        while slow.world.now < quick.world.now:
            slow.world.now += SECOND
            timeline._play_second(slow.world)
        assert quick.world == slow.world
    assert quick.siege()["attack"] + quick.siege()["defence"] > 0


def test_asking_whether_a_command_is_allowed_changes_nothing_and_agrees_with_running_it():
    rng, realm = random.Random(1), in_battle()
    for _ in range(1500):
        if realm.world.towns:
            stir(rng, realm)
        name, _, text = random_command(rng, realm.world).partition(" ")
        before = realm.look()
        foretold = offer(realm.world, realm[name], text).refusal
        assert realm.look() == before
        if foretold:
            assert realm.refusal(f"{name} {text}") == foretold
        else:
            realm.do(f"{name} {text}")
