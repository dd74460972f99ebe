"""A whole night from a paired phone, and Beranda on a laptop's screen."""

from playwright.sync_api import expect

from services.live.events import LinkStatus
from services.live.link import LiveLink
from services.show.shows import Shows
from tests.support.chromium import OVERLAY, PHONE
from tests.support.overlay import card_of, card_of_kind, overlay_url, votes_for
from tests.support.tiktok_messages import gift

LAPTOP = {"width": 1366, "height": 650}  # What a browser leaves of 1366 x 768.


def test_a_wall_a_solo_pass_two_quick_pks_and_a_knockout_are_run_from_the_remote_alone(show, open_page):
    show.put_card(card_of(3, name="Pemanasan", mode="unlimited"))
    show.put_card(card_of_kind("solo", 3, name="Solo", duration=60))
    show.put_card(card_of_kind("knockout", 3, name="Final", duration=60))
    show.begin_live()
    phone, overlay = open_page(show.login_link("remote"), PHONE), open_page(overlay_url(show), OVERLAY)
    dialog, on_air = phone.locator("#quick-pk"), overlay.locator("[data-slot] .name")

    def press(name, then=None, says=None):
        phone.get_by_role("button", name=name, exact=True).press("Enter")
        if then:
            expect(phone.locator(then)).to_contain_text(says)

    def choose(side, name):
        dialog.get_by_role("group", name=side).get_by_label(name).check()

    press("Kartu berikutnya: Pemanasan", "#controls h2", "Pemanasan")
    show.send(votes_for(0, 10, viewer=21), votes_for(1, 4, viewer=22))

    press("Kartu berikutnya: Solo")
    press("Ya, lanjutkan", "#controls h2", "Solo")
    press("Mulai", ".on-stage", "Ayu")
    show.send(gift(901, gift=42, diamonds=100))
    press("Berikan panggung ke Citra", ".on-stage", "Citra")
    press("+30 detik", "#round-clock", "01:")
    show.send(gift(902, gift=42, diamonds=200))
    press("Berikan panggung ke Bima", ".on-stage", "Bima")
    show.send(gift(903, gift=42, diamonds=300))
    press("Berikutnya", ".on-stage", "Citra")
    press("Berikutnya", "#round-clock", "Selesai")
    assert show.wall()["votes"] == {"s0": 100, "s1": 300, "s2": 200}

    press("PK cepat")
    choose("Kiri", "Bima")
    choose("Kanan", "Bima")
    choose("Kiri", "Ayu")
    dialog.get_by_label("01:00").check()
    press("Tayangkan dan mulai", "#round-clock", "Berjalan")
    expect(on_air).to_have_text(["Ayu", "Bima"])
    show.send(votes_for(0, 5, viewer=23))
    show.advance(62)
    show.send(gift(904, viewer=22, gift=42, diamonds=50))  # Late, and from a fan of the warm-up.
    show.advance(3)
    expect(phone.locator('[data-side="right"]')).to_contain_text("Pemenang")

    press("Pemenang bertahan")
    choose("Kiri", "Citra")
    press("Tayangkan dan mulai", "#round-clock", "Berjalan")
    expect(on_air).to_have_text(["Citra", "Bima"])
    press("Sembunyikan", "#controls", "Disembunyikan")
    expect(on_air).to_have_count(0)
    show.send(votes_for(2, 7, viewer=24))
    press("Tampilkan lagi", "#controls", "PK cepat")
    expect(overlay.locator('[data-votes="7"]')).to_be_attached()
    press("Akhiri", '[data-side="left"]', "Pemenang")

    press("Kartu berikutnya: Final", "#controls h2", "Final")
    press("Singkirkan Ayu")
    press("Ya, lanjutkan", ".out", "Ayu")
    press("Kembalikan Ayu", '[data-slot="s0"]', "Rose")
    press("Mulai", "#round-clock", "Berjalan")
    show.advance(60)
    expect(phone.locator("#tied")).to_contain_text("tidak ada yang tersingkir")
    press("Ronde berikutnya", "#round-clock", "Berjalan")
    expect(phone.locator("#tied")).to_have_count(0)
    show.send(votes_for(0, 3), votes_for(1, 2))
    expect(phone.locator('[data-slot="s2"]')).to_contain_text("Terancam")
    show.advance(60)
    press("Ronde berikutnya", "#round-clock", "Berjalan")
    show.send(votes_for(1, 9))
    show.advance(60)

    expect(phone.locator('[data-slot="s1"]')).to_contain_text("Juara")
    wall = show.wall()
    assert (wall["out"], wall["rounds"], wall["unowned"]) == (["s2", "s0"], 7, 0)
    assert wall["earned"] == {"Ayu": 118, "Bima": 365, "Citra": 207}
    assert [card.name for card in show.part(Shows).edited.cards.kept] == ["Pemanasan", "Solo", "Final", "PK cepat"]
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_link_ten_hosts_their_buttons_and_the_gifts_fit_a_laptops_screen(show, open_page):
    show.put_card(card_of(24, name="Lain"))
    show.put_card(card_of_kind("solo", 10))
    show.begin_live()
    show.part(LiveLink).report([LinkStatus("connected")])
    show.press("start")
    show.send(*(votes_for(n % 10, 1000) for n in range(20)))
    page = open_page(show.login_link(), LAPTOP)

    for part in ("#link-state", "#round-next", "#changeovers", "[data-slot=s9]", "#feed", "#votes .figures"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
