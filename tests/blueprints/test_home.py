"""Beranda, the remote and the OBS page, in a browser."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from services.live.events import LinkStatus
from services.live.link import LiveLink
from services.world import DATABASE_NAME
from tests.support.chromium import DESKTOP, OVERLAY, PHONE
from tests.support.overlay import pk_of
from tests.support.show import Show, card
from tests.support.tiktok_messages import gift, user
from tests.support.tiktok_stand_in import StandIn


@pytest.fixture
def home(show, open_page):
    show.put_card(card(duration=90))
    return open_page(show.login_link())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_votes(page, slot, votes):
    expect(page.locator(f'[data-slot="{slot}"]')).to_have_attribute("data-votes", str(votes))


def test_a_host_connects_runs_a_round_and_sees_where_each_gift_went(tmp_path, open_page):
    with StandIn() as tiktok, Show(tmp_path / "data", tiktok_url=tiktok.url) as show:
        show.put_card(card())
        page, overlay = open_page(show.login_link()), open_page(show.url + show.wall()["overlay"], OVERLAY)
        page.get_by_label("Nama pengguna TikTok").fill("two words")
        press(page, "Hubungkan")
        expect(page.locator("#connect .problem")).to_contain_text("bukan nama pengguna")
        expect(page.get_by_label("Nama pengguna TikTok")).to_have_value("two words")
        page.get_by_label("Nama pengguna TikTok").fill(" @Host ")
        tiktok.go_live()
        press(page, "Hubungkan")
        expect(page.locator("#link-state")).to_contain_text("Terhubung")
        tiktok.wait_for_client()
        tiktok.push(gift(id=1, viewer=user(5, "<b>Rina</b>")))
        expect(page.locator("#feed li")).to_contain_text("<b>Rina</b>")

        press(page, "Mulai")
        expect(page.locator("#round-clock")).to_contain_text("Berjalan")
        tiktok.push(
            gift(id=2, count=3),
            gift(id=3, gift=42, diamonds=10),
            gift(id=4, gift=42, diamonds=10, to_user=802),
            gift(id=5, gift=42, diamonds=10, viewer=12),
        )

        expect(page.locator("#feed li")).to_contain_text(
            ["Tidak dialokasikan", "Budi · ketuk avatar", "Ayu · pilihan sebelumnya", "Ayu · stiker", "Di luar ronde"]
        )
        expect_votes(page, "a", 13)
        expect_votes(overlay, "a", 13)
        press(page, "Putuskan")
        press(page, "Ya, lanjutkan")
        expect(page.locator("#round-clock")).to_contain_text("Selesai")


def test_reset_asks_first(show, home):
    show.begin_live()
    press(home, "Mulai")
    expect(home.locator("#round-clock")).to_contain_text("Berjalan")
    show.send(gift(count=7))
    press(home, "Jeda")
    expect(home.get_by_role("button", name="Lanjutkan", exact=True)).to_be_visible()
    press(home, "Reset Suara")
    press(home, "Batal")
    assert show.wall()["votes"]["a"] == 7
    press(home, "Reset Suara")
    press(home, "Ya, lanjutkan")
    expect_votes(home, "a", 0)
    expect(home.locator("#round-clock")).to_contain_text("01:30")


def test_a_lost_server_is_shown_and_the_page_recovers_by_itself(show, home):
    press(home, "Mulai")
    expect(home.locator("#round-clock")).to_contain_text("Berjalan")
    show.stop()
    expect(home.locator("#server-lost")).to_be_visible()
    expect(home).to_have_title(re.compile("^⚠ Panggung tidak"))
    show.start()
    show.begin_live()
    show.send(gift(count=2))
    expect_votes(home, "a", 2)
    expect(home.locator("#server-lost")).to_be_hidden()
    expect(home).not_to_have_title(re.compile("Panggung tidak"))


def test_a_lost_link_and_a_failing_disk_each_raise_an_alarm_until_they_mend(show, home):
    link, alarm = show.part(LiveLink), home.locator("[data-alarm]")
    show.begin_live()
    show.press("start")
    link.report([LinkStatus("reconnecting", "dropped")])
    expect(alarm).to_contain_text("Terputus dari TikTok")
    expect(home).to_have_title("⚠ Terputus dari TikTok!")
    link.report([LinkStatus("connected")])
    expect(alarm).to_have_count(0)

    with closing(sqlite3.connect(show.data / DATABASE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert show.api.post("/api/v1/wall/pause").json()["refused"] == "storage_failed"
        expect(alarm).to_contain_text("dikunci")
    expect(alarm).to_have_count(0)


def test_a_gift_with_no_known_price_raises_a_warning(show, home):
    show.begin_live()
    show.send(gift(gift=4242, details=False))
    expect(home.locator("#alerts")).to_contain_text("4242")


def test_each_readiness_line_follows_the_real_state(show, home, open_page):
    def expect_unmet(*names):
        expect(home.locator("#readiness li.warn")).to_have_count(len(names))
        for name in names:
            expect(home.locator(f'#readiness li.warn[data-check="{name}"]')).to_be_visible()

    expect_unmet("link", "overlay")
    overlay = open_page(show.url + show.wall()["overlay"], OVERLAY)
    show.part(LiveLink).report([LinkStatus("connected")])
    expect_unmet()
    overlay.close()
    show.put_card({"name": "Malam", "slots": [{"id": "a", "host": "Ayu"}]})
    expect_unmet("stickers", "accounts", "overlay")
    for link in home.locator("#readiness a[href^='/']").all():
        assert home.request.get(show.url + link.get_attribute("href")).ok


def test_a_rehearsal_is_marked_and_reaches_the_real_overlay(show, home, open_page):
    overlay = open_page(show.url + show.wall()["overlay"], OVERLAY)
    press(home, "Mulai latihan")
    expect(home.locator("#alerts")).to_contain_text("Latihan")
    home.locator("#rehearsal-form [name=gift]").select_option("5659")
    home.locator("#rehearsal-form [name=host]").select_option("Budi")
    press(home, "Kirim hadiah")
    expect_votes(overlay, "b", 99)
    press(home, "Akhiri latihan")
    expect_votes(overlay, "b", 0)


def test_a_paired_phone_runs_the_round_and_a_double_tap_acts_once(tmp_path, open_page):
    with Show(tmp_path / "data", public_url="https://show.example") as show:
        show.put_card(card(name="Final", mode="unlimited"))
        show.put_card(card(mode="unlimited"))
        show.begin_live()
        page = open_page(show.login_link())
        page.get_by_role("link", name="Pasangkan HP").click()
        press(page, "Pasangkan HP")
        link = page.get_by_label("Tautan pemasangan").get_attribute("href")
        phone = open_page(link.replace("https://show.example", show.url), PHONE)

        phone.get_by_role("button", name="Akhiri").dblclick(delay=80)
        phone.locator('[data-card="Final"] button').click()
        press(phone, "Ya, lanjutkan")

        expect(phone.locator("#controls")).to_contain_text("Final")
        assert show.wall()["rounds"] == 2
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_remote_warns_of_gifts_to_someone_unlinked(show, open_page):
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    phone = open_page(f"{show.login_link()}?remote", PHONE)

    show.send(gift(gift=42, member=777, member_name="Tamu"))

    expect(phone.locator(".remote #unlinked")).to_contain_text("Tamu")


def test_the_leaders_name_fits_beside_seven_digits_and_a_phone_shows_every_page(show, open_page):
    show.put_card(card("Bima Prasetya", "Ayu", mode="unlimited"))
    show.begin_live()
    show.send(gift(diamonds=1000, count=1234))
    page = open_page(show.login_link())

    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        assert page.locator(".leader strong").evaluate("name => name.scrollWidth <= name.clientWidth")
        for link in page.locator("nav a").all():
            expect(link).to_be_in_viewport(ratio=0.99)


def test_a_pks_hosts_stand_under_their_own_side(show, open_page):
    show.put_card(pk_of("rll"))
    page = open_page(show.login_link())

    edges = [slot.bounding_box()["x"] for slot in page.locator("[data-slot]").all()]

    left, right = (side.bounding_box()["x"] for side in page.locator("[data-side]").all())
    assert edges == [right, left, left]


def test_the_launcher_waits_for_a_server_that_starts_after_obs(show, open_page, tmp_path):
    show.put_card(card())
    launcher = tmp_path / "launcher.html"
    launcher.write_bytes(show.owner().get("/obs/launcher").content)
    show.stop()
    obs = open_page(launcher.as_uri(), OVERLAY)
    obs.wait_for_event("requestfailed")
    show.start()
    expect_votes(obs, "a", 0)


def test_the_switch_turns_live_updates_to_english_too(show, home):
    with home.expect_navigation():
        home.get_by_label("English").click()
    press(home, "Start")
    expect(home.locator("#round-clock")).to_contain_text("Running")
