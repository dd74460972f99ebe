"""The link as the owner meets it: the stand-in, the real child process, the pages and the API."""

import json

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from services.world import World
from storage.reports.lives import outages_of
from tests.support import tiktok_messages as made_up
from tests.support.forked import ForkedProgram
from tests.support.reports import text_of
from tests.support.show import Show, card
from tests.support.tiktok_listener import QUICK
from tests.support.tiktok_messages import chat, frame, gift, like, share, user, viewer_count
from tests.support.tiktok_stand_in import GIFT_LIST, LOOKUP, SIGN, SIGN_URL, StandIn
from tests.support.waiting import wait_until


@pytest.fixture
def tiktok(monkeypatch):
    monkeypatch.delenv("SIGN_API_KEY", raising=False)
    with StandIn() as stand_in:
        stand_in.go_live()
        yield stand_in


@pytest.fixture
def show(tmp_path, tiktok, monkeypatch):
    timings = replace(QUICK, quota=((30, 3600),), spread=165, burst=2)
    monkeypatch.setattr("connectors.tiktok.link.Timings", lambda: timings)
    with Show(tmp_path / "data", tiktok_url=tiktok.url) as running:
        yield running


def live_of(show):
    return show.api.get("/api/v1/live").json()


def test_a_sign_servers_outage_is_named_and_outlasted_with_the_votes_kept(show, tiktok, open_page):
    show.put_card(card(mode="unlimited"))
    show.connect()
    tiktok.wait_for_client()
    tiktok.push(gift(1, diamonds=7), chat(), like(3, 1234), made_up.follow(11), share(11), viewer_count(56))
    page = open_page(show.login_link())
    expect(page.locator("#live-counts dd")).to_have_text(["56", "1.234", "1"])
    counts = {"viewers": 56, "likes": 1234, "follows": 1, "shares": 1}
    assert live_of(show) == {"connection": "connected", "problem": None, **counts}

    tiktok.answer(SIGN, 503)
    tiktok.drop()
    expect(page.locator("[data-problem=sign_server]")).to_contain_text("Bukan jaringan Anda")
    spent = len(tiktok.asked(SIGN))
    show.restart()
    asked = len(tiktok.asked(LOOKUP))
    wait_until(lambda: len(tiktok.asked(LOOKUP)) > asked + 2)
    assert (len(tiktok.asked(SIGN)), live_of(show)["problem"]) == (spent, "sign_server")
    show.api.post("/api/v1/live", json={"handle": "host"})
    wait_until(lambda: len(tiktok.asked(SIGN)) == spent + 1 and live_of(show)["problem"])

    tiktok.restore()
    remote = open_page(show.login_link("remote"))
    remote.get_by_role("button", name="Coba sekarang").click()
    wait_until(lambda: live_of(show)["connection"] == "connected")
    assert (show.wall()["votes"]["a"], show.wall()["state"], live_of(show)["likes"]) == (7, "running", 1234)
    with show.part(World).database.reading() as db:
        assert [outage.cause for outage in outages_of(db, 1)] == ["sign_server"]

    page.reload()
    page.locator("#disconnect").click()
    page.locator("dialog[open] [value=yes]").click()
    page.locator("#connect button").click()
    expect(page.locator("dialog[open]")).to_contain_text("Suara di dinding akan dikosongkan")
    assert show.wall()["votes"]["a"] == 7


def test_a_gaps_gift_is_dated_and_a_live_left_on_friday_ends_on_friday(show, tiktok):
    show.put_card(card(mode="unlimited"))
    owner = show.owner()
    owner.cookies["language"] = "en"
    owner.post("/reports/zone", data={"zone": "Asia/Jakarta"}).raise_for_status()
    show.connect()
    tiktok.wait_for_client()
    show.advance(1800)
    tiktok.send(frame(gift(1, sent=tiktok.now() - 630_000), history=True))
    wait_until(lambda: show.wall()["received"])
    show.stop()
    tiktok.end()
    show.clock.move_to(show.clock.now() + 51 * 3_600_000)
    show.start()
    wait_until(lambda: live_of(show)["connection"] == "waiting")

    def read(path):
        return text_of(owner.get(path, headers={"HX-Request": "false"}).text)

    assert "Sent at 15:19:" in read("/reports/gifts")
    assert "15:00 – 15:30 · 30 min End time estimated" in read("/reports/lives/1")


def test_the_gift_list_is_asked_for_the_owners_region_and_a_refusal_says_what_works(show, tiktok):
    show.put_card(card(id="c"))
    owner, asking = show.owner(), {"card": "c"}
    owner.cookies["language"] = "en"
    tiktok.gift_list_needs_signing = True
    tiktok.gifts[2]["is_displayed_on_panel"] = False
    assert owner.post("/settings/region", data={"region": "nowhere"}).is_client_error
    owner.post("/settings/region", data={"region": "MY"}).raise_for_status()
    show.connect()
    wait_until(lambda: "Galaxy 1,000 Viewers cannot send" in text_of(owner.get("/editor/gifts", params=asking).text))
    assert {request.query["region"] for request in tiktok.asked(GIFT_LIST)} == {"MY"}

    tiktok.answer(SIGN_URL, 403)
    assert "every gift received in a live joins it" in owner.post("/editor/gifts/refresh", data=asking).text


def test_the_diagnostic_file_holds_the_log_and_odd_gifts_and_nobodys_name(tmp_path, tiktok):
    viewer = user(7123456789012345678, "Rinawati", "rina_asli")
    tiktok.answer("/@", 403)
    tiktok.answer(LOOKUP, 403)
    with ForkedProgram(tmp_path / "data", tiktok_url=tiktok.url) as program:
        owner = program.owner()
        owner.post("/settings/sign-key", data={"key": "kunci-rahasia"}).raise_for_status()
        program.put_card(card("Ayunda", "Budiman", mode="unlimited"))
        program.api.post("/api/v1/live", json={"handle": "studio_kita"})
        wait_until(lambda: live_of(program)["problem"] == "blocked")
        tiktok.restore()
        tiktok.wait_for_client()
        odd = {"extra": {4: 3}, "room": 7000000000000000009, "member": 7000000000000000801, "member_name": "Ayunda"}
        tiktok.push(gift(7000000000000000001, viewer, **odd), gift(7000000000000000002, viewer, **odd), gift(3))
        wait_until(lambda: program.wall()["received"] == 3)
        text = owner.get("/settings/diagnostics").text
        token = program.api.headers["Authorization"].split()[1]

    first, second = (json.loads(line) for line in text.splitlines() if line.startswith("{"))
    assert (first["flags"], first["group_count"]) == (["group_count", "other_room"], 3)
    assert first["viewer"] == second["viewer"] != first["recipient"]
    assert "TikTokLive 7." in text
    assert "blocked: HTTP 403" in text
    private = ("Rinawati", "rina_asli", "Ayunda", "studio_kita", "kunci-rahasia", token, "7123456", "70000000")
    assert [word for word in (*private, str(tmp_path)) if word in text] == []


def english_reader(show):
    owner = show.owner()
    owner.cookies["language"] = "en"
    return lambda path, **query: text_of(owner.get(path, params=query, headers={"HX-Request": "false"}).text)


def test_every_odd_shape_from_tiktok_is_flagged_and_counts_as_ever(show, tiktok):
    show.put_card(card(mode="unlimited"))
    show.connect()
    tiktok.wait_for_client()
    tiktok.push(
        gift(1, user(11, "Rina"), 777, details=False),
        gift(2, count=3, group=5, end=True, extra={4: 2}),
        gift(3, room=2),
        gift(4, count=4, type=1, end=True),
        gift(5, group=6, type=2),
        gift(6, viewer=user(0)),
    )
    wait_until(lambda: show.wall()["received"] == 3 + 1 + 4 + 1 + 1)

    read = english_reader(show)
    found = read("/reports/gifts", only="flagged")
    reasons = ("may be several gifts", "another LIVE", "combo that had no id", "a single gift with", "sender has no id")
    assert [found.count(reason) for reason in reasons] == [1] * 5
    assert "had no price, so it counted as 0" in read("/reports/gifts", q="rina")


def test_quiet_minutes_on_the_link_are_no_gap_and_a_gap_at_the_buzzer_marks_the_result(show, tiktok):
    show.put_card(card(duration=60))
    show.connect()
    show.advance(1800)
    stopped_at = show.clock.now()
    show.stop()
    show.clock.move_to(stopped_at + 60_000)
    show.start()
    wait_until(lambda: live_of(show)["connection"] == "connected")
    with show.part(World).database.reading() as db:
        (gap,) = outages_of(db, 1)
    assert (gap.cause, gap.began_at, gap.ended_at) == ("stopped", stopped_at, stopped_at + 60_000)

    show.press("start")
    show.advance(50)
    tiktok.wait_for_client()
    tiktok.answer(SIGN, 503)
    tiktok.drop()
    wait_until(lambda: live_of(show)["problem"])
    show.advance(30)
    assert "Link down at the end" in english_reader(show)("/reports/rounds/1")
