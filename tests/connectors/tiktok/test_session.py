"""The real client against the stand-in: what one connection reports."""

import time

import pytest

from services.live.events import GiftInfo
from tests.support.tiktok_messages import PICTURES, Message, chat, control, encode, frame, gift, link
from tests.support.tiktok_stand_in import GIFT_LIST, OWNER, ROOM_INFO, SIGN, account, wait_until


@pytest.fixture(autouse=True)
def on_air(tiktok):
    tiktok.go_live()


def test_only_a_backlog_says_when_it_was_sent_and_by_our_clock(tiktok, heard, follow):
    tiktok.clock_ahead = 7_200_000
    a_minute_ago = time.time() * 1000 - 60_000
    tiktok.push(gift(1, sent=tiktok.now() - 60_000))
    follow()
    tiktok.wait_for_client()
    tiktok.push(gift(2, sent=tiktok.now()))
    heard.wait_for_gifts(2)
    assert heard.story() == ["began 1", "1", "2"]
    assert [message.sent for message in heard.gifts] == [pytest.approx(a_minute_ago, abs=10_000), None]


@pytest.mark.parametrize("clean", [True, False])
def test_gifts_right_before_a_close_all_arrive_in_order(tiktok, heard, follow, clean):
    follow()
    wait_until(lambda: any(sent.payload_type == b"hb" for sent in list(tiktok.received)))
    tiktok.drop(clean, after=[frame(gift(id, padded=True), ack=id) for id in range(1, 201)])
    heard.wait_for_gifts(200)
    assert [message.id for message in heard.gifts] == [str(id) for id in range(1, 201)]


def test_what_cannot_be_read_is_logged_and_skipped_and_the_link_stays_up(tiktok, heard, follow, caplog):
    follow()
    tiktok.wait_for_client()
    tiktok.send(b"\xff\xff", "text", b"", encode({7: "msg", 8: b"\x1f\x8bnot gzip"}))
    tiktok.push(gift(1), Message("WebcastGiftMessage", b"\xff"), gift(2, count=0), chat(), gift(3), compress=False)
    heard.wait_for_gifts(2)
    assert heard.story() == ["began 1", "1", "3"]
    assert caplog.text.count("Skipped") == 5


def test_a_frame_of_megabytes_is_read(tiktok, heard, follow):
    follow()
    tiktok.wait_for_client()
    tiktok.push(*(gift(id, padded=True) for id in range(1, 601)), compress=False)
    heard.wait_for_gifts(600)
    assert len(tiktok.asked(SIGN)) == 1


def test_a_frame_that_asks_is_acknowledged(tiktok, follow):
    follow()
    tiktok.wait_for_client()
    tiktok.push(chat(), ack=42)
    (ack,) = wait_until(lambda: [sent for sent in list(tiktok.received) if sent.payload_type == b"ack"])
    assert (ack.log_id, ack.payload_encoding, ack.payload) == (42, b"pb", b"ext-42")


def test_nothing_after_the_end_is_reported(tiktok, heard, follow):
    follow()
    tiktok.wait_for_client()
    tiktok.send(frame(control(1), control(2), gift(1), control(4), gift(2)), frame(gift(3)))
    heard.wait_for("waiting", "offline")
    assert heard.story() == ["began 1", "1", "ended"]


def test_a_live_that_resumes_is_not_ended_by_its_old_end_in_the_backlog(tiktok, heard, follow):
    follow(ended_hold=0)
    tiktok.wait_for_client()
    tiktok.push(control(4), gift(1))
    heard.wait_for_gifts(1)
    assert heard.story() == ["began 1", "ended", "began 1", "1"]


def test_the_owner_guests_members_and_gift_list_are_reported(tiktok, heard, follow):
    tiktok.members = [account(801, "Ayu"), {"user": account(802, "Budi")}, "junk"]
    follow()
    tiktok.wait_for_client()
    tiktok.push(link(803, applied=[804]))
    wait_until(lambda: len(heard.all("guests")) == 2 and heard.all("gift_list"))
    assert [owner.id for _, owner in heard.all("began")] == [OWNER]
    assert [[guest.id for guest in guests] for guests in heard.all("guests")] == [["801", "802"], ["803"]]
    assert heard.all("gift_list")[0][0] == GiftInfo(5655, "Rose", 1, True, f"{PICTURES}/gift/5655.png")


@pytest.mark.parametrize("reply", [{"status": 500}, {"body": {"data": {}}}, {"body": "junk"}, {"delay": 1000}])
def test_failing_room_info_and_gift_list_cost_nothing(tiktok, heard, follow, reply):
    tiktok.answer(ROOM_INFO, **reply)
    tiktok.answer(GIFT_LIST, **reply)
    tiktok.push(gift(1))
    follow(owner_wait=0.05)
    heard.wait_for("connected")
    assert heard.all("began") == [("1", None)]
    assert len(heard.gifts) == 1


def test_an_owner_learned_late_is_reported(tiktok, heard, follow):
    tiktok.answer(ROOM_INFO, 500)
    follow()
    heard.wait_for("connected")
    tiktok.restore()
    wait_until(lambda: len(heard.all("began")) == 2)
    assert heard.all("began")[1][1].id == OWNER


def test_an_age_restriction_that_lets_us_in_is_a_problem_until_a_gift_comes(tiktok, heard, follow):
    tiktok.answer(ROOM_INFO, body={"data": {"prompts": "18+"}})
    follow()
    heard.wait_for("connected", "age_restricted")
    tiktok.wait_for_client()
    tiktok.push(gift(1))
    heard.wait_for("connected")
