import json

import pytest

from games.moderation import HiddenViewer
from games.siege.settings import SECOND
from services.live.events import Comment, Likes, Person
from services.show.shows import Shows
from services.siege.blitz import BlitzGame
from tests.support.forked import run_forked
from tests.support.show import Show, card
from tests.support.tiktok_messages import gift

OWNER = Person("900", "Agensi")
OTHER_GIFT = 7934


def start(show, **body):
    answer = show.api.post("/api/v1/blitz", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def state(show):
    return show.api.get("/api/v1/blitz").json()


def say(show, viewer, text):
    show.part(Shows).real.play(Comment(Person(str(viewer), f"Viewer {viewer}"), text))


def soldier(show, viewer):
    siege = show.part(Shows).on_air.game(BlitzGame).view.siege
    return next(one for one in siege.soldiers if one.key == str(viewer))


def test_a_siege_is_started_paused_and_stopped(show):
    assert start(show)["phase"] == "muster"
    assert show.api.post("/api/v1/blitz").json()["refused"] == "blitz_on"
    show.advance(30.5)
    paused = show.api.post("/api/v1/blitz/pause").json()
    assert (paused["state"], paused["session"], paused["remaining"]) == ("paused", 1, 170)
    show.advance(600)
    say(show, 11, "biru")
    assert state(show) == paused | {"defence": paused["defence"] | {"enlisted": 1}}
    show.api.post("/api/v1/blitz/resume")
    show.advance(0.5)
    assert state(show)["remaining"] == 169
    for _ in range(2):
        assert show.api.delete("/api/v1/blitz").json()["state"] == "off"
    assert show.api.post("/api/v1/blitz/pause").json()["refused"] == "no_blitz"


def test_a_start_that_cannot_be_played_says_why(show):
    show.put_card(card())
    for body, words in (
        ({"attack": "Zed"}, "no host called “Zed”"),
        ({"attack": "Ayu", "defence": " ayu"}, "cannot lead both"),
        ({"session": 5}, "from 10 to 900"),
        ({"sessions": "3"}, "sessions"),
    ):
        answer = show.api.post("/api/v1/blitz?lang=en", json=body)
        assert answer.is_client_error
        assert words in answer.json()["message"]
    assert state(show)["state"] == "off"


def test_a_restart_ends_a_siege_and_says_so_but_keeps_the_set_up(show):
    show.put_card(card())
    form = {"attack": "Budi", "sessions": 1, "session": 10, "banner": 5, "points_every": 5, "respawn": 8}
    show.owner().post("/kilat/setup", data=form).raise_for_status()
    start(show)
    show.advance(30)
    assert state(show)["state"] == "finished"
    show.restart()
    assert not state(show)["cut_short"]
    show.device("remote").post("/kilat/start").raise_for_status()
    show.restart()
    assert (state(show)["state"], state(show)["cut_short"], state(show)["attack"]["host"]) == ("off", True, "Budi")
    assert 'id="blitz-cut-short"' in show.owner().get("/").text
    start(show)
    show.advance(30)
    show.advance(45)
    assert (state(show)["state"], state(show)["cut_short"]) == ("off", False)


def test_a_soldiers_gift_is_counted_as_ever_and_earned_by_their_host_and_the_log_replays(show, tmp_path):
    show.put_card(card("Ayu", "Budi", "Citra"))
    show.begin_live(owner=OWNER)
    show.press("start")
    start(show, attack="Citra")
    say(show, 11, "merah")
    say(show, 11, "biru")
    say(show, 12, "biru")
    show.send(
        gift(1, 11, OTHER_GIFT, 1),  # To nobody: Citra's.
        gift(2, 11, OTHER_GIFT, 2, to_user=900),  # The room's owner is no tap: Citra's.
        gift(3, 11, 5655, 4),  # Ayu's sticker: her votes, and Citra's earnings.
        gift(4, 11, OTHER_GIFT, 8, to_user=802),  # A tap on Budi.
        gift(5, 11, OTHER_GIFT, 16, to_user=777),  # A tap on a stranger.
        gift(6, 12, OTHER_GIFT, 32),  # Blue has no host.
        gift(7, 13, OTHER_GIFT, 64),  # No soldier.
    )
    show.api.delete("/api/v1/blitz")
    show.send(gift(8, 11, OTHER_GIFT, 128))  # Their pick is Ayu by now.
    wall = show.wall()
    assert (wall["earned"], wall["votes"]) == ({"Citra": 7, "Budi": 8, "Ayu": 128}, {"a": 132, "b": 8, "c": 0})

    log = show.owner().get("/reports/lives/1/log.jsonl").text
    steps = [json.loads(line) for line in log.splitlines()]
    assert [(step["entry"], step["hosts"]) for step in steps if step.get("do") == "assign"] == [
        (entry, ["Citra"]) for entry in (1, 2, 3)
    ]
    (tmp_path / "log.jsonl").write_text(log, "utf-8")
    assert json.loads(run_forked("replay", tmp_path / "log.jsonl").stdout.splitlines()[-1])["earned"] == wall["earned"]


def test_a_combos_first_tap_revives_and_its_end_shields_for_its_whole_worth(show):
    show.begin_live()
    start(show)
    say(show, 11, "merah")
    while soldier(show, 11).health:
        show.advance(1)
    show.part(Shows).real.play(Likes(Person("11"), 50))
    show.advance(0.4)
    assert soldier(show, 11).health == 0
    show.send(gift(1, 11, group=5))
    assert (soldier(show, 11).health, soldier(show, 11).shield) == (20, 3 * SECOND)
    show.send(gift(2, 11, count=30, group=5, end=True))
    assert soldier(show, 11).shield == 15 * SECOND


def test_the_overlay_is_sent_no_hidden_viewer_and_no_banned_name(show):
    real = show.part(Shows).real
    show.begin_live()
    start(show)
    for id, name in (("11", "Rani"), ("12", "SlotGacor88"), ("13", "Pengganggu")):
        real.play(Comment(Person(id, name), "merah"))
    show.api.post("/api/v1/blitz/pause")
    real.moderation.change(lambda rules: rules.banning("gacor").hiding(HiddenViewer("13", "Pengganggu")))
    with show.socket(show.wall()["overlay"] + "/stage/socket") as socket:
        text = next(text for text in socket if '"type":"data","layer":"blitz"' in text)
    assert {id: face["name"] for id, face in json.loads(text)["data"]["faces"]} == {"11": "Rani", "12": "•••"}
    assert not [word for word in ("Gacor", "Pengganggu", '"13"') if word in text]


@pytest.mark.parametrize("demo", [False, True])
def test_made_up_viewers_play_a_rehearsal_and_the_demo(tmp_path, demo):
    with Show(tmp_path / "data", demo=demo) as show:
        if not demo:
            show.put_card(card())
            show.owner().post("/rehearsal").raise_for_status()
        start(show, sessions=1, session=20)
        for _ in range(80):
            show.advance(0.5)
        played = state(show)
        assert played["winner"]
        assert min(played[side]["enlisted"] for side in ("attack", "defence")) >= 4
        assert show.part(Shows).real.game(BlitzGame).view.siege is None
