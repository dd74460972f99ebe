import re

from playwright.sync_api import expect

from services.live.link import LiveLink
from services.show.shows import Shows
from tests.support.chromium import OVERLAY, PHONE
from tests.support.editor import drag, middle, open_editor, order_in, row, saved, stored
from tests.support.overlay import NAMES, STICKERS, card_of, overlay_url, play, votes_for
from tests.support.show import Show, card
from tests.support.tiktok_stand_in import GIFT_LIST, StandIn, listed_gift
from tests.support.waiting import wait_until


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def follow(page, role, name):
    """Returns once the next page and its scripts have loaded."""
    with page.expect_navigation():
        page.get_by_role(role, name=re.compile(rf"^\s*{name}\b")).click()


def test_24_slots_are_set_up_from_nothing_and_a_drag_in_mid_round_keeps_the_votes(show, open_page):
    page = open_page(show.login_link())
    follow(page, "link", "Daftar Host")
    button(page, "Impor host").click()
    page.fill("#pasted", "\n".join(NAMES[:-1]))
    button(page, "Lihat pratinjau").click()
    button(page, "Impor 23 host").click()
    expect(page.locator("#hosts .host")).to_have_count(23)
    follow(page, "link", "Game Skor")
    follow(page, "button", "Dinding Hadiah")
    button(page, "Impor dari daftar pemain (23 orang)").click()
    button(page, "Tambah Slot").click()
    row(page, 23).locator(".host input").fill(NAMES[-1])
    page.get_by_role("option", name="sebagai host baru").click()
    for number, sticker in enumerate(STICKERS):  # By keyboard, which spares the scrolling of 48 clicks.
        row(page, number).locator(".chip").press("Enter")
        page.press(f'[data-gift="{sticker}"]', "Enter")
    expect(button(page, "Tambah Slot")).to_be_disabled()
    expect(page.locator(".divider")).to_have_text(["Halaman 1", "Halaman 2", "Halaman 3"])
    expect(page.frame_locator("#preview").locator("[data-slot] .name")).to_have_text(list(NAMES))
    button(page, "Simpan ke Beranda").click()
    expect(button(page, "Simpan")).to_be_visible()

    follow(page, "link", "Buka Beranda")
    button(page, "Tayangkan").click()
    button(page, "Mulai").click()
    wait_until(lambda: show.wall()["state"] == "running")
    show.begin_live()
    show.send(votes_for(6, 70), votes_for(8, 9, viewer=12))
    before = show.wall()
    follow(page, "link", "Edit")
    overlay = open_page(overlay_url(show), OVERLAY)
    drag(page, 6, 8)

    order = before["order"]
    dragged = order.pop(6)
    order.insert(8, dragged)
    expect(overlay.locator("#page-2 [data-slot]").first).to_have_attribute("data-slot", dragged)
    expect(overlay.locator(f'[data-slot="{dragged}"]')).to_have_attribute("data-votes", "70")
    assert order_in(overlay) == show.wall()["order"] == order
    assert (show.wall()["votes"], show.wall()["state"]) == (before["votes"], "running")


def test_a_finger_drags_a_slot_on_a_phone(show, open_page):
    show.put_card(card_of(4))
    page = open_editor(show, open_page, viewport=PHONE, has_touch=True, is_mobile=True)

    drag(page, 0, 2, finger=True)

    wait_until(lambda: show.wall()["order"] == ["s1", "s2", "s0", "s3"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_double_click_on_a_gift_does_not_press_what_lies_under_the_picker(show, open_page):
    show.put_card(card_of(3))
    page = open_editor(show, open_page, viewport=PHONE)
    row(page, 1).evaluate("row => row.scrollIntoView({block: 'center'})")
    row(page, 1).locator(".chip").click()
    page.get_by_label("Urutkan").select_option("dear")
    expect(page.locator(".gift").first).to_contain_text("Boxing Gloves")

    page.mouse.dblclick(*middle(row(page, 1).locator(".remove")))

    expect(page.locator("#picker")).to_be_hidden()
    saved(page)
    assert [slot.gift == STICKERS[n] for n, slot in enumerate(stored(show).slots)] == [True, False, True]


def test_selecting_the_search_text_past_the_pickers_edge_leaves_it_open(show, open_page):
    show.put_card(card_of(1))
    page = open_editor(show, open_page)
    row(page, 0).locator(".chip").click()

    page.get_by_role("searchbox").hover()
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    expect(page.locator("#picker")).to_be_visible()

    page.mouse.click(5, 5)
    expect(page.locator("#picker")).to_be_hidden()


def test_the_arrow_keys_move_a_slot_and_its_handle_keeps_the_focus(show, open_page):
    show.put_card(card_of(4))
    page = open_editor(show, open_page)
    row(page, 0).locator(".handle").focus()

    for key in ("ArrowUp", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)

    saved(page)
    assert show.wall()["order"] == ["s1", "s2", "s0", "s3"]
    expect(page.get_by_label("Pindahkan slot 3")).to_be_focused()


def test_every_setting_reaches_the_card_and_the_preview(show, open_page):
    show.put_card(card())
    page = open_editor(show, open_page)

    for choice in ("Washi Lacquer", "Bingkai Permata", "Bawah", "Memudar"):
        page.get_by_role("radio", name=choice).check()
    page.get_by_label("Kedip hadiah").uncheck()
    for switch in ("how_to", "carry", "comments"):
        page.check(f"#{switch}")
    for field, value in (("rotation", 4), ("minutes", 2), ("seconds", 30), ("grace", 7), ("idle", 45), ("percent", 20)):
        page.fill(f"#{field}", str(value))
    page.keyboard.press("Enter")

    saved(page)
    wanted = {"style": "washi", "frame": "gem", "countdown": "below", "decay": "fade", "motion": False}
    wanted |= {"rotation": 4, "duration": 150, "idle": 45, "percent": 20}
    wanted |= {"grace": 7, "how_to": True, "carry": True, "comments": True}
    assert {name: getattr(stored(show), name) for name in wanted} == wanted
    expect(page.frame_locator("#preview").locator(".style-washi.frame-gem.clock-below")).to_be_attached()


def test_a_change_of_mode_in_mid_round_asks_first(show, open_page):
    play(show, card_of(2))
    show.send(votes_for(0, 5))
    page = open_editor(show, open_page)

    page.click("#mode-unlimited")
    button(page, "Batal").click()
    expect(page.locator("#mode-timed")).to_be_checked()
    assert (show.wall()["votes"]["s0"], show.wall()["rounds"]) == (5, 0)

    page.click("#mode-unlimited")
    button(page, "Ya, lanjutkan").click()
    expect(page.locator("#duration")).to_have_count(0)
    assert (show.wall()["votes"]["s0"], show.wall()["rounds"], show.wall()["state"]) == (0, 1, "running")


def test_a_pk_has_sides_and_fog_and_neither_modes_nor_decay(show, open_page):
    show.put_card(card("Ayu", "Budi", "Citra"))
    page = open_editor(show, open_page)
    with page.expect_navigation():
        page.click("#kind-pk")
    page.fill("#fog", "10")
    button(page, "Impor dari daftar pemain (3 orang)").click()
    row(page, 2).get_by_role("radio", name="Kanan").check()
    row(page, 2).get_by_role("button", name="Daftar Host").click()
    page.get_by_role("option", name="Ayu").click()
    expect(page.locator(".reminder")).to_have_text(["Ayu ada di kedua sisi."] * 2)

    saved(page)
    pk = stored(show, page.url.partition("card=")[2])
    assert [(slot.host, slot.side) for slot in pk.slots] == [("Ayu", "left"), ("Budi", "right"), ("Ayu", "right")]
    assert pk.fog == 10
    expect(row(page, 0).get_by_role("button", name="Hapus Slot")).to_be_disabled()
    expect(page.locator("#mode-timed, #decay-none, #rotation")).to_have_count(0)


def test_the_picker_refreshes_before_any_live_and_marks_used_gifts_and_namesakes(tmp_path, open_page):
    with StandIn() as tiktok, Show(tmp_path / "data", tiktok_url=tiktok.url) as show:
        tiktok.gifts.append(listed_gift(77, "rose", 500))
        show.put_card({"name": "Malam", "slots": [{"id": "a", "gift": 5655}, {"id": "b"}]})
        page = open_editor(show, open_page)
        expect(row(page, 1)).to_contain_class("no-sticker")
        row(page, 1).locator(".chip").click()
        expect(page.locator('[data-gift="5655"]:disabled')).to_contain_text("Sudah dipakai di kotak lain")

        button(page, "Perbarui dari TikTok").click()
        expect(page.locator(".news")).to_contain_text("4 hadiah")
        page.get_by_label("Urutkan").select_option("dear")
        expect(page.locator(".gift").first).to_contain_text("Galaxy")
        expect(page.locator(".gift img").first).to_have_attribute("src", re.compile("^/pictures/"))
        page.get_by_role("searchbox").fill("ROSE")
        expect(page.locator(".gift .diamonds")).to_have_text(["500", "1"])
        page.click('[data-gift="77"]')

        expect(row(page, 1).locator(".reminder")).to_contain_text("77")
        expect(row(page, 1)).not_to_contain_class("no-sticker")
        expect(row(page, 1).locator(".chip")).to_be_focused()
        assert show.part(LiveLink).view.status.connection == "off"

        tiktok.answer(GIFT_LIST, status=500)
        row(page, 0).locator(".chip").click()
        button(page, "Perbarui dari TikTok").click()
        expect(page.locator("#gift-search .problem")).to_contain_text("TikTok tidak memberikan daftar hadiahnya")
        assert 77 in show.part(Shows).edited.gift_list.view
