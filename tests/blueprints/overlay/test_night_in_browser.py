from playwright.sync_api import expect

from tests.support.overlay import card_of, pk_of, play, votes_for
from tests.support.tiktok_messages import gift


def test_a_solo_shows_the_stage_the_next_host_a_rising_combo_the_grace_and_the_standings(show, watch):
    play(show, card_of(3, kind="solo", duration=30, grace=5, how_to=True))
    page = watch(show)
    show.send(gift(10**9, count=80, group=1))
    expect(page.locator(".turn.on-stage")).to_contain_text("Ayu")
    expect(page.locator(".turn.on-stage .pending")).to_have_text("+80")
    expect(page.locator(".turn.next")).to_contain_text("Bima")
    expect(page.locator("#how-to")).to_contain_text("yang sedang tampil")

    show.advance(31)
    expect(page.get_by_text("Menghitung…")).to_be_visible()
    show.advance(4)
    expect(page.locator(".turn.on-stage")).to_contain_text("Bima")
    show.press("end")
    expect(page.locator('.rung[data-rank="1"]')).to_have_attribute("data-votes", "80")


def test_a_knockout_marks_the_danger_a_tie_who_went_out_and_the_champion(show, watch):
    play(show, card_of(3, kind="knockout"))
    page, news = watch(show), "#news"
    show.send(votes_for(0, 50))
    show.press("end")
    expect(page.get_by_text("Ronde diulang")).to_be_visible()

    show.press("rematch")
    show.send(votes_for(0, 50), votes_for(1, 20), votes_for(2, 5))
    expect(page.locator(".in-danger .to-be-safe")).to_have_text(["16 untuk aman"])
    show.press("end")
    expect(page.locator(news)).to_have_attribute("data-news", "went-out")
    expect(page.locator(".rung.out")).to_have_attribute("data-slot", "s2")

    show.api.post("/api/v1/wall/eliminate", json={"slot": "s0"})
    expect(page.locator(news)).to_have_attribute("data-news", "champion")
    expect(page.locator(f"{news} .who")).to_have_text("Bima")


def test_fog_hides_an_open_combo(show, watch):
    play(show, pk_of(fog=55))
    page = watch(show)
    show.send(gift(10**9, count=80, group=1))
    expect(page.locator('[data-slot="s0"] .pending')).to_have_text("+80")
    show.advance(5)
    expect(page.locator('[data-slot="s0"] .pending')).to_have_text("")
