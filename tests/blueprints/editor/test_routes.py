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
TYPES = ("rename", "setting", "add", "import", "remove", "move", "sticker", "host", "host_name", "text", "side", "x")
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
