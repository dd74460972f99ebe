"""The real client against the stand-in: what one connection reports."""

import time

import pytest

from services.live.events import GiftInfo
from tests.support.tiktok_messages import PICTURES, Message, chat, control, encode, frame, gift, link
from tests.support.tiktok_stand_in import GIFT_LIST, OWNER, ROOM_INFO, SIGN, SIGN_URL, account, wait_until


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
def test_gifts_right_before_a_close_all_arrive_in_order(tiktok, heard, follow, clean, monkeypatch):
    monkeypatch.setattr("connectors.tiktok.live_socket._LULL", 0.1)  # A busy stand-in pauses in mid-burst.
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
    assert caplog.text.count("Skipped") == 6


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


def test_an_age_restriction_that_lets_us_in_is_a_problem_until_something_comes(tiktok, heard, follow):
    tiktok.answer(ROOM_INFO, body={"data": {"prompts": "18+"}})
    follow()
    heard.wait_for("connected", "age_restricted")
    tiktok.wait_for_client()
    tiktok.push(chat())
    heard.wait_for("connected")


@pytest.mark.parametrize("prompts", ["", " ", {}, None])
def test_an_empty_prompt_is_no_problem(tiktok, heard, follow, prompts):
    tiktok.answer(ROOM_INFO, body={"data": {"prompts": prompts}, "status_code": 4003110})
    follow()
    heard.wait_for("connected")
    assert not any(status.problem for status in heard.all("status"))


def test_a_gift_flagged_as_history_says_when_it_was_sent(tiktok, heard, follow):
    tiktok.clock_ahead = 7_200_000
    follow()
    tiktok.wait_for_client()
    tiktok.send(frame(gift(1, sent=tiktok.now() - 60_000), history=True))
    heard.wait_for_gifts(1)
    assert heard.gifts[0].sent == pytest.approx(time.time() * 1000 - 60_000, abs=20_000)


def test_frames_that_stay_unreadable_end_the_link_and_its_gap_begins_before_them(tiktok, heard, follow):
    follow(unreadable=0.1, quiet=0.01, back_off=(1000,))
    heard.wait_for("connected")
    tiktok.wait_for_client()
    tiktok.send(encode({7: "msg", 8: b"\x1f\x8bnot gzip"}))
    status = heard.wait_for("reconnecting", "unreadable")  # Although its heartbeats are answered.
    assert status.heard_at <= time.time() * 1000 - 100


def test_gifts_that_cannot_be_read_are_a_problem_until_one_can(tiktok, heard, follow):
    follow()
    tiktok.wait_for_client()
    tiktok.push(*[Message("WebcastGiftMessage", b"\xff")] * 3)
    heard.wait_for("connected", "unreadable")
    tiktok.push(gift(1))
    heard.wait_for("connected")


def test_a_refused_gift_list_is_signed_once_and_not_again_after_a_drop(tiktok, heard, follow):
    tiktok.gift_list_needs_signing = True
    tiktok.gifts[1]["is_displayed_on_panel"] = False
    follow()
    (listed,) = wait_until(lambda: heard.all("gift_list"))
    assert [gift.sendable for gift in listed] == [True, False, True]
    assert [(ask.query["region"], ask.query["room_id"]) for ask in tiktok.asked(GIFT_LIST)] == [("ID", "1")] * 2

    tiktok.wait_for_client()
    tiktok.drop()
    wait_until(lambda: len(tiktok.asked(GIFT_LIST)) == 3 and len(tiktok.asked(ROOM_INFO)) > 3)
    assert len(tiktok.asked(SIGN_URL)) == 1


def test_the_gift_list_is_not_signed_when_the_quota_is_half_spent(tiktok, follow, caplog):
    caplog.set_level("INFO", "connectors")
    tiktok.gift_list_needs_signing = True
    follow(quota=((2, 3600),))
    wait_until(lambda: "No gift list" in caplog.text)
    assert not tiktok.asked(SIGN_URL)
