import json

import pytest

from app import SCRIPT_GAMES
from connectors.script.player import BadScript, play_file


def play(tmp_path, *steps, zone="Europe/London"):
    path = tmp_path / "script.jsonl"
    path.write_text("\n".join(map(json.dumps, [{"game": "siege", "zone": zone}, *steps])), "utf-8")
    return list(play_file(str(path), SCRIPT_GAMES))


def test_a_restart_leaves_players_present_and_walking(tmp_path):
    refused, seen = play(
        tmp_path,
        {"at": 100, "do": "join", "player": "Ani", "x": 1, "y": 1},
        {"do": "command", "player": "ANI", "text": "/go 9 1"},
        {"at": 102, "do": "restart"},
        {"at": 105, "do": "leave", "player": "Ani"},
        {"do": "command", "player": "Ani", "text": "/stop"},
        {"at": 200, "do": "join", "player": "ani"},
        {"do": "look"},
    )
    assert refused["refused"] == "absent"
    assert {name: player["x"] for name, player in seen["players"].items()} == {"Ani": 6}


@pytest.mark.parametrize(
    ("step", "zone", "says"),
    [
        ({"do": "look"}, "Bulan/Sabit", ":1: .* not a time zone"),
        ({"do": "join", "player": "Ani"}, "UTC", ":2: a new player needs"),
        ({"do": "command", "player": "Ani"}, "UTC", ":2: .*text"),
        ({"do": "gift"}, "UTC", ":2: the siege has no step"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, step, zone, says):
    with pytest.raises(BadScript, match=says):
        play(tmp_path, step, zone=zone)
