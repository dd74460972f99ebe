import sqlite3
from contextlib import closing

import pytest

from app import SCRIPT_GAMES
from connectors.script.player import play_file
from runtime.folder import DATABASE_NAME
from services.reports.exports.log import log_lines
from services.reports.exports.reading import ExportSource
from storage.migrations import ledger_walk
from tests.support.older_data import copy_as_0005
from tests.support.pay import change_host, earned_on, end_live, give, owner_in_jakarta, page_of, payroll_on
from tests.support.reports import hosts_on, totals_on
from tests.support.show import Show, card
from tests.support.tiktok_messages import gift

ROSE, TIKTOK, PLAIN = 5655, 5269, 5879


@pytest.fixture
def old_data(show, tmp_path):
    show.put_card(card("Ayu", "Budi", "Eka", "Fira"))
    show.begin_live()
    show.press("start")
    show.send(gift(1, 11, ROSE, 1), gift(2, 12, TIKTOK, 2))
    show.advance(1)
    show.put_card(card("Citra", "Budi", "Eka", "Fira"))
    show.send(gift(3, 11, ROSE, 4, group=7), gift(4, 12, PLAIN, 8, group=8))  # By sticker, and by a pick.
    show.advance(1)
    show.put_card(card("Dewi", "Gita", "Eka", "Fira"))
    show.advance(10)
    show.press("pause")
    show.send(
        gift(5, 13, PLAIN, 16, member=803), gift(6, 13, PLAIN, 32, member=777), gift(7, 13, PLAIN, 64, member=888)
    )
    show.send(gift(8, 14, PLAIN, 128))
    end_live(show)
    for host, account in (("Ayu", "777"), ("Eka", "888"), ("Fira", "888")):
        change_host(show, host, account=account)
    copy_as_0005(show.data / DATABASE_NAME, tmp_path / "old" / DATABASE_NAME)
    return tmp_path / "old"


def test_old_lives_get_their_earners_by_todays_links_and_keep_every_figure(show, old_data, monkeypatch, caplog):
    monkeypatch.setattr(ledger_walk, "ROWS_A_STRETCH", 4)
    before = page_of(owner_in_jakarta(show), "/reports/lives/1")

    with Show(old_data) as updated:
        owner = owner_in_jakarta(updated)
        after, payroll = page_of(owner, "/reports/lives/1"), payroll_on(page_of(owner, "/pay"))

    assert earned_on(after) == {"Ayu": 1 + 32, "Budi": 2 + 8, "Citra": 4, "Eka": 16, None: 64 + 128}
    assert (totals_on(after), hosts_on(after)) == (totals_on(before), hosts_on(before))
    worked = [host for host, figures in payroll.items() if figures["days_worked"] == 1]
    assert worked == ["Ayu", "Budi", "Citra", "Dewi", "Eka", "Fira", "Gita"]
    for step in ("earnings): ", "totals): "):
        assert [line.partition(step)[2] for line in caplog.messages if step in line] == ["50%", "100%"]
    assert shares_in(old_data) == shares_in(show.data)


def shares_in(data):
    with closing(sqlite3.connect(data / DATABASE_NAME)) as db:
        return db.execute("SELECT * FROM report_shares").fetchall()


def test_an_old_lives_log_replays_to_the_earnings_that_the_update_gave_it(old_data, tmp_path):
    with Show(old_data) as updated:
        owner = owner_in_jakarta(updated)
        give(owner, {"row": 6}, "Dewi")
        give(owner, {"row": 6}, way="own")
        earned = earned_on(page_of(owner, "/reports/lives/1"))
    with closing(ExportSource(old_data / DATABASE_NAME)) as source:
        (tmp_path / "log").write_text("\n".join(log_lines(source, 1)), "utf-8")

    (look,) = play_file(str(tmp_path / "log"), SCRIPT_GAMES)

    assert look["earned"] | {None: look["unowned"]} == earned
