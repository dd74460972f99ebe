"""Data stored by every release still opens. Each .sql file in released/ is a dump of the same made-up evening.

Never edit one. A release that changes what is stored adds its own: open the last, and dump it with `iterdump`.
The folders beside them belong to tests/test_promises.py.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from games.wall.scoreboard import Supporter
from services.nametag.rooms import Rooms
from services.show.shows import Shows
from services.world import DATABASE_NAME
from tests.support.perang import PASSWORD, state_of
from tests.support.show import Show
from tests.support.tiktok_messages import gift


@pytest.fixture(params=sorted(Path(__file__).with_name("released").glob("*.sql")), ids=lambda path: path.stem)
def evening(request, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / DATABASE_NAME)) as db:
        db.executescript(request.param.read_text("utf-8"))
    with Show(tmp_path / "data") as show:
        show.advance(61)
        yield show


def test_the_round_goes_on_with_its_votes_picks_combos_and_memory_of_messages(evening):
    evening.send(gift(id=4, gift=5269, count=7), gift(id=6, gift=42, diamonds=10))
    evening.advance(10)
    wall = evening.wall()
    assert (wall["state"], wall["remaining"], wall["sides"]) == ("running", 109, {"left": 3, "right": 17})
    assert (wall["received"], wall["outside"], wall["hosts"]) == (37, 2, {"Ayu": 8, "Budi": 17})


def test_a_pk_keeps_its_supporters_and_they_follow_their_slot(evening):
    real = evening.part(Shows).real
    card = real.view.standing.card
    assert real.audience.view.board.detail.right.supporters == (Supporter("Viewer 11", 7),)

    swapped = tuple(replace(slot, side=side) for slot, side in zip(card.slots, ("right", "left"), strict=True))
    real.loop.call(lambda batch: real.counter.put_on_air(batch, replace(card, slots=swapped)))

    assert real.audience.view.board.detail.left.supporters == (Supporter("Viewer 11", 7),)


def test_cards_and_reports_are_whole(evening):
    assert evening.part(Shows).real.cards.view["Sore"].card.style == "washi"
    owner = evening.owner()
    assert "Rina" in owner.get("/reports/rounds/1").text
    assert owner.get("/reports/lives/1").is_success


def test_rooms_towns_and_accounts_are_whole(evening):
    (room,) = evening.part(Rooms).views.values()
    assert [member.name for member in room.members.values()] == ["Ayu", "Budi"]
    assert list(state_of(evening).towns) == ["aceh"]
    assert (
        evening.visitor("/perang/login").post("/perang/login", data={"name": "Citra", "password": PASSWORD}).is_success
    )
