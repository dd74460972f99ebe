from playwright.sync_api import expect

from tests.support.overlay import card_of, play, votes_for


def test_a_card_is_duplicated_renamed_and_deleted_but_not_while_on_air(show, open_page):
    show.put_card({"name": "Malam", "slots": [{"id": "a", "gift": 5655}, {"id": "b"}]})
    page = open_page(show.login_link())
    names = page.locator("#cards h3")
    expect(page.locator("#cards .no-sticker .badge.bad")).to_have_text("1 slot belum ada stiker")
    expect(page.get_by_label("tidak bisa dihapus: Malam")).to_be_disabled()

    page.get_by_label("Duplikat: Malam").dblclick()
    page.get_by_label("Ganti nama: Malam (2)").click()
    page.keyboard.type("...")
    page.keyboard.press("Enter")
    expect(page.locator("#rename-card .problem")).to_be_visible()
    page.get_by_label("Nama kartu").fill('Si "Final"')
    page.keyboard.press("Enter")
    expect(names).to_have_text(["Malam", 'Si "Final"'])

    page.get_by_label("Hapus: Si").click()
    expect(page.locator("#confirm-question")).to_contain_text('Hapus “Si "Final"”?')
    page.get_by_role("button", name="Ya, lanjutkan").click()
    expect(names).to_have_text(["Malam"])


def test_another_card_goes_on_air_in_mid_round_only_after_a_confirmation(show, open_page):
    show.put_card(card_of(1, name="Siang"))
    play(show, card_of(2))
    show.send(votes_for(0, 5))
    page = open_page(show.login_link())

    page.get_by_role("button", name="Tayangkan").click()
    page.locator("#confirm").get_by_role("button", name="Batal").click()
    assert show.wall()["votes"] == {"s0": 5, "s1": 0}

    page.get_by_role("button", name="Tayangkan").click()
    page.get_by_role("button", name="Ya, lanjutkan").click()
    expect(page.locator("#cards .is-on-air h3")).to_have_text("Siang")
    assert (show.wall()["votes"], show.wall()["rounds"]) == ({"s0": 0}, 1)
