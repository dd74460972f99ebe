import json
import random
from typing import get_args

import pytest

from games.wall.card import Frame, Style
from games.wall.checks import check
from tests.support.editor import stored
from tests.support.overlay import card_of, pk_of
from tests.support.show import ROOT

CHANGES = "/editor/card/changes?card=Malam"
TYPES = ("rename", "setting", "add", "import", "remove", "move", "sticker", "host", "new_host", "text", "side", "x")
TYPES += ("restore", "rename_host", "import_team", "import_here", "fill_stickers")
NAMES = ("mode", "duration", "style", "motion", "fog", "idle", "kind", "id", "slots", "", 3)
VALUES = ("", "Ayu", "left", "neon", "unlimited", "\ud800", "x" * 5000, 0, 7, -1, 5655, 10**30, 1.5, True, None, [], {})


@pytest.mark.parametrize("step", [card_of(3), pk_of("lrr")], ids=["wall", "pk"])
def test_no_change_however_wrong_fails_or_leaves_a_card_that_cannot_be_played(show, step):
    show.put_card(step)
    owner, chance, statuses = show.owner(), random.Random(1), set()

    for _ in range(300):
        slot = chance.choice([*(slot.id for slot in stored(show).slots), "gone", None])
        change = {"type": chance.choice(TYPES), "name": chance.choice(NAMES), "slot": slot}
        body = json.dumps(change | {"value": chance.choice(VALUES)}).encode()
        statuses.add(owner.post(CHANGES, content=body[: chance.choice([None] * 9 + [20])]).status_code)

    assert statuses == {204, 409}
    show.restart()
    check(stored(show))
    assert show.owner().get("/editor/card?card=Malam").status_code == 200


def test_one_press_fills_the_empty_slots_with_each_hosts_usual_sticker_or_a_cheap_one_that_is_nobodys(show):
    show.put_card({"name": "Sore", "slots": [{"id": "a", "host": "Ayu", "gift": 5879}, {"id": "e", "gift": 5655}]})
    slots = [{"id": "c", "host": "Citra"}, {"id": "a", "host": "Ayu"}, {"id": "b", "host": "Budi", "gift": 5269}]
    show.put_card({"name": "Malam", "slots": [*slots, {"id": "d"}]})
    owner = show.owner()
    assert "Isi stiker otomatis (3 slot)" in owner.get("/editor/card?card=Malam").text

    for _ in range(2):
        assert owner.post(CHANGES, json={"type": "fill_stickers"}).status_code == 204
        assert [slot.gift for slot in stored(show).slots] == [6064, 5879, 5269, 5827]
    assert "Isi stiker otomatis" not in owner.get("/editor/card?card=Malam").text


def test_peoples_text_stays_text(show):
    nasty = '"><script>x</script>'
    show.put_card({"name": nasty, "slots": [{"id": nasty, "host": nasty, "text": '"><b>'}]})
    show.put_card(card_of(1))
    show.press("start")
    owner = show.owner()

    for page in (owner.get("/"), owner.get("/editor"), owner.get("/editor/card", params={"card": nasty})):
        assert "&lt;script&gt;" in page.text
        assert "<script>x" not in page.text


@pytest.mark.parametrize("style", get_args(Style))
def test_every_style_and_frame_has_its_sample(style):
    for name in (style, *(f"{style}-{frame}" for frame in get_args(Frame))):
        assert (ROOT / "static" / "editor" / "samples" / f"{name}.webp").is_file()


def test_every_change_that_is_sent_again_does_nothing_more(show):
    show.put_card(card_of(2))
    owner = show.owner()

    for change in (
        {"type": "add", "slot": "new"},
        {"type": "new_host", "slot": "new", "value": "Wulan"},
        {"type": "rename_host", "slot": "new", "value": "Wulan S"},
        {"type": "move", "slot": "new", "value": 1},
        {"type": "remove", "slot": "s0"},
        {"type": "restore", "slot": "s0"},
    ):
        cards = [stored(show)]
        for _ in range(2):
            owner.post(CHANGES, json=change).raise_for_status()
            cards.append(stored(show))
        assert cards[1] == cards[2], change
    assert [slot.host for slot in stored(show).slots] == ["Ayu", "Wulan", "Bima"]


def test_a_host_brings_her_sticker_if_it_is_free_and_a_borrowed_one_is_pointed_out(show):
    show.put_card(card_of(4, name="Semua"))
    owner = show.owner()
    for name, team, sticker in (("Ayu", "Pagi", 5655), ("Bima", "Pagi", 5655), ("Citra", "Malam", 6064)):
        owner.post("/hosts/edit", data={"id": name, "name": name, "team": team, "sticker": sticker})
    owner.post("/hosts/here", data={"id": "Citra", "here": "false"})
    show.put_card(card_of(0))

    def slots_after(**change):
        owner.post(CHANGES, json=change).raise_for_status()
        return [(slot.host, slot.gift) for slot in stored(show).slots]

    assert slots_after(type="import_team", value="Pagi") == [("Ayu", 5655), ("Bima", None)]
    assert slots_after(type="import_here")[2:] == [("Dewi", None)]
    first = stored(show).slots[0].id
    assert "stiker milik" not in owner.get("/editor/card?card=Malam").text
    assert slots_after(type="host", slot=first, value="Citra")[0] == ("Citra", 6064)
    assert slots_after(type="host", slot=first, value="Dewi")[0] == ("Dewi", 6064)
    assert "adalah stiker milik Citra" in owner.get("/editor/card?card=Malam").text


def test_a_slot_of_a_card_that_is_not_on_air_comes_back_once_its_sticker_is_free(show):
    show.put_card(card_of(3))
    show.put_card(card_of(1, name="On air"))
    owner, before = show.owner(), stored(show)
    owner.post(CHANGES, json={"type": "remove", "slot": "s1"})
    owner.post(CHANGES, json={"type": "sticker", "slot": "s0", "value": before.slots[1].gift})
    assert "sudah dipakai slot lain" in owner.post(CHANGES, json={"type": "restore", "slot": "s1"}).text

    owner.post(CHANGES, json={"type": "sticker", "slot": "s0", "value": before.slots[0].gift})
    owner.post(CHANGES, json={"type": "restore", "slot": "s1"})
    assert stored(show) == before


def test_the_editor_of_a_finished_pk_does_not_claim_that_viewers_see_its_slots_change(show):
    show.put_card(pk_of())
    show.press("start")
    owner = show.owner()
    assert "masih melihat hasil" not in owner.get("/editor/card?card=Malam").text
    show.press("end")
    assert "masih melihat hasil" in owner.get("/editor/card?card=Malam").text
