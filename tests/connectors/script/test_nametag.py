import json
from typing import get_args

import pytest

from app import SCRIPT_GAMES
from connectors.script.player import BadScript, play_file
from games.nametag.resolve import LineKind
from services.nametag.wording import LINES


def deal(*names):
    teams = ("red", "blue") * len(names)
    players = [{"name": n, "team": t, "attack": 2, "hold": 2, "help": 2} for n, t in zip(names, teams, strict=False)]
    return {"do": "deal", "players": players}


def choose(player, action, target=None, **more):
    return {"do": "choose", "player": player, "action": action, "target": target, **more}


@pytest.fixture
def play(tmp_path):
    def play(*steps):
        path = tmp_path / "script.jsonl"
        path.write_text("\n".join(map(json.dumps, [{"game": "nametag"}, *steps])))
        return [
            {k: v for k, v in row.items() if k not in ("file", "line")} for row in play_file(str(path), SCRIPT_GAMES)
        ]

    return play


def test_a_script_prints_the_turn_in_indonesian_across_a_restart(play):
    steps = [deal(*"ABCDEF"), choose("A", "hold", "B", at=6), choose("C", "attack", "B"), choose("D", "help", "B")]

    assert play(*steps, choose("D", None), {"at": 38, "do": "restart"}, {"at": 45, "do": "look"}) == [
        {
            "phase": "talk",
            "turn": 2,
            "quiet": 0,
            "alive": {"red": 3, "blue": 2},
            "out": ["B"],
            "lines": [
                "A menyergap B.",
                "C mencabut name tag B.",
                "B OUT! B adalah tim biru.",
                "D, E, dan F diam saja.",
            ],
            "result": None,
        }
    ]


def test_a_script_has_no_outage_no_expiry_and_no_limit_on_names_or_chat(play):
    names = ["ayu", "AYU", "{0} {target}", "x" * 40]
    chat = [{"do": "say", "player": "ayu", "text": "a" * 300}] * 20

    (look,) = play(deal(*names), *chat, {"at": 9_000, "do": "restart"}, {"do": "look"})

    assert (look["result"], look["turn"]) == ("draw", 5)
    assert look["lines"] == [f"ayu, AYU, {{0}} {{target}}, dan {'x' * 40} diam saja."]


def test_only_the_latest_deals_players_are_known(play):
    say = {"do": "say", "player": "A", "text": "halo"}

    assert (
        play(say, deal(*"ABCD"), say, deal(*"WXYZ") | {"at": 500}, say, choose("W", "hold", "A", at=506))
        == [{"refused": "unknown_player"}] * 3
    )


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (deal(*"ABCC"), "same name"),
        ({"do": "deal", "players": [deal("A")["players"][0] | {"hold": 4}]}, "hold"),
        (choose("A", "bite", "B"), "action"),
        (choose("A", "hold"), "target"),
        ({"do": "dance"}, "no step"),
    ],
)
def test_a_malformed_step_is_named(play, step, cause):
    with pytest.raises(BadScript, match=f":2: .*{cause}"):
        play(step)


def test_every_kind_of_line_has_its_sentence():
    assert set(LINES) == set(get_args(LineKind))
