"""Slips of the hand while the card is on air."""

from playwright.sync_api import expect

from services.show.shows import Shows
from tests.support.editor import open_editor, row, saved, stored
from tests.support.overlay import card_of, pk_of, play, votes_for
from tests.support.tiktok_messages import gift


def names(show):
    return [host.name for host in show.part(Shows).edited.roster.hosts]


def test_a_typed_name_only_searches_until_a_host_an_addition_or_a_renaming_is_chosen(show, open_page):
    show.put_card(card_of(3, name="Semua"))
    play(show, card_of(2))
    show.send(votes_for(0, 5))
    page = open_editor(show, open_page)
    first, second = (row(page, n).get_by_role("combobox") for n in (0, 1))

    first.fill("Ayu W")
    page.keyboard.press("Enter")
    second.fill("Cit")
    row(page, 1).get_by_role("button", name="Daftar Host").click()
    expect(page.get_by_role("option").first).to_have_text("Citra")
    expect(first).to_have_value("Ayu")
    expect(row(page, 0).locator(".problem")).to_contain_text("“Ayu W” belum dipakai")
    assert (names(show), stored(show).slots[1].host) == (["Ayu", "Bima", "Citra"], "Bima")

    page.keyboard.press("Enter")
    first.fill("Ayu W")
    page.get_by_role("option", name="Ganti nama Ayu").click()
    saved(page)
    show.send(gift(900, gift=42, diamonds=2))
    assert (names(show), stored(show).slots[1].host) == (["Ayu W", "Bima", "Citra"], "Citra")
    assert show.wall()["votes"]["s0"] == 7


def test_with_an_empty_roster_a_typed_name_is_enough(show, open_page):
    show.put_card({"name": "Malam", "slots": [{"id": "a"}]})
    page = open_editor(show, open_page)

    row(page, 0).get_by_role("combobox").fill("Wulan")
    page.keyboard.press("Tab")

    saved(page)
    assert stored(show).slots[0].host == "Wulan"


def test_backspace_never_lifts_the_fog(show, open_page):
    play(show, pk_of(fog=60))
    page = open_editor(show, open_page)
    page.clock.install()

    page.press("#fog", "End")
    page.keyboard.press("Backspace")
    page.clock.run_for(2000)
    expect(page.locator("#save-state")).to_have_attribute("data-state", "typing")
    page.keyboard.press("Backspace")
    page.keyboard.press("Tab")

    expect(page.locator("#problem-fog")).to_be_visible()
    assert stored(show).fog == 60


def test_a_removed_slot_comes_back_with_its_votes_and_picks_and_a_lost_answer_adds_no_second_slot(show, open_page):
    play(show, card_of(3))
    show.send(votes_for(1, 40))
    page = open_editor(show, open_page)

    row(page, 1).get_by_role("button", name="Hapus Slot").dblclick(delay=80)
    expect(page.locator("#undo")).to_contain_text("Slot Bima dihapus")
    assert show.wall()["order"] == ["s0", "s2"]
    page.reload()
    page.get_by_role("button", name="Urungkan").click()
    expect(row(page, 1)).to_have_attribute("data-slot", "s1")
    show.send(gift(900, gift=42, diamonds=2))
    assert show.wall()["votes"] == {"s0": 0, "s1": 42, "s2": 0}

    page.route("**/changes?*", lambda route: route.fetch() and route.abort(), times=1)
    page.click("#add-slot")
    expect(page.locator("#save-state")).to_have_attribute("data-state", "retrying")
    saved(page)
    assert len(stored(show).slots) == 4
