import re

import pytest

from blueprints.sockets import REVOKED
from services.siege.accounts import Accounts
from tests.support.perang import PASSWORD, Citizen, state_of


def attempt(show, path, name, password=PASSWORD):
    response = show.visitor("/perang/login").post(f"/perang/{path}", data={"name": name, "password": password})
    return response.headers.get("X-Refused") or response.headers["HX-Redirect"]


def moderate(show, action, player="ayu"):
    return show.owner().post(f"/perang/admin/players/{action}", data={"player": player})


def test_an_account_outlasts_a_restart_and_its_password_is_stored_only_hashed(show):
    assert attempt(show, "accounts", " Ayu ") == "/perang/"
    show.restart()
    assert attempt(show, "login", "AYU") == "/perang/"
    assert attempt(show, "login", "Ayu", "bukan-sandinya") == attempt(show, "login", "Siapa") == "wrong_password"
    assert not any(PASSWORD.encode() in path.read_bytes() for path in show.data.glob("*.db*"))


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        ("\u200b", PASSWORD, "name_empty"),
        ("A" * 17, PASSWORD, "name_too_long"),
        ("Dua Kata", PASSWORD, "name_one_word"),
        ("Аyu_", PASSWORD, "name_taken"),
        ("Budi", "pendek", "password_length"),
    ],
)
def test_a_bad_sign_up_is_refused_with_its_cause(show, name, password, code):
    attempt(show, "accounts", "Ayu")
    assert attempt(show, "accounts", name, password) == code
    assert list(show.part(Accounts).all) == list(state_of(show).players) == ["ayu"]


def test_guessing_at_one_account_is_cut_off_however_its_name_is_spelled(show):
    assert [attempt(show, "login", "Ayu" if n % 2 else " AYU") for n in range(11)][9:] == ["wrong_password", "too_fast"]
    assert attempt(show, "login", "Budi") == "wrong_password"


def test_a_stranger_is_sent_to_the_door(show):
    stranger = show.visitor("/perang/login")
    assert show.client().get("/perang/").headers["Location"] == "/perang/login"
    assert stranger.post("/perang/command", data={"word": "/help"}).headers["HX-Redirect"] == "/perang/login"
    assert {stranger.get(path).status_code for path in ("/perang/admin/", "/perang/practice/")} == {401}


def test_a_reset_logs_the_player_out_and_gives_the_owner_a_password_that_works(show):
    ayu = Citizen(show, "Ayu")
    password = re.search(r'type="password" value="(\w+)"', moderate(show, "reset").text)[1]
    assert ayu.close_code() == REVOKED
    assert (attempt(show, "login", "Ayu"), attempt(show, "login", "Ayu", password)) == ("wrong_password", "/perang/")


def test_a_player_changes_their_password_with_the_old_one(show):
    http = Citizen(show, "Ayu").http
    assert (
        http.post("/perang/password", data={"old": "?", "new": "sandi-baru"}).headers["X-Refused"] == "wrong_password"
    )
    http.post("/perang/password", data={"old": PASSWORD, "new": "sandi-baru"})
    assert http.get("/perang/").status_code == 200
    assert attempt(show, "login", "Ayu", "sandi-baru") == "/perang/"


def test_a_ban_ends_the_game_at_once_until_it_is_lifted(show):
    ayu = Citizen(show, "Ayu")
    moderate(show, "ban")
    assert ayu.close_code() == REVOKED
    assert attempt(show, "login", "Ayu") == "banned"
    moderate(show, "unban")
    assert attempt(show, "login", "Ayu") == "/perang/"


def test_a_muted_player_plays_on_but_cannot_chat(show):
    ayu = Citizen(show, "Ayu")
    moderate(show, "mute")
    ayu.do("/t new Aceh")
    assert {ayu.refusal(text) for text in ("halo", "/TC halo", "/msg Ayu halo", "\u200b/g halo")} == {"muted"}
    moderate(show, "unmute")
    ayu.do("halo")


def test_log_out_closes_this_browsers_other_tabs_and_no_other_device(show):
    ayu, phone = Citizen(show, "Ayu"), show.visitor("/perang/login")
    phone.post("/perang/login", data={"name": "Ayu", "password": PASSWORD})
    ayu.http.post("/perang/logout")
    assert ayu.close_code() == REVOKED
    assert ayu.http.get("/perang/").headers["HX-Redirect"] == "/perang/login"
    assert phone.get("/perang/").status_code == 200


def test_after_a_reset_the_player_lands_on_log_in_with_new_tries(show):
    ayu = Citizen(show, "Ayu")
    assert [attempt(show, "login", "Ayu", "lupa") for _ in range(11)][-1] == "too_fast"
    password = re.search(r'type="password" value="(\w+)"', moderate(show, "reset").text)[1]
    door = ayu.http.get("/perang/login").text
    assert all(part in door for part in ('hx-post="login"', 'value="Ayu"', "Your password was changed"))
    assert attempt(show, "login", "Ayu", password) == "/perang/"


def test_the_owner_hands_over_a_banned_mayors_town(show):
    ila, lia = Citizen(show, "Ila"), Citizen(show, "Lia")
    ila.do("/t new Aceh", "/t invite Lia")
    lia.do("/t join Aceh")
    assert "<option>Lia</option>" in moderate(show, "ban", "ila").text
    show.advance(10)
    show.owner().post("/perang/admin/players/handover", data={"player": "ila", "heir": "Lia"}).raise_for_status()
    show.restart()
    assert state_of(show).towns["aceh"].mayor == "lia"
