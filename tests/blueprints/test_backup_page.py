import threading
from io import BytesIO
from zipfile import ZipFile

import msgspec
from playwright.sync_api import expect

from runtime.clock import RealClock, ScriptedClock, system_time
from services.access import Access
from services.show.shows import Shows
from services.siege.accounts import Accounts
from services.siege.realm import RealRealm
from services.world import World
from storage.backup import automatic_backups
from tests.support.forked import ForkedProgram, run_forked
from tests.support.pictures import photo
from tests.support.show import Show, card, wait_until
from tests.support.tiktok_messages import gift
from tests.support.tiktok_stand_in import StandIn


def download(show):
    return show.owner().get("/backup/download").raise_for_status().content


def restore(show, file, name="cadangan.panggung"):
    return show.owner().post("/backup/restore?lang=en", files={"file": (name, file)})


def play_a_live(show):
    show.put_card(card("Ayu", "Budi", name="Kemarin"))
    show.owner().post("/hosts/photo", data={"id": "Ayu"}, files={"file": ("ayu.png", photo())})
    show.begin_live()
    show.press("start")
    show.send(gift(1, diamonds=30))
    show.api.delete("/api/v1/live").raise_for_status()


def standing(show):
    return {key: value for key, value in show.wall().items() if key != "overlay"}


def test_a_backup_moves_everything_to_another_install_which_keeps_its_own_keys(show, tmp_path):
    play_a_live(show)
    with Show(tmp_path / "new") as new:
        new.put_card(card("Zul"))
        overlay = new.wall()["overlay"]

        restore(new, download(show)).raise_for_status()

        for _ in range(2):
            assert (standing(new), new.wall()["overlay"]) == (standing(show), overlay)
            ayu, _budi = new.part(Shows).edited.roster.hosts
            assert new.client().get(f"/pictures/{ayu.avatar}").is_success
            new.restart()


def test_no_secret_is_in_a_backup(show):
    access = show.part(Access)
    access.set_sign_api_key("kunci-sign-rahasia")
    access.set_discord_webhook("/api/webhooks/1/token-discord-rahasia")
    play_a_live(show)
    secrets = [value for value in msgspec.structs.astuple(access.keys) if isinstance(value, str)]

    with ZipFile(BytesIO(download(show))) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))

    assert len(secrets) >= 5
    assert [secret for secret in (*secrets, access.devices[0].id) if secret.encode() in everything] == []


def test_a_backup_made_while_gifts_pour_in_is_one_moment_and_costs_no_gift(show, tmp_path):
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    enough, sent = threading.Event(), []

    def pour():
        while not enough.is_set():
            sent.append(gift(len(sent) + 1))
            show.send(sent[-1])

    pouring = threading.Thread(target=pour)
    pouring.start()
    wait_until(lambda: len(sent) > 5)
    file = download(show)
    enough.set()
    pouring.join()

    assert show.wall()["votes"]["a"] == len(sent)
    with Show(tmp_path / "new") as new:
        restore(new, file).raise_for_status()
        with new.part(World).database.reading() as db:
            assert db.exec_driver_sql("SELECT sum(diamonds) FROM ledger").scalar() == new.wall()["votes"]["a"] >= 5
            assert db.exec_driver_sql("SELECT cause FROM outages").scalars().all() == ["stopped"]


def test_a_restore_is_refused_during_a_live_and_for_a_foreign_file(show):
    file = download(show)
    show.put_card(card())
    assert "“foto.png” is not a Panggung backup" in restore(show, photo(), "foto.png").text
    show.begin_live()
    assert "A live is on" in restore(show, file).text
    assert (show.wall()["order"], automatic_backups(show.data)) == (["a", "b"], [])


def test_after_a_restore_the_link_follows_what_the_restored_data_says(tmp_path):
    with StandIn() as tiktok, Show(tmp_path / "data", tiktok_url=tiktok.url) as show:
        following_nobody = download(show)
        show.api.post("/api/v1/live", json={"handle": "host"})
        following_host = download(show)

        restore(show, following_nobody).raise_for_status()
        wait_until(lambda: show.wall()["connection"] == "off")

        restore(show, following_host).raise_for_status()
        wait_until(lambda: show.wall()["connection"] == "waiting")


def test_time_does_not_go_back_for_data_from_a_clock_that_ran_ahead(tmp_path):
    ahead = system_time() + 3_600_000
    with Show(tmp_path / "fast", ScriptedClock(ahead)) as fast, Show(tmp_path / "true", RealClock()) as true:
        fast.put_card(card())
        restore(true, download(fast)).raise_for_status()
        assert true.clock.now() >= ahead


def test_the_demo_neither_backs_up_nor_restores(show, tmp_path):
    with Show(tmp_path / "demo", demo=True) as demo:
        assert demo.owner().get("/backup/download").status_code == 409
        assert "The demo keeps no data" in restore(demo, download(show)).text


def test_the_commands_back_up_beside_a_running_server_and_restore_only_without_one(tmp_path):
    data, file = tmp_path / "data", tmp_path / "cadangan saya.panggung"
    with ForkedProgram(data) as program:
        program.put_card(card("Ayu"))
        assert run_forked("backup", file, "--data", data).returncode == 0
        program.put_card(card("Ayu", "Budi"))
        refused = run_forked("restore", file, "--data", data)
        assert (refused.returncode, "already running" in refused.stderr) == (1, True)

    for arguments, says in (
        (("restore", data / "keys.json"), "keys.json” is not a Panggung backup"),
        (("backup", data / "panggung.db"), "one of Panggung's own files"),
        (("backup", tmp_path / "no" / "folder"), "Nothing was changed"),
    ):
        failed = run_forked(*arguments, "--data", data)
        assert (failed.returncode, says in failed.stderr, "Traceback" in failed.stderr) == (1, True, False)

    for target in (data, tmp_path / "empty"):
        assert run_forked("restore", file, "--data", target).returncode == 0
        with Show(target) as show:
            assert show.wall()["order"] == ["a"]


def test_open_pages_show_the_restored_data_and_the_restore_can_be_undone(show, open_page, tmp_path):
    play_a_live(show)
    page, beranda, overlay = (
        open_page(url) for url in (show.login_link(), show.login_link(), show.url + show.wall()["overlay"])
    )
    page.get_by_role("link", name="Pengaturan").first.click()
    with page.expect_navigation():
        page.get_by_role("link", name="Cadangkan atau pulihkan").click()
    with page.expect_download() as downloading:
        page.get_by_role("link", name="Unduh cadangan").click()
    downloading.value.save_as(file := tmp_path / downloading.value.suggested_filename)
    show.put_card(card("Zul", name="Hari Ini"))
    expect(beranda.locator("#controls")).to_contain_text("Hari Ini")

    page.get_by_label("File cadangan").set_input_files(file)
    page.get_by_role("button", name="Pulihkan").click()
    with beranda.expect_event("load"):
        page.get_by_role("button", name="Ya, lanjutkan").click()

    expect(page.get_by_text("sudah dipulihkan")).to_be_visible()
    expect(beranda.locator("#controls")).to_contain_text("Kemarin")
    expect(overlay.locator('[data-slot="a"]')).to_have_attribute("data-votes", "30")

    page.wait_for_load_state()
    expect(page.locator("p", has_text="masih memuat nama penonton")).to_be_visible()
    page.locator(".automatic").get_by_role("button", name="Pulihkan").click()
    page.get_by_role("button", name="Ya, lanjutkan").click()
    expect(beranda.locator("#controls")).to_contain_text("Hari Ini")


def test_an_automatic_backup_is_deleted_by_its_name_and_no_other_file_is(show):
    restore(show, download(show)).raise_for_status()
    owner, [kept] = show.owner(), automatic_backups(show.data)
    (other := kept.path.with_name("notes.txt")).touch()

    assert owner.delete(f"/backup/automatic/{other.name}").headers["X-Refused"] == "no_such_backup"
    owner.delete(f"/backup/automatic/{kept.path.name}").raise_for_status()

    assert list(other.parent.iterdir()) == [other]


def test_perang_is_restored_too_with_its_passwords_and_with_nobody_left_present(show):
    accounts, realm = show.part(Accounts), show.part(RealRealm)
    ayu = accounts.register("Ayu", "kata sandi ayu")
    with realm.attending(ayu.key):
        show.sync()
        file = download(show)
    accounts.register("Budi", "kata sandi budi")
    show.advance(3600)

    restore(show, file).raise_for_status()

    assert (list(realm.snapshot.state.players), list(realm.snapshot.state.present)) == ([ayu.key], [])
    assert accounts.log_in("Ayu", "kata sandi ayu") == ayu


def test_a_backups_time_is_told_in_the_zone_chosen_for_reports(show):
    owner, eight_o_clock_utc = show.owner(), 1_800_000_000_000
    for zone, shown in (("Asia/Jayapura", "15 Jan 2027, 17:00"), ("Asia/Jakarta", "15 Jan 2027, 15:00")):
        owner.post("/reports/zone", data={"zone": zone}).raise_for_status()
        assert shown in owner.get("/backup", params={"restored": eight_o_clock_utc, "lang": "en"}).text


def test_a_restore_ends_a_rehearsal_of_the_replaced_card(show):
    with_no_card = download(show)
    show.put_card(card())
    show.owner().post("/rehearsal").raise_for_status()
    restore(show, with_no_card).raise_for_status()
    assert (show.part(Shows).mark, show.wall()["order"]) == (None, [])
