import random
import re

import pytest
from msgspec.structs import replace

from services.live.events import LinkStatus, LiveEnded
from services.live.link import LiveLink
from services.reports import queries, search
from services.show.shows import Shows
from tests.support.reports import hosts_on, text_of, totals_on
from tests.support.show import Show, card, wait_until
from tests.support.tiktok_messages import gift, user

ROSE, TIKTOK, PLAIN = 5655, 5269, 5879
HOUR = 3600


def end_live(show):
    show.part(LiveLink).report([LiveEnded()])
    show.sync()


def change_host(show, id, **changes):
    services = show.part(Shows).edited
    services.loop.call(
        lambda batch: services.counter.store_host(batch, replace(services.roster.working[id], **changes))
    )


def begin_round(show, step=None):
    show.put_card(step or card())
    show.begin_live()
    show.press("start")


def test_with_nothing_recorded_the_page_says_what_to_do(read):
    assert "Connect to TikTok on Beranda" in read("")


def test_a_live_in_progress_reconciles_with_its_open_round(show, read):
    show.put_card(card())
    show.begin_live()
    show.send(gift(1, 11, ROSE, 7))
    show.press("start")
    show.send(gift(2, 11, ROSE, 100), gift(3, 12, TIKTOK, 20), gift(4, 13, PLAIN, 3), gift(5, 11, ROSE, 1, 9, group=5))

    live, round = read("/lives/1"), read("/rounds/1")

    assert totals_on(live) == {"received": 130, "credited": 120, "unallocated": 3, "outside": 7}
    assert hosts_on(live) == hosts_on(round) == hosts_on(read("")) == {"Ayu": 100, "Budi": 20}
    assert "9 more diamonds are in combos" in live
    assert "before TikTok takes its share" in live
    assert "Still open" in live
    assert totals_on(round) == {"received": 123, "credited": 120, "unallocated": 3}
    assert "Votes so far Ayu 100 Budi 20" in text_of(round)
    assert "Top supporters 1 Viewer 11 @viewer11 100 2 Viewer 12" in text_of(round)


def test_decay_lowers_the_final_votes_but_not_the_diamonds(show, read):
    begin_round(show, card(decay="reset", idle=10, duration=30))
    show.send(gift(1, 11, ROSE, 500))
    show.advance(25)
    show.send(gift(2, 12, TIKTOK, 4))
    show.advance(5)

    page = read("/rounds/1")

    assert "Won by Budi" in page
    assert re.search(r"Final votes .* Budi 4 Ayu 0", text_of(page))
    assert hosts_on(page) == {"Ayu": 500, "Budi": 4}


def test_diamonds_stay_with_whoever_had_the_slot_when_they_came(show, read):
    begin_round(show, card("Ayu", "Budi", None))
    show.send(gift(1, 11, ROSE, 50), gift(2, 12, TIKTOK, 30), gift(3, 13, 6064, 6))
    changed = card("Citra", "Budi", None)
    del changed["slots"][1]
    show.put_card(changed)
    show.send(gift(4, 11, ROSE, 8))
    show.press("end")

    page = read("/rounds/1")

    assert hosts_on(page) == {"Ayu": 50, "Budi": 30, "Citra": 8, "": 6}
    assert totals_on(page) == {"received": 94, "credited": 94, "unallocated": 0}
    assert "Final votes Citra 58 Slot 2 (no host) 6 A slot was removed or changed hands" in text_of(page)


@pytest.mark.parametrize(
    ("kind", "left", "right", "says"),
    [
        ("pk", 5, 9, "Right wins: Budi 5 – 9 PK"),
        ("pk", 9, 5, "Left wins: Ayu 9 – 5 PK"),
        ("pk", 5, 5, "Draw 5 – 5 PK"),
        ("arena", 9, 5, "Won by Ayu Arena"),
        ("wall", 0, 0, "No winner Gift Wall"),
    ],
)
def test_a_round_is_listed_with_its_kind_and_result(show, read, kind, left, right, says):
    step = card(kind=kind)
    step["slots"][0]["side"], step["slots"][1]["side"] = "left", "right"
    begin_round(show, step)
    show.send(gift(1, 11, ROSE, left), gift(2, 12, TIKTOK, right))
    show.press("end")

    assert says in text_of(read("/lives/1"))


def test_a_round_with_no_live_is_reported_too(show, read):
    show.put_card(card())
    show.press("start")
    assert "No live was on" in read("/rounds/1")
    show.press("end")

    assert 'href="/reports/rounds/1"' in read("")
    assert "No live was on" in read("/rounds/1")


def test_a_host_who_was_linked_late_is_named_beside_their_unallocated_diamonds(show, read):
    begin_round(show)
    show.send(gift(1, 11, PLAIN, 40, member=777, member_name="Bud"), gift(2, 12, PLAIN, 2))
    change_host(show, "Budi", account="777")

    for page in (read("/lives/1"), read("")):
        assert "Bud Now linked to Budi Not on the wall · 777 40 No sticker picked, no avatar tapped 2" in text_of(page)


def test_renaming_or_deleting_a_host_changes_no_number(show, read):
    begin_round(show)
    show.send(gift(1, 11, ROSE, 50), gift(2, 12, TIKTOK, 30))
    end_live(show)
    paths = ("", "/lives/1", "/rounds/1")
    before = [(totals_on(page), hosts_on(page)) for page in map(read, paths)]

    change_host(show, "Ayu", name="Ayunda")
    show.put_card(card("Citra", name="Other"))
    change_host(show, "Budi", deleted=True)

    assert [(totals_on(page), hosts_on(page)) for page in map(read, paths)] == before
    assert "Ayunda Then named Ayu 50" in text_of(read("/lives/1"))
    assert "Budi Left the roster 30" in text_of(read("/lives/1"))


def test_a_live_across_midnight_is_split_where_the_owners_day_ends(show, owner, read):
    show.advance(8 * HOUR)
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    show.advance(HOUR - 0.001)
    show.send(gift(1, 11, ROSE, 5))
    show.advance(0.001)
    show.send(gift(2, 11, ROSE, 70))
    end_live(show)

    def ayu(first, last):
        return hosts_on(read("", **{"from": f"2027-01-{first}", "to": f"2027-01-{last}"})).get("Ayu")

    assert (ayu(15, 15), ayu(16, 16), ayu(15, 16), ayu(17, 31)) == (5, 70, 75, None)
    assert "Only its gifts within these dates" in read("", **{"from": "2027-01-15", "to": "2027-01-15"})
    assert "23:00 – 00:00 (16 Jan)" in read("/lives/1")

    owner.post("/reports/zone", data={"zone": "Asia/Jayapura"})
    show.restart()

    assert (ayu(15, 15), ayu(16, 16)) == (None, 75)
    assert "Asia/Jayapura" in read("")


def test_every_period_in_which_gifts_could_be_missed_is_listed(show, read):
    show.begin_live()
    show.advance(60)
    show.part(LiveLink).report([LinkStatus("reconnecting", "dropped")])
    show.advance(5)
    show.begin_live()
    show.advance(55)
    end_live(show)
    show.advance(90)
    show.begin_live()
    show.stop()
    show.clock.move_to(show.clock.now() + 30_000)
    show.start()
    show.sync()

    assert (
        "15:01:00 – 15:01:05 The link to TikTok was lost 5 s "
        "15:02:00 – 15:03:30 Disconnected, then connected again 1 min 30 s "
        "15:03:30 – now Panggung was not running 30 s"
    ) in text_of(read("/lives/1"))


def test_long_lists_come_in_pages_that_miss_nothing(show, read, monkeypatch):
    monkeypatch.setattr(queries, "ROUNDS_A_PAGE", 2)
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    for _ in range(4):
        show.press("end")

    pages = [re.findall(r'data-round="(\d+)"', read("/lives/1", page=page)) for page in (1, 2, 3, 99)]

    assert pages == [["1", "2"], ["3", "4"], ["5"], ["5"]]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "sari"}, [1]),
        ({"q": "JOSE"}, [2]),
        ({"q": "@viewer13"}, [3]),
        ({"q": "13"}, [3]),
        ({"q": "donat"}, [4, 3]),
        ({"q": "donat tamu"}, [4]),
        ({"q": "budi"}, [2]),
        ({"q": "budiman"}, [2]),
        ({"q": "%"}, [4]),
        ({"q": "_"}, []),
        ({"host": "Ayu"}, [1]),
        ({"went": "unallocated"}, [4, 3]),
        ({"went": "outside"}, [1]),
        ({"live": 1, "round": 1}, [4, 3, 2]),
        ({"from": "2027-01-16", "to": "2027-01-17"}, []),
    ],
)
def test_the_ledger_is_searched_by_viewer_host_or_gift(show, read, query, found):
    show.put_card(card())
    show.begin_live()
    show.send(gift(1, user(11, "𝓢𝓪𝓻𝓲"), ROSE, 1))
    show.press("start")
    show.send(gift(2, user(12, "José"), TIKTOK, 2), gift(3, 13, PLAIN, 3, name="Donat"))
    show.send(gift(4, user(14, "100%"), PLAIN, 4, name="Donat", member=777, member_name="Tamu"))
    change_host(show, "Budi", name="Budiman")

    assert amounts_in(read("/gifts", **query)) == found


def test_each_gift_found_says_where_it_went_and_why(show, read):
    begin_round(show)
    show.press("pause")
    show.send(gift(1, user(11, "<b>x</b>"), ROSE, 1))

    page = read("/gifts")

    assert "Ayu Outside a round · the round was paused (meant for Ayu)" in text_of(page)
    assert "&lt;b&gt;x" in page


def test_a_search_goes_on_through_stretches_and_pages_without_a_gap_or_a_repeat(show, owner, monkeypatch):
    monkeypatch.setattr(search, "ROWS_A_STRETCH", 17)
    monkeypatch.setattr(search, "ROWS_A_PAGE", 4)
    show.begin_live()
    wanted = [1, 2, 3, 4, 5, 6, 7, 43, 44, 59, 60]
    show.send(*(gift(n, user(n, "Wanted" if n in wanted else "Other"), ROSE, n) for n in range(1, 61)))

    found, address = [], "/reports/gifts?q=wanted"
    while address:
        html = owner.get(address).text
        found += amounts_in(html)
        address = "".join(re.findall(r'hx-get="(/reports/gifts.*?)"', html)).replace("&amp;", "&")

    assert found == wanted[::-1]


def amounts_in(html):
    return [int(amount) for amount in re.findall(r'class="diamonds">.*?</svg>(\d+)', html)]


@pytest.mark.parametrize(
    ("method", "path", "says"),
    [
        ("GET", "?from=2027-02-30&to=2027-03-01", "not a date"),
        ("GET", "?from=2027-02-02&to=2027-02-01", "after the last"),
        ("GET", "/gifts?q=" + "a" * 101, "at most 100"),
        ("DELETE", "/old-lives", "not a date"),
        ("DELETE", "/lives/1", "still on"),
    ],
)
def test_a_refusal_names_its_cause(show, owner, method, path, says):
    show.begin_live()
    response = owner.request(method, f"/reports{path}")
    assert (response.status_code, says in response.text) == (409, True)


def test_no_address_is_answered_with_a_server_error(show, owner):
    begin_round(show)
    show.send(*(gift(n, 11, ROSE, 2**31 - 1, 2**31 - 1) for n in (1, 2, 3)))
    rng = random.Random(6)
    odd = ["", "0", "1", "-1", "9" * 30, "²", "\0", "%", "a b", "𝓢", "\u0301", "outside", "../../etc", "0001-01-01"]
    dates = ["1970-01-02", "2027-01-15", "2033-12-31", "2999-12-31", "9999-12-31"]
    paths = ["", "/lives/1", "/rounds/1", "/gifts", "/old-lives", "/downloads/x", "/lives/" + "9" * 30, "/settings"]
    for _ in range(200):
        query = {name: rng.choice(odd) for name in rng.sample(["q", "live", "round", "host", "went", "page"], 2)}
        query |= {name: rng.choice(odd + dates) for name in rng.sample(["before", "shown", "polls"], 1)}
        query |= {name: rng.choice(dates) for name in ("from", "to")}
        response = owner.get(f"/reports{rng.choice(paths)}", params=query, headers={"HX-Request": "false"})
        assert response.status_code < 500, response.url
    assert {owner.post("/reports/zone", data={"zone": zone}).status_code for zone in odd[1:]} == {409}


def test_the_demo_has_reports_of_its_own(tmp_path):
    with Show(tmp_path / "data", demo=True) as demo:
        wait_until(lambda: demo.advance(11) or demo.wall()["received"])
        assert totals_on(demo.owner().get("/reports/lives/1").text)["received"] == demo.wall()["received"]
    with Show(tmp_path / "data") as real:
        assert real.owner().get("/reports/lives/1").status_code == 404
