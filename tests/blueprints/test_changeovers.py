"""The night's order, PK cepat and Sembunyikan, through the pages' routes and the API."""

import re

import pytest

from services.show.rehearsal import Rehearsal
from services.show.shows import Shows
from tests.support.overlay import NAMES, STICKERS, card_of, pk_of, play, votes_for
from tests.support.tiktok_messages import gift


@pytest.fixture
def owner(show):
    client = show.owner()
    client.cookies["language"] = "en"
    return client


def on_air(show):
    return show.part(Shows).on_air.view.standing.card


def quick_pk(owner, left, right, **more):
    return owner.post("/cards/quick-pk", data={"left": left, "right": right, "duration": 60, **more})


def test_the_order_outlasts_a_restart_goes_on_after_a_quick_pk_and_a_double_press_skips_nothing(show, owner):
    for name in "ABCD":
        show.put_card(card_of(2, name=name))
    show.api.put("/api/v1/cards/order", json={"ids": ["C", "A"]}).raise_for_status()
    for _ in range(2):
        owner.post("/cards/move", data={"card": "D", "place": 1}).raise_for_status()
    quick_pk(owner, "Ayu", "Bima").raise_for_status()
    show.restart()

    listed = show.api.get("/api/v1/cards").json()
    assert ([card["name"] for card in listed["cards"]], listed["next"]) == ([*"CDAB", "Quick PK"], "A")
    assert show.api.post("/api/v1/cards/next", json={"start": True}).json()["state"] == "running"
    assert show.api.post("/api/v1/cards/next").json()["refused"] == "too_soon"
    aired = [on_air(show).name]
    for _ in range(2):
        show.advance(2)
        show.api.post("/api/v1/cards/next").raise_for_status()
        aired.append(on_air(show).name)
    assert aired == ["A", "B", "C"]


def test_with_one_card_there_is_no_next(show):
    show.put_card(card_of(2))
    assert show.api.post("/api/v1/cards/next").json()["refused"] == "no_next_card"
    assert show.api.put("/api/v1/cards/order", json={"ids": ["x"]}).json()["refused"] == "no_such_card"


def test_a_quick_pk_gives_everyone_a_sticker_and_begins_with_a_grace_and_carry(show, owner):
    show.put_card(card_of(3, style="neon"))
    owner.post("/hosts/edit", data={"id": "Citra", "name": "Citra", "sticker": STICKERS[0]})
    owner.post("/hosts", data={"name": "Nia"})

    quick_pk(owner, ["Ayu", "Bima"], ["Citra", "Nia"]).raise_for_status()

    card = on_air(show)
    ayu, bima, citra, nia = (slot.gift for slot in card.slots)
    assert (bima, citra) == (STICKERS[1], STICKERS[0])
    assert len({ayu, nia} - {None, *STICKERS[:3]}) == 2
    assert [slot.side for slot in card.slots] == ["left", "left", "right", "right"]
    assert (card.grace, card.carry, card.style, show.wall()["state"]) == (5, True, "neon", "ready")


@pytest.mark.parametrize(
    ("left", "right", "says"),
    [(["Ayu"], [], "for each side"), (["Ayu"], ["Ayu"], "both sides"), (NAMES[:5], NAMES[5:10], "Untick 2")],
)
def test_a_pairing_that_cannot_be_played_changes_nothing(show, owner, left, right, says):
    play(show, card_of(10))
    assert says in quick_pk(owner, list(left), list(right), may_end_round=0).text
    assert (on_air(show).name, show.wall()["state"]) == ("Malam", "running")


def test_a_quick_pk_ends_only_the_round_that_it_warned_of_and_only_once(show, owner):
    play(show, card_of(3))
    assert "A round has begun" in quick_pk(owner, "Ayu", "Bima").text

    for diamonds in (5, 7):
        quick_pk(owner, "Ayu", "Bima", start="yes", may_end_round=0).raise_for_status()
        show.send(votes_for(1, diamonds))
    assert (show.wall()["rounds"], show.wall()["sides"]) == (1, {"left": 0, "right": 12})

    quick_pk(owner, "Citra", "Bima", start="yes", may_end_round=1).raise_for_status()
    show.send(gift(900, gift=42, diamonds=3))
    assert (show.wall()["rounds"], show.wall()["sides"]) == (2, {"left": 0, "right": 3})


def test_a_quick_pk_in_a_rehearsal_starts_there_and_not_in_the_real_show(show, owner):
    show.put_card(card_of(3))
    show.part(Rehearsal).start()

    for challenger in ("Bima", "Citra"):
        quick_pk(owner, "Ayu", challenger, start="yes").raise_for_status()
        assert (list(show.wall()["sides"].values()), show.wall()["state"]) == ([0, 0], "running")
        show.part(Rehearsal).send("made-up-1", STICKERS[0], 1, None)
        assert show.wall()["sides"]["left"] == 1
    real = show.part(Shows).real.view.standing
    assert (real.state, real.rounds, real.card.slots[1].host) == ("ready", 0, "Citra")


def test_beranda_crowns_the_leading_side_and_keeps_a_finished_pk_as_it_was_saved(show, owner):
    def shown():
        page = owner.get("/").text
        sides = re.findall(r'data-side="(\w+)">\w+ <b>(\d+)</b>\s*(<span)?', page)
        crowned = re.findall(r'data-slot="(\w+)" data-votes="\d+"\s+class="leader', page)
        return [(side, int(score), bool(badge)) for side, score, badge in sides], crowned

    play(show, pk_of("llr", fog=60))
    show.send(votes_for(0, 30), votes_for(1, 40), votes_for(2, 50))
    assert shown() == ([("left", 70, False), ("right", 50, False)], ["s1"])

    show.press("end")
    show.put_card(pk_of("rrl", fog=60))
    assert shown() == ([("left", 70, True), ("right", 50, False)], ["s1"])
    assert re.findall(r'hidden" name="left" value="(\w+)', owner.get("/cards/quick-pk?winner_stays").text) == [
        "Ayu",
        "Bima",
    ]


def test_beranda_points_out_a_host_who_faces_herself(show, owner):
    show.put_card(pk_of(names=["Ayu"]))
    assert owner.get("/").text.count("On both sides") == 2


def test_hiding_blanks_the_overlay_across_a_restart_while_counting_goes_on(show):
    play(show, card_of(2))
    path, viewer = show.wall()["overlay"], show.client()

    assert show.api.post("/api/v1/overlays/hide").json()["hidden"]
    show.send(votes_for(0, 5))
    show.restart()
    assert not any("Ayu" in viewer.get(page).text for page in (path, f"{path}/stage"))

    assert not show.api.post("/api/v1/overlays/show").json()["hidden"]
    assert all('data-votes="5"' in viewer.get(page).text for page in (path, f"{path}/stage"))
