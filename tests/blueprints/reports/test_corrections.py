import html
import re
from functools import partial

import pytest

from games.refusal import Refused
from games.wall.state import Gift
from services.reports import assigning
from services.show.shows import Shows
from tests.support.pay import change_host, earned_on, end_live, form_in, give, undo
from tests.support.reports import hosts_on, read_csv, read_xlsx, rows_of, text_of
from tests.support.show import card
from tests.support.tiktok_messages import gift, user

ROSE, TIKTOK, HOSTLESS, PLAIN = 5655, 5269, 6064, 5879
RECORDED = {"Ayu": 130, "Budi": 1020, None: 1133}


@pytest.fixture
def night(show):
    """One of each: rows 1 to 5 are in a round, and 6 to 9 in its pause."""
    show.put_card(card("Ayu", "Budi", None))
    show.begin_live()
    show.press("start")
    show.send(gift(1, 11, ROSE, 100), gift(2, user(111, "Kak 11"), TIKTOK, 20), gift(3, 13, HOSTLESS, 7))
    show.send(gift(4, 14, PLAIN, 26), gift(5, 15, PLAIN, 100, member=777, member_name="Tamu"))
    show.press("pause")
    show.send(gift(6, 16, PLAIN, 1000, member=802), gift(7, 17, PLAIN, 999, member=777, member_name="Tamu"))
    show.send(gift(8, 18, PLAIN, 1), gift(9, 19, ROSE, 30, member=802))
    end_live(show)


def test_a_report_leads_with_earnings_and_keeps_the_round_credit(read, night):
    for page in (read("/lives/1"), read("")):
        assert earned_on(page) == RECORDED
        assert hosts_on(page) == {"Ayu": 100, "Budi": 20, "": 7}


@pytest.mark.parametrize("path", ["", "/lives/1", "/rounds/1", "/supporters?from=2027-01-15&to=2027-01-15"])
def test_every_line_opens_a_list_that_adds_up_to_it(owner, read, night, path):
    give(owner, {"row": 7}, "Ayu", "Budi")
    lines = re.findall(r'<a href="/reports(/gifts\?[^"]*)">(?:(?!</a>).)*?<b>([\d,]+)</b>', read(path), re.DOTALL)

    assert len(lines) >= 9
    for address, shown in lines:
        assert f'data-sum="{shown.replace(",", "")}"' in read(html.unescape(address)), address


def test_a_tap_on_a_guest_outside_a_round_keeps_its_recipient(read, night):
    assert "Tamu Not on the wall · 777 999" in text_of(read("/lives/1").partition('id="outside"')[2])
    assert "the round was paused (meant for <bdi>Tamu</bdi>)" in read("/gifts", row=7)


def test_a_correction_moves_earnings_but_no_vote_and_shows_who_when_and_why(show, owner, read, night):
    show.advance(40 * 86_400)
    give(owner, {"row": 1}, "Budi", reason="Wrong sticker")

    assert earned_on(read("/lives/1")) == RECORDED | {"Ayu": 30, "Budi": 1120}
    assert hosts_on(read("/lives/1"))["Ayu"] == 100
    for page in (read("/gifts", only="corrected"), read("/corrections", live=1)):
        assert "“Wrong sticker” · 24 Feb 2027, 15:00 · python-httpx" in text_of(page)


def test_undoing_in_any_order_leaves_what_the_other_corrections_say(owner, read, night):
    first, second, third = (
        give(owner, {"row": 1}, "Budi"),
        give(owner, {"row": 1}, way="nobody"),
        give(owner, {"row": 1}, "Budi", "Ayu"),
    )

    assert earned_on(undo(owner, second) and read("/lives/1"))["Ayu"] == 80
    assert earned_on(undo(owner, third) and read("/lives/1"))["Budi"] == 1120
    assert earned_on(undo(owner, first) and undo(owner, first) and read("/lives/1")) == RECORDED


def test_small_gifts_are_shared_evenly_over_all_of_them(show, owner, read, monkeypatch):
    monkeypatch.setattr(assigning, "GIFTS_A_BATCH", 4)
    show.put_card(card("Ayu", "Budi", "Citra", "Dewi", mode="unlimited"))
    change_host(show, "Dewi", away=True)
    show.begin_live()
    show.send(*(gift(n, n, PLAIN, 1 + n % 2) for n in range(1, 21)))

    dialog = owner.get("/reports/assign", params={"live": 1, "only": "unowned", "there": 1}).text
    ticked = re.findall(r'value="(\w+)" checked', dialog)
    give(owner, {"live": 1, "only": "unowned"}, *ticked)

    assert earned_on(read("/lives/1")) == show.wall()["earned"] == {"Ayu": 10, "Budi": 10, "Citra": 10}


@pytest.mark.parametrize("search", [{"live": 1}, {"live": 1, "only": "unowned"}])
def test_a_decision_that_was_cut_short_is_finished_by_pressing_again(show, owner, monkeypatch, search):
    monkeypatch.setattr(assigning, "GIFTS_A_BATCH", 3)
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    show.send(*(gift(n, n, PLAIN) for n in range(1, 11)))
    address, fields = form_in(owner.get("/reports/assign", params=search).text, "/reports/assign")
    press = partial(owner.post, address, data=fields | {"hosts": ["Ayu", "Budi"], "reason": "Asked for"})

    def fail_after_a_batch(batch, entry):
        if entry.id > 3:
            raise Refused("locked")

    show.part(Shows).real.corrections.checks.append(fail_after_a_batch)
    assert (press().status_code, show.wall()["unowned"]) == (409, 7)
    show.restart()

    assert ["10 gifts" in text_of(press().text) for _ in range(2)] == [True, True]
    assert show.wall()["earned"] == {"Ayu": 5, "Budi": 5}


def test_gifts_whose_sticker_and_tap_differ_go_to_the_tapped_host(owner, read, night):
    assert "1 gift · 30" in text_of(give(owner, {"only": "mismatched"}, way="tapped").text)
    assert earned_on(read("/lives/1")) == RECORDED | {"Ayu": 100, "Budi": 1050}


def test_linking_an_account_offers_its_earlier_taps_until_they_are_given_or_left(show, owner, read, night):
    assert "data-offer" not in owner.get("/reports/offers").text
    change_host(show, "Ayu", account="777")
    assert "brought 1,099 diamonds" in owner.get("/reports/offers").text

    given = give(owner, {"only": "unowned", "recipient": "777"}, "Ayu")
    assert earned_on(read("/lives/1")) == RECORDED | {"Ayu": 1229, None: 34}
    assert "data-offer" not in owner.get("/reports/offers").text

    undo(owner, given)
    leave = re.search(r'hx-delete="(.*?)"', owner.get("/reports/offers").text)[1]
    assert "data-offer" not in owner.delete(html.unescape(leave)).text


def test_a_press_corrects_what_it_showed_once(show, owner, read):
    show.put_card(card())
    show.begin_live()
    show.send(gift(1, 11, PLAIN, 5), gift(2, 11, PLAIN, 6))
    (address, fields), (_, stale) = (
        form_in(owner.get("/reports/assign?only=unowned").text, "/reports/assign") for _ in "ab"
    )
    show.send(gift(3, 11, PLAIN, 700))

    answers = [owner.post(address, data=sent | {"hosts": "Ayu", "reason": "x"}) for sent in (fields, fields, stale)]

    assert [answer.headers.get("X-Refused") for answer in answers] == [None, None, "gifts_changed"]
    assert earned_on(read("/lives/1")) == {"Ayu": 11, None: 700}


@pytest.mark.parametrize(
    ("hosts", "reason", "code"),
    [((), "x", "no_host_chosen"), (("Ayu",), " ", "no_reason"), (("Ayu", "Zed"), "x", "unknown_host")],
)
def test_a_refused_correction_changes_nothing(owner, read, night, hosts, reason, code):
    assert give(owner, {"live": 1}, *hosts, reason=reason).headers["X-Refused"] == code
    assert earned_on(read("/lives/1")) == RECORDED


def test_the_exports_have_earnings_and_corrections_after_their_old_columns(owner, night):
    undo(owner, give(owner, {"row": 7}, way="nobody"))
    give(owner, {"row": 7}, "Budi", "Ayu", reason="=Both")

    book = read_xlsx(owner.get("/reports/lives/1/report.xlsx").content)
    hosts = read_csv(owner.get("/reports/lives/1/hosts.csv").content)

    assert list(hosts[0])[2:] == ["Credited", "Unallocated", "Outside rounds", "Note", "Earned", "Unowned"]
    assert [(row["Host"], row["Outside rounds"], row["Earned"], row["Unowned"]) for row in hosts] == [
        ("Ayu", "30", "629", "0"),
        ("Budi", "1000", "1520", "0"),
        ("Slot with no host", "0", "0", "0"),
        ("Tamu", "0", "0", "100"),
        ("No sticker picked, no avatar tapped", "0", "0", "0"),
        ("Meant for no host", "1000", "0", "0"),
        ("No avatar tapped", "0", "0", "34"),
    ]
    shared = rows_of(book["Gifts"])[6]
    assert (shared["Entry"], shared["Earned by"], shared["Why corrected"]) == (7, "Budi (500), Ayu (499)", "=Both")
    assert [row["After"] for row in rows_of(book["Corrections"])] == ["Unowned", "Unowned", shared["Earned by"]]


def test_the_rounds_sheet_says_when_a_round_passes_the_chosen_dates(show, owner):
    show.put_card(card("Ayu", mode="unlimited"))
    show.begin_live()
    show.press("end")
    show.advance(86_400)

    book = read_xlsx(owner.get("/reports/report.xlsx?from=2027-01-15&to=2027-01-15").content)

    assert {row["Round"]: row["Note"] for row in rows_of(book["Rounds"])} == {
        1: None,
        2: "Reaches past the chosen dates, and is shown whole",
    }


def test_a_gift_with_no_price_is_listed_but_left_out_of_a_correction(show, owner, read):
    show.put_card(card("Ayu", "Budi", mode="unlimited"))
    show.begin_live()
    show.send(gift(1, 11, ROSE, 5), gift(2, 11, 424242, details=False))

    assert "2 gifts · 5 diamonds" in text_of(read("/gifts", viewer="11"))
    assert "1 gift · 5" in text_of(give(owner, {"viewer": "11"}, "Budi").text)


def test_a_rehearsals_feed_offers_no_correction_since_its_rows_are_not_the_reports(show, owner, night):
    assert "/reports/assign?row=9" in owner.get("/").text

    owner.post("/rehearsal").raise_for_status()
    rehearsal = show.part(Shows).rehearsal
    rehearsal.loop.call(partial(rehearsal.counter.receive, gift=Gift(None, "1", ROSE, 5)))

    page = owner.get("/").text
    assert ('id="entry-1"' in page, "/reports/assign?" in page) == (True, False)
