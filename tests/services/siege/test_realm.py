import time
from contextlib import closing

import pytest

from games.refusal import Refused
from games.siege.settings import SECOND
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.siege.accounts import Accounts
from services.siege.practice import Practice
from services.siege.realm import RealRealm
from services.world import World
from tests.games.siege.scenario import MONDAY
from tests.support.perang import PASSWORD


@pytest.fixture
def realm():
    with closing(World(None, Hub(), ScriptedClock(MONDAY))) as world:
        yield RealRealm(world)


@pytest.fixture(autouse=True)
def accounts(realm):
    accounts = Accounts(realm.world.loop, realm.game)
    accounts.register("Ayu", PASSWORD)
    with realm.attending("ayu"):
        yield accounts


def refusals(realm, *lines, player="Ayu"):
    """Runs the lines in one job, as a listener on the loop would."""

    def refusal(batch, line):
        try:
            realm.command_in_batch(batch, player, line, confirmed=False)
        except Refused as refused:
            return refused.code
        return None

    return realm.world.loop.call(lambda batch: [refusal(batch, line) for line in lines])


def test_commands_inside_a_batch_are_stored(realm):
    assert refusals(realm, "/shop buy stone 2", "x" * 241) == [None, "line_too_long"]
    assert refusals(realm, "/stop", player="Hantu") == ["unknown_player"]
    realm.world.loop.reload()
    assert realm.snapshot.state.players["ayu"].items == {"stone": 2}


def test_a_muted_player_cannot_chat_from_inside_a_batch(realm, accounts):
    accounts.mute("ayu", True)
    assert refusals(realm, "halo", "\u200b/G halo", "/stop") == ["muted", "muted", None]


@pytest.mark.parametrize(("line", "most", "seconds"), [("/stop", 40, 4), ("halo", 8, 8)])
def test_both_ways_in_share_one_rate_limit(realm, line, most, seconds):
    realm.command("ayu", line, confirmed=False)
    assert refusals(realm, *[line] * most) == [None] * (most - 1) + ["too_fast"]
    realm.world.clock.move_to(MONDAY + seconds * SECOND - 1)
    assert refusals(realm, line) == ["too_fast"]
    realm.world.clock.move_to(MONDAY + seconds * SECOND)
    assert refusals(realm, line) == [None]


def test_a_command_run_again_after_a_rollback_counts_once(realm):
    assert refusals(realm, "halo") == [None]
    realm.world.loop.post(*[lambda batch: realm.command_in_batch(batch, "ayu", "halo", confirmed=False)] * 6)
    realm.world.loop.post(lambda batch: 1 / 0)

    assert refusals(realm, "halo", "halo") == [None, "too_fast"]
    assert len(realm.chat.lines_for("ayu")) == 8


def test_the_practice_limit_passes_though_its_clock_stands_still(realm, monkeypatch):
    with closing(Practice(realm, Hub())) as practice:
        practice.open("Ayu")
        assert refusals(practice.realm, *["halo"] * 41) == [None] * 40 + ["too_fast"]
        monotonic = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: monotonic() + 4)
        assert refusals(practice.realm, "halo") == [None]
