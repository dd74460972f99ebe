import html
import random
import re

import pytest

from tests.support.pay import (
    JANUARY,
    SCHEME,
    change_host,
    end_live,
    figures_on,
    form_in,
    give,
    lock,
    owner_in_jakarta,
    page_of,
    payroll_on,
    undo,
)
from tests.support.reports import text_of
from tests.support.show import card
from tests.support.tiktok_messages import gift

ROSE, TIKTOK, PLAIN, HOUR = 5655, 5269, 5879, 3600
AYU = JANUARY | {"host": "Ayu"}


@pytest.fixture
def owner(show):
    client = owner_in_jakarta(show)
    client.post("/pay/schemes", data=SCHEME).raise_for_status()
    return client


@pytest.fixture
def night(show):
    """From 23:00 on the 15th to 01:00."""
    show.advance(8 * HOUR)
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    show.send(gift(1, 11, ROSE, 1000), gift(2, 12, PLAIN, 40))
    show.advance(2 * HOUR)
    show.send(gift(3, 11, ROSE, 600))
    end_live(show)


def adjust(owner, amount, **fields):
    address, hidden = form_in(page_of(owner, "/pay/host", **AYU | {"to": "2027-02-28"}), "/pay/adjustments")
    return owner.post(address, data=hidden | {"amount": amount, "day": "2027-01-20", "note": "Kasbon"} | fields)


def days_worked(owner):
    return {host: figures["days_worked"] for host, figures in payroll_on(page_of(owner, "/pay")).items()}


def test_a_live_past_midnight_is_one_days_work_unless_the_day_begins_at_midnight(owner, night):
    assert payroll_on(page_of(owner, "/pay"))["Ayu"] == {
        "days_worked": 1, "diamonds": 1600, "base": 75_000, "share": 35_000, "bonus": 0, "adjusted": 0, "pay": 110_000,
    }  # fmt: skip
    (day,) = re.findall(r'href="(/reports/gifts.*?)"', page_of(owner, "/pay/host", **AYU))
    assert 'data-sum="1600"' in page_of(owner, html.unescape(day))

    owner.post("/pay/day-begins", data={"hour": 0})
    assert days_worked(owner) == {"Ayu": 2, "Budi": 2}


def test_a_day_is_worked_by_having_a_slot_in_a_round_that_ran_in_a_live(show, owner):
    show.put_card(card("Ayu", "Budi", "Citra"))
    change_host(show, "Citra", away=True)
    show.press("start")
    show.press("end")
    show.begin_live()
    show.send(gift(1, 11, ROSE, 5))
    assert days_worked(owner) == {"Ayu": 0}

    show.press("reset")
    show.press("start")
    show.put_card(card("Ayu", "Dewi", "Citra"))
    assert days_worked(owner) == {"Ayu": 1, "Budi": 1, "Dewi": 1}


def test_a_round_left_running_while_panggung_was_off_is_no_days_work(show, owner):
    show.put_card(card("Ayu", mode="unlimited"))
    show.begin_live()
    show.stop()
    show.clock.move_to(show.clock.now() + 48 * HOUR * 1000)
    show.start()
    end_live(show)

    assert days_worked(owner) == {"Ayu": 1}


def test_days_are_added_and_struck_and_adjustments_count(owner, night):
    for day, worked in (("15", "no"), ("16", "yes"), ("17", "yes"), ("17", "yes")):
        owner.post("/pay/days", params=AYU, data={"day": f"2027-01-{day}", "worked": worked}).raise_for_status()
    adjust(owner, "48.400", unit="diamonds")
    page = adjust(owner, "Rp 100.000", way="deduct").text

    assert figures_on(page) == {
        "days_worked": 2, "base": 150_000, "share": 1_093_750, "bonus": 250_000, "adjusted": -100_000, "pay": 1_393_750,
    }  # fmt: skip
    remove = html.unescape(re.findall(r'hx-delete="(.*?)"', page)[1])
    assert figures_on(owner.delete(remove).text)["pay"] == 1_493_750


def test_an_adjustment_sent_twice_is_added_once(owner, night):
    assert [figures_on(adjust(owner, "5rb", id="same").text)["adjusted"] for _ in "ab"] == [5000, 5000]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ({"rate": "62.500"}, "Rupiah a diamond: “62.500” can be read in two ways. Write 62,5 or 62500."),
        ({"percent": "135"}, "Host's percent: “135” is too much. The most is 100."),
        ({"daily": "{tujuh}"}, "Rupiah a day: “{tujuh}” is not an amount"),
        ({"tier_rupiah": ["1", ""]}, "Bonus tier 2: write an amount."),
        ({"tier_diamonds": ["5", "5"]}, "Two bonus tiers"),
        ({"percent": ""}, "Fill in both"),
    ],
)
def test_a_scheme_and_its_example_refuse_the_same_by_name(owner, typed, says):
    assert says in owner.post("/pay/schemes", data=SCHEME | typed).text
    assert says in html.unescape(owner.get("/pay/schemes/example", params=SCHEME | typed).text)


def test_a_scheme_is_never_overwritten_unseen_and_saves_again_as_its_form_shows_it(owner, night):
    odd = SCHEME | {"rate": "62,1250", "percent": "33,333"}
    assert owner.post("/pay/schemes", data=odd).headers["X-Refused"] == "scheme_exists"
    owner.post("/pay/schemes", data=odd | {"replacing": "2027-01-01"}).raise_for_status()

    shown = dict(re.findall(r'name="(daily|rate|percent)" value="(.*?)"', page_of(owner, "/pay/schemes")))
    owner.post("/pay/schemes", data=SCHEME | shown | {"host": "Ayu"}).raise_for_status()

    assert payroll_on(page_of(owner, "/pay"))["Ayu"]["share"] == 33_133


def test_before_locking_all_that_is_open_is_listed(show, owner, night):
    show.begin_live("2")
    show.restart()
    adjust(owner, "1jt", way="deduct")
    owner.post("/pay/schemes", data=SCHEME | {"since": "2027-01-16", "replacing": "2027-01-01"})

    points = re.findall(r'data-point="(.*?)"', page_of(owner, "/pay"))

    assert points == ["scheme", "unowned", "gaps", "below-zero", "live", "not-over"]


def test_only_the_figures_that_were_seen_are_locked(owner, night):
    address, fields = form_in(page_of(owner, "/pay"), "/pay/lock")
    adjust(owner, "5")
    assert owner.post(address, data=fields).headers["X-Refused"] == "stale"


def test_a_locked_period_refuses_changes_until_it_is_unlocked_and_its_payslips_are_kept(owner, night):
    given, (asked, fields) = (
        give(owner, {"row": 2}, "Budi"),
        form_in(owner.get("/reports/assign?row=1").text, "/reports"),
    )
    delete = html.unescape(re.search(r'hx-delete="(.*?)"', adjust(owner, "5").text)[1])
    lock(owner).raise_for_status()
    frozen = payroll_on(page_of(owner, "/pay"))

    refused = [
        owner.post(asked, data=fields | {"hosts": "Budi", "reason": "x"}),
        undo(owner, given),
        adjust(owner, "5"),
        owner.delete(delete),
        owner.post("/pay/days", params=AYU, data={"day": "2027-01-31", "worked": "yes"}),
    ]
    assert {answer.headers.get("X-Refused") for answer in refused} == {"locked"}
    assert adjust(owner, "5", day="2027-02-01").is_success
    overlapping = owner.post("/pay/lock?from=2027-01-31&to=2027-02-27", data={"fingerprint": ""})
    assert overlapping.headers["X-Refused"] == "locks_overlap"
    assert owner.post("/pay/unlock?lock=1", data={"reason": " "}).headers["X-Refused"] == "no_reason"

    owner.post("/pay/unlock?lock=1", data={"reason": "Missed a Galaxy"})
    undo(owner, given).raise_for_status()

    assert payroll_on(page_of(owner, "/pay", lock=1)) == frozen != payroll_on(page_of(owner, "/pay"))
    assert "Missed a Galaxy" in page_of(owner, "/pay")


def test_gifts_that_come_after_a_lock_are_pointed_out(show, owner, night):
    lock(owner)
    show.begin_live("2")
    show.send(gift(9, 11, ROSE, 77))

    assert "77 diamonds came on these days after the lock" in page_of(owner, "/pay")


def test_a_payslip_shows_nobody_else(owner, night):
    page = text_of(page_of(owner, "/pay/payslips", **AYU))
    assert ("Total pay: Rp 110,000" in page, "Budi" in page, "185,000" in page) == (True, False, False)


def test_pay_comes_back_with_a_backup(owner, night):
    lock(owner)
    locked, backup = page_of(owner, "/pay"), owner.get("/backup/download").content
    owner.post("/pay/unlock?lock=1", data={"reason": "x"})
    owner.delete("/pay/schemes?since=2027-01-01")

    owner.post("/backup/restore", files={"file": ("backup.zip", backup)}).raise_for_status()

    assert text_of(page_of(owner, "/pay")) == text_of(locked)
    assert "Rp\xa075,000 a day" in page_of(owner, "/pay/schemes")


def test_nothing_typed_is_answered_with_a_server_error(owner, night):
    rng = random.Random(4)
    odd = ["", "0", "1", "-1", "9" * 30, "1000000000000", "\0", "%", "{x}", "Ayu", "-", "unowned", "yes"]
    dates = ["1970-01-02", "2027-01-15", "2027-01-31", "2999-12-31", "x"]
    names = (
        "host lock amount unit id note worked daily rate percent days diamonds hour reason fingerprint start end row"
    )
    names += " earner recipient only part decision hosts gifts account up_to page"
    gets = ["", "/host", "/payslips", "/pay.xlsx", "/schemes", "/schemes/example"]
    routes = [("GET", f"/pay{path}") for path in gets] + [("POST", "/reports/assign"), ("DELETE", "/reports/offers")]
    routes += [("POST", f"/pay/{path}") for path in ("days", "adjustments", "lock", "unlock", "schemes", "day-begins")]
    routes += [("GET", f"/reports/{path}") for path in ("assign", "gifts", "corrections", "supporters")]
    for _ in range(300):
        values = {name: rng.choice(odd) for name in rng.sample(names.split(), rng.choice([3, 20]))}
        values |= {"host": "Ayu"} if rng.random() < 0.5 else {}
        values |= dict.fromkeys(rng.sample(["from", "to", "day", "since"], rng.choice([1, 4, 4])), rng.choice(dates))
        method, path = rng.choice(routes)
        response = owner.request(
            method, path, params=values, data=values if method == "POST" else None, headers={"HX-Request": "false"}
        )
        assert response.status_code < 500, response.url
