from playwright.sync_api import expect

from services.show.shows import Shows
from tests.support.editor import drag, open_editor, order_in, row, saved, stored
from tests.support.overlay import card_of
from tests.support.waiting import wait_until

FAMILY = "👨‍👩‍👧‍👦"


def test_typing_keeps_its_text_and_focus_while_the_api_reorders_the_card(show, open_page):
    step = card_of(3)
    show.put_card(step)
    page = open_editor(show, open_page)
    field = page.locator('[data-slot="s0"] .host input')
    field.fill("Sri ")

    show.put_card(step | {"slots": step["slots"][::-1]})
    expect(row(page, 2)).to_have_attribute("data-slot", "s0")
    page.keyboard.type("Rahayu")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")

    saved(page)
    expect(field).to_be_focused()
    assert [slot.host for slot in stored(show).slots] == ["Citra", "Bima", "Sri Rahayu"]
    assert [host.name for host in show.part(Shows).edited.roster.hosts] == ["Ayu", "Bima", "Citra", "Sri Rahayu"]


def test_a_save_in_mid_word_does_not_eat_the_space(show, open_page):
    show.put_card(card_of(1))
    show.put_card(card_of(1, name="On air"))
    page = open_editor(show, open_page)
    page.fill("#card-name", "Final ")
    expect(page.locator("h1")).to_have_text("Final")

    page.keyboard.type("Besar")

    expect(page.locator("h1")).to_have_text("Final Besar")


def test_two_tabs_each_keep_what_the_other_did(show, open_page):
    show.put_card(card_of(3))
    one, other = open_editor(show, open_page), open_editor(show, open_page)

    def edit_in_the_other():
        row(other, 1).locator(".words").fill("ultah")
        other.keyboard.press("Enter")
        wait_until(lambda: stored(show).slots[1].text == "ultah")

    drag(one, 0, 2, meanwhile=edit_in_the_other)

    expect(row(other, 2)).to_have_attribute("data-slot", "s0")
    expect(row(one, 0).locator(".words")).to_have_value("ultah")
    assert order_in(one) == order_in(other) == ["s1", "s2", "s0"]


def test_a_slow_answer_neither_reorders_changes_nor_undoes_later_ones(show, open_page):
    show.put_card(card_of(1))
    page, held = open_editor(show, open_page), []
    page.route("**/changes?*", lambda route: route.continue_() if held else held.append(route))

    for style in ("neon", "ice", "foil"):
        page.check(f"#style-{style}")
    show.put_card(card_of(2))
    expect(page.frame_locator("#preview").locator("[data-slot]")).to_have_count(2)
    assert (stored(show).style, page.is_checked("#style-foil")) == ("classic", True)
    held[0].continue_()

    expect(page.locator(".slot-row")).to_have_count(2)
    assert (stored(show).style, page.is_checked("#style-foil")) == ("foil", True)


def test_changes_made_while_the_server_is_down_are_saved_when_it_is_back(show, open_page):
    show.put_card(card_of(1))
    page = open_editor(show, open_page)
    show.stop()

    row(page, 0).locator(".words").fill("halo")
    page.check("#frame-gem")
    expect(page.locator("#save-state")).to_have_attribute("data-state", "retrying")
    show.start()

    saved(page)
    assert (stored(show).slots[0].text, stored(show).frame) == ("halo", "gem")


def test_leaving_the_page_saves_what_was_being_typed(show, open_page):
    show.put_card(card_of(1))
    page = open_editor(show, open_page)
    row(page, 0).locator(".words").fill("halo")

    page.reload()

    expect(row(page, 0).locator(".words")).to_have_value("halo")


def test_a_text_stops_at_six_characters_and_an_emoji_is_one(show, open_page):
    show.put_card(card_of(1))
    page = open_editor(show, open_page)

    row(page, 0).locator(".words").fill(f"{FAMILY}🇮🇩abcdefg")
    page.keyboard.press("Enter")

    saved(page)
    assert stored(show).slots[0].text == f"{FAMILY}🇮🇩abcd"
    expect(row(page, 0).locator(".problem")).to_have_text("Teks khusus maksimal 6 karakter.")
    expect(row(page, 0).locator(".problem")).to_be_visible()


def test_a_refused_value_stays_beside_its_reason_until_it_is_mended(show, open_page):
    show.put_card(card_of(1, decay="reset"))
    page = open_editor(show, open_page)

    page.fill("#idle", "9999")
    page.click("#add-slot")
    expect(page.locator(".slot-row")).to_have_count(2)
    expect(page.locator("#problem-idle")).to_contain_text("1–3600")
    page.click("#keep")
    expect(page.locator("#idle")).to_be_focused()
    assert (page.input_value("#idle"), stored(show).idle) == ("9999", 30)

    page.fill("#idle", "99")
    page.keyboard.press("Enter")
    saved(page)
    expect(page.locator("#problem-idle")).to_be_hidden()
    assert stored(show).idle == 99


def test_the_editor_of_a_card_deleted_elsewhere_says_so(show, open_page):
    show.put_card(card_of(1, id="../a b?"))
    show.put_card(card_of(1))
    page = open_editor(show, open_page, "../a b?")
    expect(page.frame_locator("#preview").locator("[data-slot]")).to_have_count(1)

    show.owner().post("/cards/delete", data={"card": "../a b?"})

    expect(page.locator(".banner")).to_contain_text("Kartu itu tidak ada")


def test_a_link_does_not_leave_behind_a_name_that_was_just_refused(show, open_page):
    show.put_card(card_of(1))
    page, held = open_editor(show, open_page), []
    page.route("**/changes?*", lambda route: held.append(route))
    field = page.locator("#card-name")
    field.fill("x" * 61)

    page.click("#to-beranda")
    held[0].continue_()

    expect(page.locator("#problem-name")).to_contain_text("60")
    expect(field).to_be_focused()


def test_nothing_can_be_pressed_before_the_script_that_saves_it_has_loaded(show, open_page):
    show.put_card(card_of(1))
    page, held = open_editor(show, open_page), []
    page.route("**/editor/main.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    page.locator("#style-neon").click(force=True)
    expect(page.locator("#style-classic")).to_be_checked()

    held[0].continue_()
    page.check("#style-neon")

    wait_until(lambda: stored(show).style == "neon")
