"""What was made with a release, or written against it, still works.

Each folder in storage/released/ was written by that release itself, with made-up people and keys. Never edit one.
"""

import json
from pathlib import Path

import pytest

from app import SCRIPT_GAMES
from cli import panggung
from connectors.script.player import play_file
from services.show.places import Place, Places
from services.show.shows import Shows
from tests.support.access_table import ACCESS
from tests.support.pay import earned_on, page_of, payroll_on
from tests.support.promised import answers_from, restored

RELEASED = Path(__file__).parent / "storage" / "released"
RELEASES = sorted(path.parent for path in RELEASED.glob("*/answers.json"))
ADMITS_THE_OWNER = {"owner", "remote", "mc", "crew"}


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


def recorded(release, name):
    return json.loads((release / name).read_text("utf-8"))


def without_new_keys(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        grown = {"votes", "hosts", "picks"}  # A new key in one of these would be a changed answer.
        return {key: now[key] if key in grown else without_new_keys(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_keys, now, then))
    return now


def test_its_backup_keys_and_cookies_give_the_answers_that_it_gave(release, tmp_path):
    then, now = recorded(release, "answers.json"), answers_from(release, tmp_path / "data")

    for name, rows in then.pop("tables").items():  # Rows and columns may be added, at the end.
        assert [row[: len(rows[0])] for row in now["tables"][name][: len(rows)]] == rows, name
    assert now["figures"] == then["figures"]
    assert without_new_keys(now, then) == then


def test_its_log_of_a_live_replays_as_it_did(release):
    then = recorded(release, "replayed.json")
    assert without_new_keys(list(play_file(str(release / "live.jsonl"), SCRIPT_GAMES)), then) == then


def test_its_commands_and_flags_are_all_there(release):
    for name, flags in recorded(release, "commands.json").items():
        assert set(flags) <= {flag for option in panggung.commands[name].params for flag in option.opts}


def test_its_routes_are_all_there_for_whoever_had_them(release):
    for line in (release / "routes.txt").read_text("utf-8").splitlines():
        level, method, path = line.split()
        assert ACCESS[method, path] in (ADMITS_THE_OWNER if level == "owner" else {level}), line


def test_what_came_with_schema_0012_is_whole(tmp_path):
    with restored(RELEASED / "0012", tmp_path / "data") as (show, browsers, clients):
        owner, real = clients["owner"], show.part(Shows).real
        owner.headers.update({"X-CSRFToken": browsers["csrf"], "HX-Request": "true"})
        locked = page_of(owner, "/pay", **{"from": "2027-01-01", "to": "2027-01-17"})
        correcting = owner.post("/reports/assign?live=1", data={"decision": "x", "way": "nobody", "reason": "x"})
        doors = {
            role: [clients[role].get(path).status_code for path in ("/remote", "/mc")] for role in ("remote", "mc")
        }
        thanks, rules = real.thanks_settings.view, real.moderation.view

        assert payroll_on(locked)["Ayu"] == {
            "days_worked": 3, "diamonds": 181_602, "base": 225_000, "share": 3_972_544, "bonus": 750_000,
            "adjusted": -20_000, "pay": 4_927_544,
        }  # fmt: skip
        assert correcting.headers["X-Refused"] == "locked"
        assert earned_on(page_of(owner, "/reports/lives/1")) == {"Citra": 3690, "Ayu": 1537, "Budi": 40}
        assert "Untuk berdua" in page_of(owner, "/reports/corrections")
        assert doors == {"remote": [200, 403], "mc": [403, 200]}
        assert show.part(Places).view["solo"]["supporters"] == Place(700, 900, 1.2)
        assert (thanks.thanks_from, thanks.goal.target, real.sounds.view["tick"].file_name) == (50, 10_000, "tik.wav")
        assert (rules.bans("kasar"), rules.hides("14")) == (True, True)
        assert (real.roster.view["Citra"].team, real.roster.view["Dewi"].away) == ("Malam", True)
        assert (show.wall()["stage"], show.wall()["pending"]["b"]) == ("b", 6)
        assert show.api.post("/api/v1/cards/Gugur/air").json()["out"] == ["c"]
