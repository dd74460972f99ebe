import copy
import random
from collections import Counter

import pytest

from games.refusal import Refused
from games.siege import timeline
from games.siege.settings import SECOND
from games.siege.state import Killed, News
from games.siege.views.offers import offer
from tests.games.siege.scenario import in_battle, random_command, settled, stir

ACTS_OF_WAR = {"banner", "banner white", "sw capture", "attack", "sw spawn", "go", "t spawn"}
POLITICS = {"sw town togglepeaceful", "n ally add", "n ally remove", "n rank add", "t rank add", "n new", "n leave"}


def built_up():
    scenario = settled()
    for town in scenario.state.towns.values():
        mayor, (x, y) = scenario.state.players[town.mayor].name, town.homeblock
        scenario.put(mayor, (x, y + 1))
        scenario.do(f"{mayor} /t claim", f"{mayor} /shop buy chest 1", f"{mayor} /shop buy tnt 9")
        scenario.do(
            f"{mayor} /place chest {x} {y}", f"{mayor} /chest put tnt 4 {x} {y}", f"{mayor} /place tnt {x} {y + 1}"
        )
    return scenario


def property_of(state):
    on_claims = {cell: block for cell, block in state.blocks.items() if cell in state.claims}
    purses = {key: (player.coins, dict(player.items)) for key, player in state.players.items()}
    return dict(state.claims), on_claims, copy.deepcopy(state.chests), purses


def test_no_war_touches_property_besieges_the_peaceful_or_captures_a_capital():
    seen = Counter()
    for seed in range(8):
        rng, scenario = random.Random(seed), built_up()
        state, before = scenario.state, property_of(scenario.state)
        for _ in range(4000):
            stir(rng, scenario)
            capitals = {nation.capital: key for key, nation in state.nations.items()}
            try:
                scenario.do(random_command(rng, state, POLITICS if rng.random() < 0.03 else ACTS_OF_WAR))
            except Refused:
                continue
            assert property_of(state) == before
            assert not any(state.towns[siege.town].peaceful for siege in state.under_way())
            assert all(state.towns[key].nation == nation for key, nation in capitals.items())
            assert not any(state.towns[key].occupied for key in capitals)
        seen.update((event.what, event.siege.kind) for event in state.events if isinstance(event, News))
        seen["kills"] += sum(isinstance(event, Killed) for event in state.events)
    assert all(seen[what] for what in ("kills", ("captured", "conquest"), ("ended", "revolt"))), seen


@pytest.mark.parametrize("seed", range(3))
def test_skipping_quiet_time_gives_the_same_world_as_playing_every_second(seed):
    rng, quick, slow = random.Random(seed), in_battle(), in_battle()
    for _ in range(120):
        name, cell = rng.choice(list(quick.state.players)), (rng.randint(11, 13), rng.randint(9, 11))
        lines = [f"{name} /go {cell[0]} {cell[1]}", *(random_command(rng, quick.state, {"attack"}) for _ in range(4))]
        for line in lines:
            if offer(quick.state, quick[line.split()[0]], line.partition(" ")[2]).refusal is None:
                quick.do(line)
                slow.do(line)
        quick.wait(rng.choice([1, 3, 20, 120]) * SECOND)
        while slow.state.now < quick.state.now:
            slow.state.now += SECOND
            timeline._play_second(slow.state)
        assert quick.state == slow.state
    assert quick.siege()["attack"] + quick.siege()["defence"] > 0


def test_asking_whether_a_command_is_allowed_changes_nothing_and_agrees_with_running_it():
    rng, scenario = random.Random(1), in_battle()
    for _ in range(1500):
        if scenario.state.towns:
            stir(rng, scenario)
        name, _, text = random_command(rng, scenario.state).partition(" ")
        before = scenario.look()
        foretold = offer(scenario.state, scenario[name], text).refusal
        assert scenario.look() == before
        if foretold:
            assert scenario.refusal(f"{name} {text}") == foretold
        else:
            scenario.do(f"{name} {text}")
