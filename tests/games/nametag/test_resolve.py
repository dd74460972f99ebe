import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.nametag.deal import deal
from games.nametag.resolve import ACTIONS, Choice, resolve
from tests.games.nametag.tables import NAMES, player


def turn(*moves):
    """A move is "NAME" or "NAME ACTION STAT TARGET", in seat order. Returns each line as its kind and names."""
    players, choices = [], {}
    for name, *move in map(str.split, moves):
        players.append(player(name, **({move[0]: int(move[1])} if move else {})))
        if move:
            choices[name] = Choice(move[0], move[2])
    lines = resolve(players, choices, [one.name for one in players])
    return ", ".join(" ".join(filter(None, (one.kind, one.actor, one.target, *one.others))) for one in lines)


RULES = {
    "a lone hold is escaped": (["A hold 3 T", "T"], "grab A T, escape A T, idle T"),
    "hold and attack rip a tag": (["A hold 1 T", "B attack 1 T", "T"], "grab A T, rip B T, out T"),
    "mutual holds are a hug": (["A hold 1 B", "B hold 2 A"], "grab B A, hug B A"),
    "an attack on the holder spoils the hug": (
        ["A hold 3 B", "B hold 2 A", "C attack 1 A"],
        "grab A B, escape A B, grab B A, rip C A, out A",
    ),
    "help that matches the hold rescues": (
        ["A hold 2 T", "B attack 3 T", "C help 2 T", "T"],
        "grab A T, rescue_foil C T B, idle T",
    ),
    "help that matches the best attack rescues": (
        ["A hold 3 T", "B attack 1 T", "C attack 2 T", "D help 2 T", "T"],
        "grab A T, rescue_foil D T C B, idle T",
    ),
    "help below both fails": (
        ["A hold 3 T", "B attack 2 T", "C attack 3 T", "D help 1 T", "E help 2 T", "T"],
        "grab A T, rip_despite C T E D, out T, attack_late B T",
    ),
    "other helpers do not count": (
        ["A hold 1 T", "B help 1 T", "C help 3 T", "T"],
        "grab A T, rescue C T, weak_help B T, idle T",
    ),
    "weak help alone changes nothing": (["A hold 3 T", "B help 1 T", "T"], "grab A T, weak_help B T, idle T"),
    "going out cancels a choice": (
        ["A hold 3 T", "B attack 1 T", "C hold 1 T", "T hold 2 A"],
        "grab A T, rip B T, out T, hold_late C T",
    ),
    "a freed target still acts": (["A hold 3 T", "T attack 1 A"], "grab A T, escape A T, miss T A"),
    "the higher attack wins a duel": (
        ["A attack 1 B", "B attack 2 A", "C help 3 A", "D attack 3 A"],
        "duel A B B, out A, attack_late D A, help_late C A",
    ),
    "an even duel puts both out": (["A attack 2 B", "B attack 2 A"], "double A B, out A, out B"),
    "a ring is no duel": (
        ["D help 1 A", "A attack 1 B", "B attack 2 C", "C attack 3 A"],
        "miss A B, miss B C, miss C A, unneeded D A",
    ),
}


@pytest.mark.parametrize(("moves", "lines"), RULES.values(), ids=RULES)
def test_a_turn_resolves_by_the_rules(moves, lines):
    assert turn(*moves) == lines


def test_equal_stats_go_by_the_tie_order():
    players = [player("A"), player("B"), player("T")]
    choices = {"A": Choice("hold", "T"), "B": Choice("hold", "T")}

    assert resolve(players, choices, ["B", "T", "A"])[0].actor == "B"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from([4, 6, 8, 10, 12]), st.integers())
def test_every_turn_ends_tells_of_everyone_and_lets_nobody_act_once_out(size, seed):
    chance, names = random.Random(seed), NAMES[:size]
    targets = names[: chance.randint(2, size)]
    choices = {
        name: Choice(chance.choice(ACTIONS), chance.choice([one for one in targets if one != name]))
        for name in names
        if chance.random() < 0.9
    }

    lines = resolve(deal(names, chance), choices, chance.sample(names, size))

    assert 1 <= len(lines) <= 2 * size
    assert {name for line in lines for name in (line.actor, line.target, *line.others)} >= set(names)
    out = set()
    for line in lines:
        assert not out & {line.actor, *line.others}
        assert (line.target in out) == line.kind.endswith("_late")
        if line.kind == "out":
            out.add(line.target)
