from urllib.parse import quote

import pytest

from services.show.shows import Shows
from services.wall.card_library import CardLibrary
from tests.support.show import card
from tests.support.tiktok_messages import gift


def on_air(show):
    return [listed["id"] for listed in show.api.get("/api/v1/cards").json()["cards"] if listed["on_air"]]


def test_the_list_holds_the_cards_on_beranda_and_no_drafts(show):
    show.put_card(card(name="Malam"))
    show.put_card(card("Ayu", name="Siang", id="s", kind="arena", mode="unlimited"))
    CardLibrary(show.part(Shows).edited).open_draft("wall", "Draf")

    assert show.api.get("/api/v1/cards").json()["cards"] == [
        {"id": "Malam", "name": "Malam", "kind": "wall", "mode": "timed", "slots": 2, "on_air": False},
        {"id": "s", "name": "Siang", "kind": "arena", "mode": "unlimited", "slots": 1, "on_air": True},
    ]


@pytest.mark.parametrize("safe", ["", "/"])
@pytest.mark.parametrize("id", ["Malam Minggu", "a/b", "/a//b/", "x/air", "50% #1?", "夜 🌹"])
def test_any_id_can_be_put_on_air(show, id, safe):
    show.put_card(card(id=id))
    show.put_card(card(id="other"))

    assert show.api.post(f"/api/v1/cards/{quote(id, safe=safe)}/air").status_code == 200
    assert on_air(show) == [id]


def test_a_second_press_changes_nothing(show):
    show.put_card(card(name="A", mode="unlimited"))
    show.put_card(card(name="B"))
    show.begin_live()
    show.api.post("/api/v1/cards/A/air")
    show.send(gift(diamonds=7))
    before = show.wall()

    assert show.api.post("/api/v1/cards/A/air").json() == before
    assert before["votes"]["a"] == 7


def test_neither_a_draft_nor_an_unknown_card_goes_on_air(show):
    draft = CardLibrary(show.part(Shows).edited).open_draft("wall", "Draf")

    for id in (draft, "nothing"):
        response = show.api.post(f"/api/v1/cards/{id}/air")
        assert (response.status_code, response.json()["refused"]) == (404, "no_such_card")


def test_the_routes_need_the_token(show):
    assert show.client().get("/api/v1/cards").status_code == 401
    assert show.client().post("/api/v1/cards/A/air").status_code == 401
