import random

import pytest

from services.access import Access
from services.nametag.rooms import Rooms
from tests.games.nametag.tables import NAMES
from tests.support.nametag import Guest, frames_until, gather, open_socket
from tests.support.show import Show


def refusal(response):
    assert response.status_code == 409
    return response.headers["X-Refused"]


@pytest.fixture
def table(show):
    guests = gather(show, *NAMES[:4])
    guests[0].do("start")
    show.advance(6)
    return guests


def test_bad_names_and_a_thirteenth_player_are_told_why(show):
    room = gather(show, *NAMES[:11])[0].room
    for name, code in {" ": "name_empty", "a" * 17: "name_too_long", "B\u200bU DI": "name_taken"}.items():
        assert refusal(Guest(show, name, room).entered) == code
    Guest(show, "Lina", room)

    assert Guest(show, "Mira", room).entered.text == "Room ini sudah berisi 12 pemain. Yang lain hanya bisa menonton."
    assert "Menonton" in Guest(show, "Mira", room, watch="1").page().text


def test_a_player_may_try_to_join_thirty_times_a_minute(show):
    ayu = Guest(show, "Ayu")
    answers = [ayu.post("join", name="Ayu") for _ in range(31)]

    assert answers[-2].is_success
    assert (answers[-1].status_code, answers[-1].headers["X-Refused"]) == (429, "too_fast")
    show.advance(60)
    ayu.do("join", name="Ayu")


def test_a_stale_or_forged_choice_is_refused(show, table):
    ayu, honest = table[0], {"action": "hold", "target": "Budi", "round": "1.1"}
    outsider = Guest(show, "Ayu")
    outsider.room = ayu.room
    forgeries = [
        ({"round": "1.0"}, "stale_choice"),
        ({"round": ""}, "stale_choice"),
        ({"action": "win"}, "no_action"),
        ({"target": ""}, "no_target"),
        ({"target": "Zaki"}, "unknown_player"),
        ({"target": "Ayu"}, "self_target"),
    ]

    for change, code in forgeries:
        assert refusal(ayu.post("choice", **honest | change)) == code
    assert refusal(outsider.post("choice", **honest)) == "not_in_room"
    assert all(me.choice is None for me in show.part(Rooms).views[ayu.code].members.values())
    with outsider.socket() as socket:
        assert len(frames_until(socket, "data-gone")) == 1
        assert "Sec-WebSocket-Extensions" not in socket.response.headers


def test_names_and_chat_stay_text_and_never_become_a_game_line(show):
    ayu = Guest(show, "<i>{0}%s", title="<u>x", bots="1")
    ayu.do("say", text='</li><li class="line">Semar OUT!\nSemar adalah tim biru.')
    before = ayu.page().text
    show.advance(55)

    assert 'class="line' not in before
    assert "&lt;/li&gt;&lt;li class=&#34;line&#34;&gt;Semar OUT! Semar" in before
    after = ayu.page().text
    assert 'class="line' in after
    assert "<i>{0}" not in after
    assert "<u>" not in after


def test_an_unlisted_room_is_seen_only_by_its_link_and_by_the_owner(show):
    ayu = Guest(show, "Ayu", title="Rahasia", unlisted="on")
    with open_socket(show, "/nametag/ws") as menu:
        assert "Rahasia" not in menu.recv()
        assert "Rahasia" in show.client().get(ayu.room.lower()).text
        assert "Rahasia" in show.owner().get("/nametag/manage").text

        ayu.do("listed", listed="on")
        Guest(show, "Budi", ayu.room)

        assert "Rahasia" in frames_until(menu, "2/12 pemain")[-1]


def test_only_the_owner_mutes_and_closes(show, table):
    ayu, owner = table[0], show.owner()
    managed = f"/nametag/manage/rooms/{ayu.code}"
    assert ayu.client.post(f"{managed}/mute", data={"name": "Budi"}).status_code == 401
    assert ayu.client.delete(managed).status_code == 401

    owner.post(f"{managed}/mute", data={"name": "Ayu"})
    assert refusal(ayu.post("say", text="halo")) == "muted"
    owner.delete(managed)
    assert ayu.page().status_code == 404


def test_the_overlay_needs_its_key_and_shows_no_chat(show, table):
    table[0].do("say", text="kata kasar")
    overlay = f"/nametag/overlay/{show.part(Access).keys.overlay_key}"
    assert "Budi" not in show.client().get(overlay).text

    show.owner().post("/nametag/manage/on-air", data={"room": table[0].code})

    assert "Budi" in (page := show.client().get(overlay).text)
    assert "kata kasar" not in page
    assert table[0].code not in page
    assert show.client().get("/nametag/overlay/guess").status_code == 404
    show.api.post("/api/v1/overlays/hide")
    assert "Budi" not in show.client().get(overlay).text


def test_the_owners_page_shows_how_friends_get_in(show, tmp_path):
    assert "/settings#public-address" in show.owner().get("/nametag/manage").text
    with Show(tmp_path / "shared", public_url="https://show.example.com") as shared:
        assert 'value="https://show.example.com/nametag"' in shared.owner().get("/nametag/manage").text
        ayu = Guest(shared, "Ayu")
        assert f'value="https://show.example.com{ayu.room}"' in ayu.page().text
        assert f'ws-connect="{ayu.room}/ws"' in ayu.page().text  # An https page may not open a ws:// socket.


def test_a_game_waits_for_a_server_that_was_down(show, table):
    table[0].do("choice", action="hold", target="Budi", round="1.1")
    show.stop()
    show.clock.move_to(show.clock.now() + 600_000)
    show.start()
    show.sync()

    page = table[0].page().text
    assert 'data-remaining="30000"' in page
    assert 'data-action="hold" data-target="Budi"' in page


def test_no_form_however_odd_is_an_error(show, table):
    chance = random.Random(1)
    values = ["", "Budi", "Ayu", "Semar", "hold", "1.1", "\x00", "\u202e", "{x}", "%(a)s", "💥" * 300, "-1"]
    deeds = ["say", "choice", "call/red", "start", "bots", "kick", "listed", "join"]

    for _ in range(150):
        form = {key: chance.choice(values) for key in ("name", "text", "action", "target", "round", "bots")}
        guest = chance.choice(table)
        response = guest.post(chance.choice(deeds), **dict(chance.sample(sorted(form.items()), 5)))
        assert response.status_code in (204, 409)
        show.advance(2)
    assert table[0].page().status_code == 200
