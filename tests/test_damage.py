"""Damage to the data is never silent, and nothing that survived it is destroyed."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from connectors.tiktok.messages import decode
from services.data.backups import Backups
from services.data.held_events import SPOOL_NAME, HeldEvents
from services.live.link import LiveLink
from services.pay.payrolls import worked_out
from services.pay.periods import latest_month
from services.show.shows import Shows
from services.world import DATABASE_NAME, World
from storage import backup, damage
from storage.backup import automatic_backups, backups_in
from tests.support.damage import halve, zero_a_page
from tests.support.pictures import photo
from tests.support.show import PATIENCE, Show, card, wait_until
from tests.support.tiktok_messages import gift

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody delete an open file.")
DAMAGED = "data is damaged or missing"


def go_on_air(show, gifts=1):
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    show.send(*(gift(n + 1, diamonds=100) for n in range(gifts)))


def end_live(show):
    show.api.delete("/api/v1/live").raise_for_status()
    show.advance(60)
    show.part(Backups).after_live.make_if_due()


def hold(show, *messages):
    show.part(LiveLink).report([decode(*message) for message in messages])
    wait_until(lambda: show.part(World).loop.trouble)


def says(owner, words, path="/"):
    return words in owner.get(path, params={"lang": "en"}).text


def rows(show, query):
    with show.part(World).database.reading() as db:
        return db.exec_driver_sql(query).all()


def kept(show, kind):
    (folder,) = (show.data / "backups").glob(f"{kind}-*")
    return folder


@posix_only
def test_a_data_folder_that_vanishes_is_written_again_with_its_keys(show, tmp_path):
    go_on_air(show)
    owner, overlay = show.owner(), show.wall()["overlay"]
    shutil.rmtree(show.data.rename(tmp_path / "bin"))
    wait_until(lambda: says(owner, "data was deleted or moved"))
    show.send(gift(2, diamonds=5000))
    owner.delete("/backup/alarm").raise_for_status()
    assert not says(owner, "data was deleted or moved")
    show.restart()
    assert (show.wall()["votes"]["a"], show.wall()["overlay"], owner.get("/").status_code) == (5100, overlay, 200)


@posix_only
@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
def test_a_database_that_a_sync_client_replaces_is_saved_again_and_the_other_file_kept(show, tmp_path, put):
    go_on_air(show)
    show.stop()
    older = (show.data / DATABASE_NAME).read_bytes()
    show.start()
    owner = show.owner()
    show.send(*(gift(n, diamonds=10) for n in range(2, 502)))
    assert show.part(World).loop.call(lambda batch: batch.after_commit(show.part(World).database.empty_log)) is None
    show.send(gift(999, diamonds=7))
    (tmp_path / "theirs").write_bytes(older)
    put(tmp_path / "theirs", show.data / DATABASE_NAME)
    wait_until(lambda: says(owner, "Another program replaced"))
    show.restart()
    assert (show.wall()["votes"]["a"], rows(show, "SELECT sum(diamonds) FROM ledger")) == (5107, [(5107,)])
    assert (kept(show, "replaced") / DATABASE_NAME).read_bytes() == older


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b""), os.unlink], ids=["emptied", "deleted"])
def test_an_empty_database_is_no_new_install_and_its_log_and_the_photos_survive(show, harm):
    go_on_air(show)
    owner = show.owner()
    owner.post("/hosts/photo", data={"id": "Ayu"}, files={"file": ("ayu.png", photo())}).raise_for_status()
    end_live(show)
    show.stop()
    harm(show.data / DATABASE_NAME)
    (show.data / f"{DATABASE_NAME}-wal").write_bytes(b"the last live")
    for _ in range(2):
        show.restart()
        wait_until(lambda: says(owner, DAMAGED))
        assert show.api.put("/api/v1/wall/card", json=card()).json()["refused"] == "storage_failed"
        assert owner.get("/backup/download").status_code == 409
        assert len(list(show.data.glob("pictures/*"))) == 1

    owner.post(f"/backup/automatic/{automatic_backups(show.data)[0].path.name}").raise_for_status()

    assert (rows(show, "SELECT diamonds FROM ledger"), says(owner, DAMAGED)) == ([(100,)], False)
    assert (kept(show, "damaged") / f"{DATABASE_NAME}-wal").read_bytes() == b"the last live"


def test_a_repair_takes_what_a_zeroed_page_held_from_the_last_backup_and_keeps_the_live_since(show):
    go_on_air(show, gifts=300)
    end_live(show)
    show.begin_live("2")
    show.send(gift(1001, diamonds=7))
    real = show.part(Shows).real
    real.loop.call(lambda batch: real.corrections.assign_in_latest_live(batch, 1, ["Budi", "Ayu"], "Berdua"))
    tables = [name for (name,) in rows(show, "SELECT name FROM sqlite_master WHERE name GLOB 'report_*'")]
    whole = {name: rows(show, f"SELECT * FROM {name}") for name in ("ledger", *tables)}
    owner = show.owner()
    show.stop()
    zero_a_page(show.data / DATABASE_NAME, "ledger")
    damaged = (show.data / DATABASE_NAME).read_bytes()
    show.start()
    wait_until(lambda: says(owner, DAMAGED))

    assert owner.post("/backup/repair").headers["HX-Redirect"].endswith("in_part")

    assert {name: rows(show, f"SELECT * FROM {name}") for name in whole} == whole
    assert (show.wall()["votes"]["a"], (kept(show, "damaged") / DATABASE_NAME).read_bytes()) == (7, damaged)
    assert owner.get("/backup/download").is_success
    assert owner.post("/backup/empty").headers["X-Refused"] == "not_damaged"


def test_a_big_gift_counts_after_a_repair_that_lost_the_rows_of_earlier_ones(show):
    go_on_air(show, gifts=2)
    owner = show.owner()
    show.stop()
    zero_a_page(show.data / DATABASE_NAME, "ledger")
    show.start()
    owner.post("/backup/repair").raise_for_status()
    show.send(gift(3, diamonds=500))
    assert (show.wall()["votes"]["a"], rows(show, "SELECT diamonds FROM big_gifts")) == (700, [(500,)])


@pytest.mark.parametrize("table", ["hosts", "lives"])
def test_a_repair_with_no_backup_makes_anew_the_hosts_and_lives_that_gifts_belong_to(show, table):
    go_on_air(show)
    owner = show.owner()
    show.stop()
    zero_a_page(show.data / DATABASE_NAME, table)
    show.start()
    owner.post("/backup/repair").raise_for_status()
    show.send(gift(2, diamonds=5))
    with show.part(World).database.reading() as db:
        payroll = worked_out(db, latest_month(db, show.clock.now()))
    assert show.wall()["votes"]["a"] == 105
    assert {slip.name: slip.diamonds for slip in payroll.payslips if slip.diamonds} == {"Ayu": 105}


def test_a_repair_brings_back_no_earlier_lives_gifts_to_thank(show):
    go_on_air(show)
    end_live(show)
    show.begin_live("2")
    owner = show.owner()
    show.stop()
    zero_a_page(show.data / DATABASE_NAME, "big_gifts")
    show.start()
    owner.post("/backup/repair").raise_for_status()
    assert rows(show, "SELECT name FROM big_gifts") == []


def test_a_large_file_is_checked_in_the_background_and_a_halved_one_gives_up_what_is_left(show, monkeypatch):
    monkeypatch.setattr(damage, "CHECKED_AT_ONCE_BYTES", 0)
    go_on_air(show, gifts=2000)
    owner = show.owner()
    for harm in (halve, lambda path: zero_a_page(path, "ledger")):
        show.stop()
        harm(show.data / DATABASE_NAME)
        show.start()
        wait_until(lambda: says(owner, DAMAGED))
        owner.post("/backup/repair").raise_for_status()
        assert (show.wall()["votes"]["a"], rows(show, "PRAGMA integrity_check")) == (200_000, [("ok",)])


def test_a_file_beyond_repair_is_left_as_it_is_until_the_owner_starts_empty(show):
    owner = show.owner()
    show.stop()
    (show.data / DATABASE_NAME).write_bytes(bytes(8192))
    show.start()
    assert owner.post("/backup/repair").headers["X-Refused"] == "beyond_repair"
    owner.post("/backup/empty").raise_for_status()
    go_on_air(show)
    assert (show.wall()["votes"]["a"], (kept(show, "damaged") / DATABASE_NAME).read_bytes()) == (100, bytes(8192))


@pytest.mark.parametrize("restart", [False, True])
def test_damage_on_air_is_no_dead_end_and_the_held_gifts_count_in_the_restored_data(show, restart):
    go_on_air(show)
    end_live(show)
    show.begin_live("2")
    owner, database = show.owner(), show.part(World).database
    show.part(World).loop.call(lambda batch: batch.after_commit(database.empty_log))
    halve(show.data / DATABASE_NAME)
    database.check()
    hold(show, gift(2, diamonds=30))
    if restart:
        show.restart()

    owner.post(f"/backup/automatic/{automatic_backups(show.data)[0].path.name}").raise_for_status()

    assert (show.wall()["votes"]["a"], show.part(Shows).real.lives.view.room) == (30, "2")
    show.api.delete("/api/v1/live").raise_for_status()


def test_held_gifts_are_taken_up_once_from_whichever_file_survives_and_count_in_their_own_round(show):
    show.put_card(card(duration=60))
    show.begin_live()
    show.press("start")
    with closing(sqlite3.connect(show.data / DATABASE_NAME, timeout=PATIENCE)) as other:
        other.execute("BEGIN IMMEDIATE")
        hold(show, gift(0, diamonds=30))  # With no id, only the spool can tell that it has been counted.
        assert show.part(HeldEvents).spool()
        show.stop()
    spooled = (show.data / SPOOL_NAME).read_bytes()
    (show.data / SPOOL_NAME).write_bytes(spooled[:20])
    show.clock.move_to(show.clock.now() + 3_600_000)
    for _ in range(2):
        show.start()
        show.sync()
        assert (show.wall()["state"], show.wall()["votes"]["a"], show.wall()["outside"]) == ("finished", 30, 0)
        show.stop()
        assert not (show.data / SPOOL_NAME).read_bytes().strip(b"\0")
        (show.data / SPOOL_NAME).write_bytes(spooled)


def test_a_live_is_not_reported_as_ending_before_its_held_gifts(show):
    go_on_air(show)
    with closing(sqlite3.connect(show.data / DATABASE_NAME, timeout=PATIENCE)) as other:
        other.execute("BEGIN IMMEDIATE")
        show.clock.move_to(heard := show.clock.now() + 1_800_000)
        hold(show, gift(2, diamonds=30))
        show.stop()
    show.clock.move_to(heard + 3_600_000)
    show.start()
    show.api.delete("/api/v1/live").raise_for_status()
    assert rows(show, "SELECT last_on_at FROM lives") == rows(show, "SELECT began_at FROM outages") == [(heard,)]


def test_each_live_is_backed_up_to_both_folders_and_only_the_recent_ones_stay(show, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "AFTER_LIVE_KEPT", 2)
    owner, second = show.owner(), tmp_path / "USB saya"
    for typed, refusal in (("cadangan", "no_such_folder"), (show.data / "backups", "inside_data_folder")):
        assert owner.post("/backup/second-folder", data={"folder": str(typed)}).headers["X-Refused"] == refusal
    owner.post("/backup/second-folder", data={"folder": f' "{second}" '}).raise_for_status()
    (second / "mine.panggung").touch()
    for room in "123":
        show.begin_live(room)
        end_live(show)
    names = [[one.path.name for one in backups_in(folder)] for folder in (show.data / "backups", second)]
    assert (len(names[0]), names[1], (second / "mine.panggung").exists()) == (2, names[0], True)

    second.rename(unplugged := tmp_path / "unplugged")
    show.begin_live("4")
    end_live(show)
    assert says(owner, "could not be copied to the second folder")
    unplugged.rename(second)
    end_live(show)
    assert not says(owner, "could not be copied to the second folder")
    with Show(tmp_path / "new") as new, backups_in(second)[0].path.open("rb") as file:
        new.part(Backups).restore(file)
        assert rows(new, "SELECT count(*) FROM lives") == [(4,)]


def test_a_live_that_ended_just_before_closing_is_backed_up_at_the_next_start_once(show):
    go_on_air(show)
    show.api.delete("/api/v1/live")
    for _ in range(2):
        show.restart()
        show.advance(60)
        show.part(Backups).after_live.make_if_due()
        assert [one.occasion for one in automatic_backups(show.data)] == ["live"]


def test_the_owner_repairs_the_data_from_berandas_alarm(show, open_page):
    go_on_air(show, gifts=200)
    show.stop()
    zero_a_page(show.data / DATABASE_NAME, "ix_ledger_live")
    show.start()
    page = open_page(show.login_link())
    page.get_by_role("link", name="Pilih cara melanjutkan").click()
    page.get_by_role("button", name="Perbaiki data").dblclick()
    expect(page.get_by_role("status").filter(has_text="Tidak ada yang hilang")).to_be_visible()
    page.locator(".banner").get_by_role("link", name="Beranda").click()
    expect(page.locator('[data-slot="a"]')).to_have_attribute("data-votes", "20000")
