import json
from collections import Counter

from playwright.sync_api import expect

from runtime.clock import RealClock
from services.live.events import LiveEnded
from services.live.link import LiveLink
from services.reports import search
from tests.support.chromium import PHONE
from tests.support.forked import run_forked
from tests.support.reports import diamonds_by, hosts_on, read_csv, read_xlsx, rows_of, totals_on
from tests.support.show import Show, card, wait_until
from tests.support.tiktok_messages import gift, user
from tests.support.tiktok_stand_in import StandIn

ROSE, TIKTOK, GALAXY = 5655, 5269, 11046


def download(page, name):
    page.locator(".downloads summary").click()
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    expect(page.locator("[data-download]")).to_have_attribute("data-download", "done")
    return started.value.path()


def fetch(show, page, name):
    """The file behind a link of the menu, without waiting for its progress to be shown."""
    return page.request.get(show.url + page.locator(".downloads a", has_text=name).get_attribute("href")).body()


def play_two_rounds_with_a_dropped_link(show, tiktok):
    def push(*messages, received):
        tiktok.push(*messages)
        wait_until(lambda: show.wall()["received"] == received)

    show.put_card(card())
    tiktok.go_live()
    show.connect()
    tiktok.wait_for_client()
    push(gift(1, 11, ROSE, 1, 7), received=7)
    show.press("start")
    combo = [gift(n, 12, TIKTOK, 1, n, group=9, end=n == 4) for n in (2, 3, 4)]
    push(*combo, gift(5, 11, GALAXY, 1000), gift(6, 13, GALAXY, 1000, member=777, member_name="Tamu"), received=2011)
    tiktok.backlog.append(gift(7, 12, GALAXY, 1000, sent=tiktok.now() + 1000))  # Heard only on reconnecting.
    tiktok.drop()
    wait_until(lambda: show.wall()["received"] == 3011)
    tiktok.wait_for_client()
    show.press("end")
    show.press("reset")
    show.press("start")
    push(gift(8, user(14, "=1+1"), TIKTOK, 1, 30), gift(9, 15, GALAXY, 1000, to_user=801), received=4041)
    tiktok.push(gift(10, 11, ROSE, 1, 5, group=10))  # Its end never comes.
    tiktok.end()
    wait_until(lambda: show.wall()["state"] == "finished")


def test_after_a_show_the_page_the_xlsx_the_csv_and_the_replayed_log_agree(tmp_path, open_page):
    totals = {"received": 4046, "credited": 3039, "unallocated": 1000, "outside": 7}
    hosts = {"Ayu": 2005, "Budi": 1034}
    with StandIn() as tiktok, Show(tmp_path / "data", RealClock(), tiktok_url=tiktok.url) as show:
        play_two_rounds_with_a_dropped_link(show, tiktok)
        page = open_page("about:blank")
        page.request.get(show.login_link(), max_redirects=0)
        page.goto(f"{show.url}/language/en?back=/reports")
        with page.expect_navigation():
            page.locator("[data-live] a").click()

        expect(page.locator("[data-round] strong")).to_have_text(["Won by Budi", "Won by Ayu"])
        expect(page.locator("#outages li")).to_have_count(1)
        expect(page.locator("#unallocated li")).to_contain_text("Tamu")
        expect(page.locator(".chart g rect.credited").first).to_be_visible()
        assert (totals_on(page.content()), hosts_on(page.content())) == (totals, hosts)
        book = read_xlsx(download(page, "Excel (XLSX)").read_bytes())
        gifts_csv, hosts_csv = (read_csv(fetch(show, page, f"{of} (CSV)")) for of in ("Gifts", "Hosts"))
        (log := tmp_path / "log.jsonl").write_bytes(fetch(show, page, "Log to replay"))

    parts = {"Credited": 3039, "Unallocated": 1000, "Outside rounds": 7}
    assert {row[0]: row[1] for row in book["Summary"].values}.items() >= {"Received": 4046, **parts}.items()
    for gifts in (rows_of(book["Gifts"]), gifts_csv):
        assert diamonds_by(gifts, "Counted as") == parts
        assert diamonds_by([row for row in gifts if row["Counted as"] == "Credited"], "Host") == hosts
    for table in (rows_of(book["Hosts"]), hosts_csv):
        assert +Counter({row["Host"]: int(row["Credited"]) for row in table}) == hosts
        assert {part: sum(int(row[part]) for row in table) for part in parts} == parts
    assert diamonds_by(rows_of(book["Rounds"]), "Host") == {**hosts, "Unallocated": 1000}
    replayed = run_forked("replay", log)
    assert replayed.returncode == 0
    (look,) = map(json.loads, replayed.stdout.splitlines())
    assert (look["received"], look["outside"], look["hosts"], look["rounds"]) == (4046, 7, hosts, 2)


def test_on_a_phone_an_owner_picks_dates_finds_a_gift_and_deletes_old_lives(show, open_page, monkeypatch):
    monkeypatch.setattr(search, "ROWS_A_STRETCH", 10)
    show.put_card(card("Ayu", "Nama" * 20, mode="unlimited"))
    show.begin_live()
    show.send(gift(1, user(10, "Sari" * 20), TIKTOK, 34_999, 999), *(gift(n, 11, ROSE) for n in range(2, 40)))
    show.part(LiveLink).report([LiveEnded()])
    show.sync()
    page = open_page(show.login_link(), PHONE)
    for path in ("/lives/1", "/rounds/1", "/gifts", "/settings", ""):
        page.goto(f"{show.url}/reports{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path

    page.get_by_label("Dari").fill("2027-03-01")
    page.get_by_role("button", name="Tampilkan").click()
    expect(page.locator(".dates .problem")).to_contain_text("Tanggal awal")
    page.get_by_label("Sampai").fill("2027-03-02")
    page.get_by_role("button", name="Tampilkan").click()
    expect(page.locator("#lives")).to_contain_text("Tidak ada live")

    with page.expect_navigation():
        page.get_by_role("link", name="Cari hadiah").click()
    expect(page.locator(".entry")).to_have_count(39)
    page.get_by_role("searchbox").fill("sari")
    expect(page.locator(".entry")).to_have_count(1)

    with page.expect_navigation():
        page.get_by_role("link", name="Ubah").click()
    page.get_by_label("Live yang berakhir sebelum").fill("2027-02-01")
    page.get_by_role("button", name="Tampilkan").click()
    page.get_by_role("button", name="Hapus live tersebut").click()
    expect(page.locator("#confirm")).to_contain_text("termasuk yang otomatis, masih memuat nama")
    page.locator("#confirm .primary").click()
    expect(page.get_by_role("heading", name="Belum ada live")).to_be_visible()
