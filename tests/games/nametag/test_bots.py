import random

import pytest
from msgspec.structs import replace

from bench.nametag_bots import bot_game
from games.nametag import play
from games.nametag.bots import Sight, after_a_call, at_its_moment, sight_of
from games.nametag.calls import Call
from games.nametag.resolve import Choice
from tests.games.nametag.tables import TALK_BEGINS, advance, player, playing, room_of


def sight(*calls, help=2, quiet=0, team_count=2, others="ABC"):
    """What the red bot `Me` sees after these calls, each "CALLER TEAM TARGET"."""
    heard = tuple(Call(*call.split()) for call in calls)
    claims = {}
    for call in heard:
        claims.setdefault(call.caller, call.team)
    return Sight(player("Me", help=help), tuple(others), team_count, quiet, tuple(claims.items()), heard)


CHOICES = {
    "holds for its own plan": (sight("Me red B", "A red Me"), Choice("hold", "B")),
    "attacks for its side's plan": (sight("A red B"), Choice("attack", "B")),
    "follows the latest plan": (sight("Me red C", "A red B"), Choice("attack", "B")),
    "believes only as many as its team has": (sight("A red B", "C red A"), Choice("attack", "B")),
    "believes the next once one is out": (sight("A red B", "C red B", others="BC"), Choice("attack", "B")),
    "goes by a caller's first call": (sight("A blue C", "A red B"), None),
    "helps a friend who is called": (sight("A red B", "B blue A"), Choice("help", "A")),
    "does not help with low Help": (sight("A red B", "B blue A", help=1), Choice("attack", "B")),
    "does not help after a quiet turn": (sight("A red B", "B blue A", quiet=1), Choice("attack", "B")),
    "drops a plan against its own side": (sight("Me red A", "A red A"), None),
}


@pytest.mark.parametrize(("seen", "choice"), CHOICES.values(), ids=CHOICES)
def test_after_a_call_a_bot(seen, choice):
    assert after_a_call(seen) == choice


def test_a_bot_calls_only_without_a_plan_and_prefers_those_who_have_called():
    assert at_its_moment(sight("A red B"), random.Random()) == (None, None)
    assert {at_its_moment(sight("C blue A"), random.Random(seed))[0] for seed in range(20)} == {Call("Me", "red", "C")}


def test_the_last_of_a_team_bluffs_once_and_then_attacks():
    call, choice = at_its_moment(sight(team_count=1), random.Random(1))
    assert (call.team, choice) == ("blue", Choice("hold", call.target))

    for seen in (sight("Me blue A", team_count=1), sight(team_count=1, others="A")):
        call, choice = at_its_moment(seen, random.Random(1))
        assert (call, choice.action) == (None, "attack")


def test_a_bot_sees_no_secret_but_its_own():
    one, other = playing(6).game, playing(6).game
    teams = [dealt.team for dealt in one.players[1:]]
    other.players[1:] = [
        replace(dealt, team=team, attack=dealt.help)
        for dealt, team in zip(one.players[1:], teams[1:] + teams[:1], strict=True)
    ]
    other.choose("Budi", Choice("attack", "Ayu"))

    assert one.players != other.players
    assert sight_of(one, "Ayu") == sight_of(other, "Ayu")


@pytest.mark.parametrize("called_at", [0, TALK_BEGINS])
def test_a_person_leads_their_bot_by_calling(called_at):
    room = room_of(1)
    play.start(room, "ayu", 0, random.Random(3), fill_with_bots=True)
    me, *bots = room.game.players
    friend = next(bot.name for bot in bots if bot.team == me.team)
    foe = next(bot.name for bot in bots if bot.team != me.team)

    advance(room, called_at)
    play.say(room, "ayu", f"Team {me.team}, I hold {foe}.", called_at)
    advance(room, TALK_BEGINS)

    assert room.game.choices[friend] == Choice("attack", foe)
    assert all(5_000 <= moment - TALK_BEGINS <= 20_000 for moment in room.bot_moments.values())


def test_bots_alone_seldom_draw():
    chance = random.Random(1)

    assert sum(bot_game(4, chance).result == "draw" for _ in range(300)) <= 45
