"""What Laporan says of gaps in the link, and of gifts in an unusual form."""

import pytest
from msgspec.structs import replace

from connectors.tiktok.messages import decode
from runtime.clock import system_time
from services.live.events import Follow, LinkStatus, LiveEnded, Person, RoomLikes, Share, StillOn, ViewerCount
from services.live.link import LiveLink
from services.show.shows import Shows
from services.world import World
from storage.reports.lives import Outage, outages_of
from storage.wall.corrections import EntryNumbers
from tests.support.reports import read_csv, text_of, totals_on
from tests.support.show import START, card
from tests.support.tiktok_messages import gift, user

MINUTE = 60_000


def play(show, *events):
    for event in events:
        show.part(Shows).real.play(event)


def gaps(show):
    with show.part(World).database.reading() as db:
        return outages_of(db, 1)


@pytest.fixture(autouse=True)
def on_air(show):
    show.put_card(card(id="c", mode="unlimited"))
    show.begin_live()


def test_a_gap_begins_at_the_last_frame_heard_and_names_the_sign_server(show, read):
    show.advance(60)
    show.part(LiveLink).report([LinkStatus("reconnecting", "dropped", heard_at=system_time() - 16_000)])
    play(show, LinkStatus("reconnecting", "sign_server"))
    show.begin_live()
    assert gaps(show) == [Outage(pytest.approx(START + 44_000, abs=2_000), START + MINUTE, "sign_server")]
    assert "the sign server, was down" in read("/lives/1")


@pytest.mark.parametrize("crash", [False, True])
def test_quiet_connected_minutes_are_no_gap(show, monkeypatch, crash):
    show.advance(1800)
    if crash:
        play(show, StillOn("1", START + 30 * MINUTE))
        monkeypatch.setattr(show.part(World).loop, "post", lambda *inputs: None)  # Nothing is stored at the close.
    show.stop()
    show.clock.move_to(START + 31 * MINUTE)
    show.start()
    show.begin_live()
    assert gaps(show) == [Outage(START + 30 * MINUTE, START + 31 * MINUTE, "stopped")]


@pytest.mark.parametrize("away", ["closed", "asleep", "restored"])
def test_a_live_found_over_two_days_later_ends_when_it_was_last_known_to_be_on(show, owner, read, away):
    show.send(gift(diamonds=5))
    show.advance(1800)
    if away == "restored":
        play(show, StillOn("1", show.clock.now()))
        backup = owner.get("/backup/download").content
        play(show, LiveEnded())
    if away == "closed":
        show.restart()
    show.advance(51 * 3600)
    if away == "restored":
        owner.post("/backup/restore", files={"file": backup}).raise_for_status()
    play(show, LiveEnded(heard_at=START + 30 * MINUTE if away == "asleep" else None))

    page = text_of(read("/lives/1"))
    assert "15:00 – 15:30 · 30 min End time estimated" in page
    assert "From 15:30:00 to the end" in page
    assert "17 Jan" not in page
    assert "Link down at the end" in read("/rounds/1")
    assert 'data-live="1"' not in read("", **{"from": "2027-01-17", "to": "2027-01-17"})
    assert totals_on(read("", **{"from": "2027-01-15", "to": "2027-01-15"}))["received"] == 5


def test_a_live_that_tiktok_said_was_on_during_a_gap_ends_no_sooner(show, read):
    play(show, LinkStatus("reconnecting", "sign_server"))
    show.advance(3600)
    play(show, StillOn("1", show.clock.now()))
    show.advance(15)
    play(show, LiveEnded())
    assert gaps(show) == [Outage(START, START + 3_615_000, "sign_server")]
    assert "End time estimated" not in read("/lives/1")


def test_a_recovered_gift_says_when_it_was_sent_and_its_rounds_result_is_marked(show, owner, read):
    show.put_card(card(id="timed", duration=60))
    show.press("start")
    show.advance(50)
    play(show, LinkStatus("reconnecting", "dropped"))
    show.advance(30)
    show.begin_live()
    play(show, replace(decode(*gift(diamonds=9)), sent=START + 55_000))

    last = show.wall()["rounds"]
    found = text_of(read("/gifts"))
    assert f"Sent at 15:00:55 · Round {last}" in found
    assert "recovered after a gap, when the round had finished" in found
    assert "Link down at the end" in read(f"/rounds/{last}")
    assert read("/lives/1").count("Link down at the end") == 1
    (row,) = read_csv(owner.get("/reports/lives/1/gifts.csv").content)
    assert (row["Sent"][-8:], row["Sent in round"]) == ("15:00:55", str(last))


def test_odd_gifts_count_as_ever_and_are_listed_to_be_checked(show, read):
    show.send(
        gift(1, room=1),
        gift(2, count=2, group=5, extra={4: 1}),
        gift(3, count=3, group=5, end=True, extra={4: 2}),
        gift(4, room=2),
        gift(5, count=4, type=1, end=True),
        gift(6, group=6, type=2),
        gift(7, viewer=user(0)),
    )
    assert show.wall()["votes"]["a"] == 1 + 3 + 1 + 4 + 1 + 1
    assert "an unusual form: 5." in read("/lives/1")
    assert "an unusual form: 5." in read("")
    found = read("/gifts", only="flagged")
    reasons = ("may be several gifts", "another LIVE", "combo that had no id", "a single gift with", "sender has no id")
    assert [found.count(reason) for reason in reasons] == [1] * 5
    assert "5 gifts" in found


def test_a_gift_with_no_price_is_found_and_counts_once_it_is_added_by_hand(show, owner, read):
    show.send(gift(1, user(11, "Rina"), 777, details=False), gift(2, diamonds=3))
    assert "had no price, so it counted as 0" in read("/gifts", q="rina")
    assert "Rina" not in read("/lives/1")

    assert "came without a price" in owner.get("/").text
    typed = {"card": "c", "gift": " 777", "name": "Singa", "diamonds": "1.000"}
    for wrong in ({"gift": "5655"}, {"gift": "x"}, {"diamonds": "1,5"}, {"diamonds": "0"}, {"name": " "}):
        assert owner.post("/editor/gifts/add", data=typed | wrong).is_client_error
    assert "first in the list. Singa 1,000" in text_of(owner.post("/editor/gifts/add", data=typed).text)
    assert "came without a price" not in owner.get("/").text
    taps = (gift(3 + n, 11, 777, count=n, group=9, end=n == 2, details=False) for n in (1, 2))
    show.send(*taps, gift(6, 11, 777, details=False))
    assert show.wall()["received"] == totals_on(read("/lives/1"))["received"] == 3003

    with show.part(World).database.reading() as db:
        numbers = EntryNumbers(db, 1)
    assert [numbers.number_of(row) for row in (1, 2, 3)] == [None, 1, 2]
    assert [numbers.row_of(number) for number in (1, 2)] == [2, 3]


def test_a_lives_report_keeps_its_audience(show, read):
    assert "Peak viewers" not in read("/lives/1")
    play(show, ViewerCount(70), ViewerCount(9), RoomLikes(1200), Follow(Person("1")), Share(Person("1")), LiveEnded())
    assert "Peak viewers 70 · Likes 1,200 · New follows 1 · Shares 1" in text_of(read("/lives/1"))
