import json
import re
from typing import get_args

import pytest
from websockets.sync.client import connect

from games.wall.card import Frame, Style
from games.wall.kinds import KINDS
from tests.support.overlay import card_of, card_of_kind, overlay_url, pk_of, play, votes_for
from tests.support.waiting import PATIENCE


def votes_in(html):
    return dict(re.findall(r'data-slot="(.*?)" data-votes="(\d+)"', html))


def listen(show):
    return connect(overlay_url(show).replace("http", "ws") + "/socket", proxy=None)


def test_the_first_load_holds_the_votes_of_every_page(show):
    play(show, card_of(24))
    show.send(votes_for(23, 1_234_567))

    html = show.client().get(overlay_url(show)).text

    assert votes_in(html) == {f"s{n}": "0" for n in range(23)} | {"s23": "1234567"}
    assert "1.234.567" in html


def test_a_wrong_key_gets_a_blank_page(show):
    answer = show.client().get("/overlay/wrong")
    assert (answer.status_code, answer.text) == (404, "<!doctype html>")


def test_a_gift_sends_only_scores_and_an_edit_sends_the_layout_first(show):
    play(show, card_of(2))
    with listen(show) as socket:
        assert "Ayu" in socket.recv(PATIENCE)
        socket.recv(PATIENCE)

        show.send(votes_for(1, 7))
        assert [slot["votes"] for slot in json.loads(socket.recv(PATIENCE))["slots"]] == ["0", "7"]

        show.put_card(card_of(3))
        assert "Citra" in socket.recv(PATIENCE)
        assert len(json.loads(socket.recv(PATIENCE))["slots"]) == 3


def test_under_fog_a_gift_changes_nothing_that_the_overlay_can_get(show):
    def everything_served():
        with listen(show) as socket:
            return show.client().get(overlay_url(show)).text, socket.recv(PATIENCE), socket.recv(PATIENCE)

    play(show, pk_of(fog=20))
    show.send(votes_for(0, 3), votes_for(1, 1))
    show.advance(45)
    before = everything_served()
    assert "data-votes" not in before[0]

    show.send(votes_for(1, 987_654, 5, "Rahasia"))
    assert everything_served() == before
    show.restart()
    assert everything_served() == before


@pytest.mark.parametrize("kind", KINDS)
def test_every_style_and_frame_draws_all_that_it_refers_to(show, kind):
    client, step = show.client(), card_of_kind(kind, min(13, KINDS[kind].max_slots))
    for style, frame in zip(get_args(Style), get_args(Frame) * 2, strict=True):
        show.put_card(step | {"style": style, "frame": frame})
        html = client.get(overlay_url(show)).text
        ids = re.findall(r'\sid="(.+?)"', html)
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'(?:href="|url\()#([\w-]+)', html)) <= set(ids)
    for address in set(re.findall(r'"(/static/.+?)"', html)):
        assert client.get(address).is_success, address


def test_the_preview_is_the_owners(show):
    show.put_card(card_of(2))
    assert show.client().get("/overlay/preview/Malam").status_code == 401
    assert show.owner().get("/overlay/preview/Nothing").status_code == 404


def test_the_preview_has_live_votes_on_air_and_marked_samples_off_air(show):
    show.put_card(card_of(2, name="Besok / lusa?"))
    play(show, card_of(2))
    show.send(votes_for(0, 7))
    owner = show.owner()

    live, sample = (owner.get(f"/overlay/preview/{id}").text for id in ("Malam", "Besok%20/%20lusa%3F"))

    assert votes_in(live) == {"s0": "7", "s1": "0"}
    assert votes_in(sample) == {"s0": "1280", "s1": "2450"}
    assert ("Contoh" in live, "Contoh" in sample) == (False, True)


def test_a_finished_pk_keeps_its_line_up_on_air_while_the_preview_shows_the_next(show):
    play(show, pk_of("lr"))
    show.send(votes_for(0, 7))
    show.advance(60)
    show.put_card(pk_of("lrr"))

    assert votes_in(show.client().get(overlay_url(show)).text) == {"s0": "7", "s1": "0"}
    assert list(votes_in(show.owner().get("/overlay/preview/Malam").text)) == ["s0", "s1", "s2"]


def test_each_reader_gets_the_thousands_separator_of_their_own_language(show):
    play(show, card_of(1))
    pages = [show.client().get(overlay_url(show), params={"lang": lang}).text for lang in ("en", "id")]
    assert [re.search(r'data-thousands="(.)"', page)[1] for page in pages] == [",", "."]
