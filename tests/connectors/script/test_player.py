import json
import random

import pytest

from app import SCRIPT_GAMES
from connectors.script.lines import MAX_LINE_BYTES
from connectors.script.player import BadScript, play_file
from tests.support import tiktok_messages as tiktok
from tests.support.show import card

OPENING = [{"game": "wall"}, {"do": "card", **card()}, {"do": "live", "room": "r1"}, {"do": "start"}]
ROSES = {"do": "gift", "id": "m", "viewer": "rina", "gift": 5655, "diamonds": 1, "count": 3}
LOOK = {"do": "look"}


@pytest.fixture
def play(tmp_path):
    def play(*lines, newline=b"\n", prefix=b""):
        path = tmp_path / "script.jsonl"
        path.write_bytes(prefix + newline.join(x if isinstance(x, bytes) else json.dumps(x).encode() for x in lines))
        return list(play_file(str(path), SCRIPT_GAMES))

    return play


def test_looks_and_refusals_are_printed_with_their_line(play):
    refusal, look = play(*OPENING, b"", {"do": "resume"}, ROSES, {"at": "1970-01-01T07:00:01.5+07:00", "do": "look"})
    assert (refusal["line"], refusal["refused"]) == (6, "wrong_state")
    assert (look["line"], look["votes"], look["picks"], look["remaining"]) == (
        8,
        {"a": 3, "b": 0},
        {"rina": "a"},
        298.5,
    )


def test_a_script_saved_by_notepad_plays_the_same(play):
    assert play(*OPENING, ROSES, LOOK, newline=b"\r\n", prefix=b"\xef\xbb\xbf") == play(*OPENING, ROSES, LOOK)


def test_raw_messages_go_through_the_connectors_decoder(play):
    messages = [
        tiktok.gift(id=1, count=4, group=7),
        tiktok.gift(id=2, count=50, type=1),
        tiktok.gift(id=3, count=2, type=1, end=True),
        tiktok.Message("WebcastGiftMessage", b"\xff\xff"),
        tiktok.control(3),
    ]
    refusal, look = play(*OPENING, *(message.step() for message in messages), LOOK)
    assert (refusal["refused"], look["state"], look["votes"]["a"]) == ("bad_message", "finished", 6)


def test_a_combo_message_with_no_group_is_ignored_whatever_its_numbers_unless_it_is_an_end(play):
    ignored = [tiktok.gift(type=1, count=0), tiktok.gift(type=1, diamonds=-1)]
    assert play(*OPENING, *(message.step() for message in ignored), LOOK)[0]["picks"] == {}
    assert play(*OPENING, tiktok.gift(type=1, count=0, end=True).step())[0]["refused"] == "bad_message"


def test_a_gift_without_its_details_is_priced_from_the_list_which_learns_from_gifts(play):
    messages = [
        tiktok.gift(id=1),
        tiktok.gift(id=2, gift=5659, details=False),
        tiktok.gift(id=3, gift=42, diamonds=500),
        tiktok.gift(id=4, gift=42, details=False),
    ]
    assert play(*OPENING, *(message.step() for message in messages), LOOK)[0]["votes"]["a"] == 1100


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops", "not a JSON object"),
        (b"[1]", "not a JSON object"),
        (b'{"do": "caf\xe9"}', "not UTF-8"),
        (b'{"x": ' + b"[" * 100_000, "not a JSON object"),
        (b" " * (MAX_LINE_BYTES + 1), "longer than"),
        ({"at": 9}, 'no "do"'),
        ({"do": "dance"}, "no step 'dance'"),
        ({"at": 4, "do": "look"}, "goes back"),
        ({"at": "2026-01-01T00:00:00", "do": "look"}, "with an offset"),
        ({"at": 1e300, "do": "look"}, "neither Unix seconds"),
        ({"do": "gift", "viewer": "rina", "gift": 5655}, "diamonds"),
        (ROSES | {"count": "3"}, "count"),
        ({"do": "tiktok", "method": "WebcastGiftMessage", "payload": "?"}, "base64"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_malformed_line_is_named_with_its_cause(play, line, cause):
    with pytest.raises(BadScript, match=rf"script\.jsonl:3: .*{cause}"):
        play({"game": "wall"}, {"at": 5, "do": "look"}, line)


@pytest.mark.parametrize("first", [b"", {"game": "chess"}, {"game": ["wall"]}, LOOK])
def test_the_first_line_must_name_a_game(play, first):
    with pytest.raises(BadScript, match=r":1: .*game"):
        play(first)


def test_no_mangled_step_gives_a_traceback(play):
    chance = random.Random(1)
    oddities = [None, True, -1, 2**70, 1.5, "", "x" * 300, "\x00", [], {}, [{}], [{"id": "a", "gift": -1}]]
    outcomes = set()
    for _ in range(80):
        step = dict(chance.choice([{"do": "card", **card(duration=9, kind="wall")}, ROSES, OPENING[2]]))
        step[chance.choice([*step, "at", "sent", "to", "combo"])] = chance.choice(oddities)
        try:
            outcomes.add("refused" if "refused" in play(*OPENING, step, {"do": "restart"}, LOOK)[0] else "played")
        except BadScript:
            outcomes.add("malformed")
    assert outcomes == {"played", "refused", "malformed"}
