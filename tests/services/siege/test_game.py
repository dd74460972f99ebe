import random
from contextlib import closing, suppress

import pytest

from games.refusal import Refused
from games.siege import commands, movement
from games.siege.settings import WEEK
from games.siege.state import key_of
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.siege.game import PerangGame
from services.world import World
from storage.prepared import driver_of
from tests.games.siege.scenario import FIRST_SESSION, MONDAY, Scenario, besieged, random_command, stir


@pytest.fixture
def stored():
    """A game on a real loop and store, holding a siege's first session."""
    hub = Hub()
    with closing(World(None, hub, ScriptedClock(MONDAY))) as world:
        game = PerangGame("siege")
        world.loop.add(game)
        world.loop.call(lambda batch: vars(game.state_at(batch.now)).update(vars(besieged().state)))
        world.clock.move_to(FIRST_SESSION)
        world.loop.sync()
        yield world, game, hub


@pytest.mark.parametrize("seed", range(3))
def test_restarts_at_any_moment_change_nothing(stored, seed):
    world, game, _ = stored
    unbroken, rng = besieged(), random.Random(seed)
    unbroken.until(FIRST_SESSION)

    def step(scenario, step_seed):
        dice = random.Random(step_seed)
        stir(dice, scenario)
        for verbs in (None, {"attack", "go"}):
            with suppress(Refused):
                scenario.do(random_command(dice, scenario.state, verbs))

    def on_loop(batch, step_seed):
        scenario = Scenario()
        scenario.state = game.state_at(batch.now)
        step(scenario, step_seed)

    for _ in range(250):
        step_seed = rng.random()
        step(unbroken, step_seed)
        world.loop.call(lambda batch, step_seed=step_seed: on_loop(batch, step_seed))
        world.clock.move_to(unbroken.state.now)
        if rng.random() < 0.3:
            world.loop.reload()
        assert world.loop.call(lambda batch: game.state_at(batch.now) == unbroken.state)


def test_a_published_scene_never_changes(stored):
    world, game, _ = stored
    before = game.snapshot.state
    world.loop.call(lambda batch: game.command(batch, "Warga", "/shop buy stone 5"))
    assert (before.players["warga"].items, game.snapshot.state.players["warga"].items) == ({}, {"stone": 5})


def test_a_command_writes_no_more_rows_in_a_crowded_world(stored):
    world, game, _ = stored

    def rows_written_by(text):
        before = world.loop.call(lambda batch: driver_of(batch.db).total_changes)
        world.loop.call(lambda batch: game.command(batch, "Warga", text))
        return world.loop.call(lambda batch: driver_of(batch.db).total_changes) - before

    few = rows_written_by("/go 1 1")
    world.loop.call(lambda batch: [movement.enrol(game.state_at(batch.now), f"P{n}", (0, 0)) for n in range(500)])
    assert rows_written_by("/go 2 2") == few > 0


def test_a_new_order_wakes_only_its_own_player_and_a_step_wakes_everyone(stored, monkeypatch):
    world, game, hub = stored
    topics = []
    monkeypatch.setattr(hub, "publish", topics.extend)
    world.loop.call(lambda batch: game.command(batch, "Warga", "/go 1 1"))
    assert topics == [game.topic_of(key_of("Warga"))]
    world.clock.move_to(FIRST_SESSION + 1000)
    world.loop.sync()
    assert topics[1:] == ["siege"]


def test_views_notice_when_time_alone_ends_an_immunity(stored):
    world, game, _ = stored

    def give_up(batch):
        state = game.state_at(batch.now)
        movement.teleport(state.players["raja"], (11, 10))
        commands.run(state, state.players["raja"], "/banner white")

    world.loop.call(give_up)
    immune = []
    for moment in (FIRST_SESSION + WEEK - 1000, FIRST_SESSION + WEEK):
        world.clock.move_to(moment)
        world.loop.sync()
        immune.append([town.name for town in game.snapshot.territories if town.immune])
    assert immune == [["Desa"], []]
