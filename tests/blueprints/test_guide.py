import pytest
from playwright.sync_api import expect

from games.wall.kinds import KINDS
from services.guide import Guide, ready_card
from services.live.gift_list import BUILT_IN
from services.live.link import LiveLink
from services.show.shows import Shows
from storage.hosts.roster import Host
from tests.support.show import card, wait_until


def test_a_first_start_ends_with_a_made_up_gift_on_the_overlay(show, open_page):
    page = open_page(f"{show.login_link()}?guide")
    page.fill("[name=handle]", "not a handle!")
    page.click("#next")
    expect(page.locator(".problem")).to_contain_text("TikTok")
    page.fill("[name=handle]", "@Studio")
    page.click("#next")

    page.fill("[name=name]", "Ayu")
    page.keyboard.press("Enter")
    expect(page.locator("#guide-hosts")).to_contain_text("Ayu")
    page.fill("[name=name]", "Budi")  # Still in the field when she goes on.
    page.click("#next")
    page.click("button[value=wall]")

    expect(page.locator("#guide-overlay")).not_to_contain_class("good")
    obs = open_page(f"{show.url}{show.wall()['overlay']}/stage")
    expect(page.locator("#guide-overlay")).to_contain_class("good")
    page.click("#next")
    page.click("#test-gift")
    wait_until(lambda: (show.advance(0.5), show.part(Shows).on_air.view.feed)[1])
    for overlay in (obs, page.frame_locator("iframe")):
        expect(overlay.locator("[data-slot]").first).to_have_attribute("data-votes", "5")
        expect(overlay.locator("[data-slot]")).to_have_count(2)

    page.click("#finish-guide")
    page.wait_for_url(f"{show.url}/")
    expect(page.locator("#guide-invitation")).to_have_count(0)
    assert show.part(LiveLink).view.handle == "studio"
    assert (show.part(Shows).mark, show.wall()["received"]) == (None, 0)


def test_a_skipped_guide_stays_away(show):
    owner = show.owner()
    assert "guide-invitation" in owner.get("/").text
    owner.delete("/guide").raise_for_status()
    show.restart()
    assert "guide-invitation" not in show.owner().get("/").text


def test_someone_who_has_set_up_by_themselves_is_not_guided(show):
    show.put_card(card())
    assert not show.part(Guide).is_due


def test_choosing_again_replaces_the_ready_made_card_but_never_under_a_round(show):
    owner = show.owner()
    owner.post("/guide/hosts", data={"name": "Ayu"})
    assert owner.post("/guide/card", data={"kind": "pk"}).headers["X-Refused"] == "more_hosts_needed"
    owner.post("/guide/hosts", data={"name": "Budi"})
    for kind in ("wall", "pk"):
        owner.post("/guide/card", data={"kind": kind}).raise_for_status()
    assert [stored.card.kind for stored in show.part(Shows).real.cards.view.values()] == ["pk"]
    show.press("start")
    assert owner.post("/guide/card", data={"kind": "wall"}).headers["X-Refused"] == "show_is_on"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [3, 30])
def test_every_kind_has_a_ready_made_card_on_which_no_host_is_dearer(kind, count):
    made = ready_card(kind, "Malam", [Host(f"h{n}", f"Host {n}") for n in range(count)], BUILT_IN.values())
    stickers = [slot.gift for slot in made.slots if slot.gift]
    assert len(set(stickers)) == len(stickers)
    assert {BUILT_IN[id].diamonds for id in stickers} == ({1} if KINDS[kind].uses_stickers else set())


def test_damaged_data_is_not_taken_for_a_first_start(show):
    show.put_card(card())
    show.stop()
    (show.data / "panggung.db").write_bytes(b"not a database" * 1000)
    show.start()
    assert not show.part(Guide).is_due
