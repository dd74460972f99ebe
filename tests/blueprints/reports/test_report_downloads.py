from contextlib import closing
from datetime import datetime

import httpx
import pytest

from games.refusal import Refused
from services.live.events import LiveEnded
from services.live.link import LiveLink
from services.reports.exports.downloads import MAX_AT_ONCE, Download
from services.reports.use_cases import Reports
from tests.support.reports import diamonds_by, read_csv, read_xlsx, rows_of
from tests.support.show import card, wait_until
from tests.support.tiktok_messages import gift, user

LONG_ID = 7_301_552_208_841_937_921


@pytest.fixture
def two_lives(show):
    """The first has ended. The second is on, the next day, with its round open."""
    show.put_card(card(mode="unlimited"))
    show.begin_live("1")
    show.send(gift(1, user(LONG_ID, "=1+1"), 5655, 50), gift(2, 12, 5879, 4, member=777, member_name="Tamu"))
    show.part(LiveLink).report([LiveEnded()])
    show.advance(86_400)
    show.begin_live("2")
    show.press("end")
    show.send(gift(1, 11, 5269, 9))


def test_a_workbook_has_the_summary_hosts_rounds_and_gifts(owner, two_lives):
    response = owner.get("/reports/report.xlsx?from=2027-01-01&to=2027-01-31")
    book = read_xlsx(response.content)

    assert "panggung-2027-01-01_2027-01-31-report.xlsx" in response.headers["Content-Disposition"]
    assert book.sheetnames == ["Summary", "Hosts", "Rounds", "Gifts"]
    summary = {row[0]: row[1] for row in book["Summary"].values}
    assert [summary[name] for name in ("Received", "Credited", "Unallocated", "Outside rounds")] == [63, 59, 4, 0]
    hosts = [(row["Host"], row["Credited"], row["Unallocated"]) for row in rows_of(book["Hosts"])]
    assert hosts == [("Ayu", 50, 0), ("Budi", 9, 0), ("Tamu", 0, 4)]
    assert diamonds_by(rows_of(book["Rounds"]), "Result") == {"Won by Ayu": 54, "No winner": 0, "Still open": 9}
    first, tapped, last = rows_of(book["Gifts"])
    assert (first["Viewer"], first["Viewer id"]) == ("=1+1", str(LONG_ID))
    assert first["Time"] == datetime.fromisoformat("2027-01-15 15:00")
    assert (tapped["Counted as"], tapped["Reason"]) == ("Unallocated", "for Tamu, who is not on the wall")
    assert (last["Live"], last["Round"], last["Host"]) == (2, 2, "Budi")


def test_a_csv_holds_only_its_dates_in_the_readers_language(owner, two_lives):
    rows = read_csv(owner.get("/reports/gifts.csv?from=2027-01-15&to=2027-01-15&lang=id").content)

    assert [(row["Penonton"], row["Id penonton"], row["Berlian"]) for row in rows] == [
        ("'=1+1", f"'{LONG_ID}", "50"),
        ("Viewer 12", "'12", "4"),
    ]


def test_a_download_that_breaks_is_never_taken_for_a_whole_file(owner, two_lives, monkeypatch):
    pieces = Download.__iter__

    def killed_after_its_first_piece(download):
        yield b"first"
        download.cut()
        yield from pieces(download)

    monkeypatch.setattr(Download, "__iter__", killed_after_its_first_piece)

    with pytest.raises(httpx.TransportError):
        owner.get("/reports/lives/1/hosts.csv?ticket=t")

    wait_until(lambda: 'data-download="failed"' in owner.get("/reports/downloads/t").text)


def test_only_a_few_downloads_run_at_once(show, owner, two_lives):
    reports = show.part(Reports)
    running = [reports.export("hosts.csv", 1, "en", str(n)) for n in range(MAX_AT_ONCE)]
    with pytest.raises(Refused, match="exports_busy"):
        reports.export("hosts.csv", 1, "en", "late")
    assert "Other downloads are still running" in owner.get("/reports/downloads/late").text

    for download in running:
        download.close()

    with closing(reports.export("hosts.csv", 1, "en", "again")) as download:
        assert read_csv(b"".join(download))[0]["Credited"] == "50"
