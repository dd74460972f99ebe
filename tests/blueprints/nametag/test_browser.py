"""Rip the Name Tag on phones."""

import random

from playwright.sync_api import expect

from games.nametag import play
from services.access import Access
from services.nametag.rooms import Rooms
from tests.support.chromium import OVERLAY, PHONE
from tests.support.nametag import Guest, gather


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(open_page, url, name, button):
    page = open_page(url, PHONE, reduced_motion="reduce")
    page.get_by_label("Nama Anda").fill(name)
    press(page, button)
    page.wait_for_url("**/r/*")
    expect(page.locator("#log")).to_contain_text(f"{name} bergabung.")
    return page


def choose(page, action, target):
    page.get_by_role("radio", name=action).check()
    page.get_by_role("radio", name=target).check()
    expect(page.locator("#chosen")).to_contain_text(f"Pilihan Anda: {action} {target}")


def say(page, text):
    page.get_by_label("Pesan", exact=True).fill(text)
    page.keyboard.press("Enter")


def test_four_browsers_play_a_whole_game_through_a_reload_and_a_restart(show, open_page):
    menu = f"{show.url}/nametag"
    pages = {"Ayu": enter(open_page, menu, "Ayu", "Buat Room")}
    expect(pages["Ayu"].locator("#start")).to_have_text("Start · Kurang 3 pemain")
    pages |= {name: enter(open_page, menu, name, "Ikut") for name in ("Budi", "Citra")}
    pages["Dedi"] = enter(open_page, pages["Ayu"].url, "Dedi", "Ikut Room")
    press(pages["Ayu"], "Start")
    for page in pages.values():
        expect(page.locator("#reveal")).to_contain_text("Keahlian mencabut nametag.")
    show.advance(6)
    for page in pages.values():
        expect(page.locator(".hint")).to_be_in_viewport()
    red = [name for name, page in pages.items() if "Anda adalah tim merah." in page.locator("#tag").inner_text()]
    (holder, attacker), (first, second) = map(pages.get, red), [name for name in pages if name not in red]

    holder.get_by_role("radio", name=first).check()
    press(holder, "Tim merah")
    expect(attacker.locator("#log")).to_contain_text(f"Tim merah, aku tahan {first}.")
    choose(attacker, "Attack", first)
    attacker.reload()
    expect(attacker.locator("#chosen")).to_contain_text(f"Attack {first}")
    expect(attacker.get_by_role("radio", name=first)).to_be_checked()
    show.advance(30)
    expect(holder.locator(".line")).to_have_text([f"{red[0]} menyergap {first}."])
    expect(holder.get_by_role("button", name="Chat ditutup")).to_be_disabled()
    show.advance(4)
    expect(holder.locator("#roster .out")).to_contain_text("Out (tim biru)")
    expect(holder.get_by_role("radio", name=first)).to_have_count(0)
    expect(holder.locator("#box :checked")).to_have_count(0)

    show.restart()
    say(pages[first], "Aku out duluan")
    for page in pages.values():
        expect(page.get_by_text("Aku out duluan")).to_have_count(1)
    choose(holder, "Hold", second)
    choose(attacker, "Attack", second)
    show.advance(33)
    for page in pages.values():
        expect(page.locator("#ending h2")).to_have_text("Tim merah menang!")
        expect(page.locator("#ending .pips")).to_have_count(12)
        expect(page.locator('.line[data-kind="out"]')).to_have_count(2)

    press(pages["Ayu"], "Main lagi")
    expect(pages["Dedi"].locator("#reveal")).to_be_visible()


def test_a_full_game_fits_a_phone_and_no_update_disturbs_typing_reading_or_choosing(show, open_page):
    ayu, budi = gather(show, "Ayu", "Budi")
    page = enter(open_page, show.url + ayu.room, "Citra", "Ikut Room")
    for _ in range(9):
        ayu.do("bots")
    for number in range(20):
        ayu.do("say", text=f"baris {number}")
        show.advance(2)
    ayu.do("start")
    show.advance(6)
    for piece in (".hint", ".countdown", "#box", "#chosen", "#composer"):
        expect(page.locator(piece)).to_be_in_viewport(ratio=1)

    page.get_by_role("radio", name="Help").check()
    page.get_by_label("Pesan", exact=True).fill("setengah jal")
    page.locator("#scroller").evaluate("scroller => scroller.scrollTop = 60")
    Guest(show, "Tamu", ayu.room)
    budi.do("say", text="kabar baru")
    expect(page.locator("#log")).to_contain_text("kabar baru")
    expect(page.get_by_role("radio", name="Help")).to_be_checked()
    show.advance(30)
    expect(page.locator(".line")).to_have_count(1)

    expect(page.get_by_label("Pesan", exact=True)).to_have_value("setengah jal")
    expect(page.get_by_label("Pesan", exact=True)).to_be_focused()
    assert page.locator("#scroller").evaluate("scroller => scroller.scrollTop") == 60
    page.get_by_role("button", name="Pesan baru").click()
    expect(page.locator(".line")).to_be_in_viewport()


def test_a_refused_line_is_kept_and_a_kicked_player_is_told(show, open_page):
    ayu = Guest(show, "Ayu")
    page = enter(open_page, show.url + ayu.room, "Budi", "Ikut Room")
    for number in range(play.CHAT_BURST):
        say(page, f"baris {number}")
        expect(page.locator(".said.mine")).to_have_count(number + 1)

    say(page, "satu lagi")
    expect(page.locator("#composer .problem")).to_contain_text("terlalu cepat")
    expect(page.get_by_label("Pesan", exact=True)).to_have_value("satu lagi")
    ayu.do("kick", name="Budi")
    expect(page.get_by_text("Anda dikeluarkan dari room ini.")).to_be_visible()


def test_a_host_streams_a_game_against_bots_without_showing_a_secret(show, open_page):
    show.part(Rooms).chance = random.Random(1)
    page = enter(open_page, f"{show.url}/nametag", "Ayu", "Main dengan bot")
    press(page, "Sembunyikan tim dan stat saya")
    page.reload()
    expect(page.locator("#reveal .secret")).to_be_hidden()
    show.advance(6)
    expect(page.locator("#tag .veil")).to_be_visible()
    expect(page.locator("#tag .secret")).to_be_hidden()
    fills = page.locator(".calls button").evaluate_all("all => all.map(one => getComputedStyle(one).background)")
    assert fills[0] == fills[1]
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.locator("#tag .veil").click()
    expect(page.locator("#tag .secret")).to_be_visible()
    page.clock.run_for(3_000)
    expect(page.locator("#tag .secret")).to_be_hidden()

    overlay = open_page(f"{show.url}/nametag/overlay/{show.part(Access).keys.overlay_key}", OVERLAY)
    beranda = open_page(show.login_link())
    beranda.locator("#nametag-rooms").get_by_role("button", name="Tayangkan").click()
    expect(overlay.locator("#players .bot-mark")).to_have_count(3)
    show.advance(30)
    expect(overlay.locator("#lines li")).to_have_count(1)
    press(beranda, "Hentikan tayangan")
    expect(overlay.locator("main")).to_have_text("")
    beranda.locator("#nametag-rooms").get_by_role("button", name="Tayangkan").click()
    expect(overlay.locator("#lines li")).to_have_count(1)
    show.part(Access).renew_overlay_key()
    expect(overlay.locator("main")).to_have_text("")


def test_a_crowded_room_on_a_small_phone_from_a_ban_to_the_next_game(show, open_page):
    page = enter(open_page, f"{show.url}/nametag", "Ayu", "Buat Room")
    page.set_viewport_size({"width": 360, "height": 640})
    room = page.url.removeprefix(show.url)
    troll, rizky = Guest(show, "Troll", room), Guest(show, "Muhammad Rizky", room)
    press(page, "Keluarkan Troll")
    troll.do("leave")
    expect(page.locator("#roster")).not_to_contain_text("Troll")
    page.locator('#confirm [value="yes"]').click()
    expect(page.locator("#toast")).to_be_visible()
    assert page.locator("#toast").bounding_box()["y"] < 100
    press(page, "Keluarkan Muhammad Rizky")
    page.locator('#confirm [value="yes"]').click()
    press(page, "Izinkan masuk")
    expect(page.locator(".banned")).to_have_count(0)
    rizky.do("join", name="Muhammad Rizky")

    friend = open_page(f"{show.url}/nametag", PHONE)
    friend.get_by_label("Nama Anda").fill("Muhammad Ridwan")
    friend.keyboard.press("Enter")
    expect(friend.get_by_role("button", name="Ikut", exact=True)).to_be_focused()
    friend.keyboard.press("Enter")
    friend.wait_for_url(page.url)
    for number in range(9):
        Guest(show, f"Pemain ke-{number + 2}", room)
    expect(page.locator(".who bdi")).to_have_count(12)
    assert page.locator(".who bdi").evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")
    press(friend, "Cara main")
    press(page, "Start")
    expect(friend.locator("#reveal")).to_be_visible()
    expect(friend.locator("#how-to")).to_be_hidden()
    show.advance(6)
    expect(page.locator("#box .more-after")).to_be_visible()
    assert page.locator("#scroller").bounding_box()["height"] >= 180

    unanswered = []
    page.route("**/choice", lambda route: unanswered.append(route), times=1)
    page.get_by_role("radio", name="Help").check()
    page.get_by_role("radio", name="Muhammad Rizky").check()
    choose(page, "Attack", "Muhammad Rizky")
    expect(page.locator("#toast")).to_contain_text("Tidak ada jawaban")
    expect(page.get_by_role("radio", name="Attack")).to_be_checked()

    rizky.do("leave")
    assert "Tempat Anda masih ada" in rizky.page().text
    assert "Room penuh" not in rizky.page().text
    show.part(Rooms).put_on_air(rizky.code)
    for _ in range(5):
        show.advance(35)
    overlay = open_page(f"{show.url}/nametag/overlay/{show.part(Access).keys.overlay_key}", OVERLAY)
    expect(overlay.locator(".headline")).to_have_text("Draw!")
    expect(overlay.locator("#players li")).to_have_count(11)

    owner = open_page(show.login_link())
    owner.goto(f"{show.url}/nametag/manage")
    owner.get_by_role("listitem").filter(has_text="Ayu").get_by_role("button").first.dblclick(delay=80)
    press(owner, "Keluarkan Muhammad Ridwan")
    owner.locator('#confirm [value="yes"]').click()
    expect(friend.get_by_text("Anda dikeluarkan dari room ini.")).to_be_visible()
    expect(page.locator("#send")).to_be_disabled()
