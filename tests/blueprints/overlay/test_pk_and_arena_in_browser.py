"""Whole rounds, from the stand-in for TikTok through the real client to Chromium."""

import re

import pytest
from playwright.sync_api import expect

from services.show.shows import Shows
from tests.support.overlay import card_of, pk_of, votes_for
from tests.support.pictures import opened, photo
from tests.support.show import Show
from tests.support.tiktok_stand_in import StandIn
from tests.support.waiting import wait_until


@pytest.fixture
def tiktok():
    with StandIn() as stand_in:
        stand_in.go_live()
        yield stand_in


@pytest.fixture
def show(tmp_path, tiktok):
    with Show(tmp_path / "data", tiktok_url=tiktok.url) as running:
        running.connect()
        tiktok.wait_for_client()
        yield running


def test_a_pk_is_played_through_fog_to_its_result_and_a_rematch(show, tiktok, watch):
    show.put_card(pk_of("llr", fog=15))
    page = watch(show)
    show.press("start")

    tiktok.push(votes_for(0, 1000, 1, "Rani"), votes_for(1, 500, 2, "Dimas"), votes_for(2, 500, 3, "Bayu"))
    expect(page.locator(".total")).to_have_text(["1.500", "500"])
    expect(page.locator(".supporters.left .who")).to_have_text(["Rani", "Dimas", ""])
    expect(page.locator(".team.right [data-slot]")).to_have_attribute("data-votes", "500")
    expect(page.locator(".pull")).to_have_css("--share", "0.75")

    show.advance(51)
    expect(page.locator(".fog.tense")).to_be_attached()
    tiktok.push(votes_for(2, 2000, 4, "Intan"))
    wait_until(lambda: show.wall()["sides"]["right"] == 2500)
    page.reload()
    expect(page.locator(".total")).to_have_text(["???", "???"])
    expect(page.locator("[data-slot]:not([data-votes])")).to_have_count(3)
    expect(page.locator(".pull")).to_have_css("--share", "0.75")

    show.advance(9)
    expect(page.locator(".result .name")).to_have_text("Citra")
    expect(page.locator(".total")).to_have_text(["1.500", "2.500"])
    expect(page.locator(".supporters.right .given")).to_have_text(["2.000", "500", ""])

    show.press("reset")
    show.press("start")
    expect(page.locator(".result")).to_have_count(0)
    tiktok.push(votes_for(2, 1))
    expect(page.locator(".total")).to_have_text(["0", "1"])
    show.advance(60)
    expect(page.locator(".streak")).to_have_text("2 kali menang beruntun")


def test_a_level_pk_is_shown_as_a_draw(show, tiktok, watch):
    show.put_card(pk_of())
    page = watch(show)
    show.press("start")
    tiktok.push(votes_for(0, 4), votes_for(1, 4))
    expect(page.locator(".total")).to_have_text(["4", "4"])
    show.press("end")
    expect(page.locator(".result")).to_have_text("Seri")
    expect(page.locator(".leader")).to_have_count(0)


def test_an_arena_ranks_slides_and_keeps_the_top_eight_in_view(show, tiktok, watch):
    show.put_card(card_of(14, kind="arena", rotation=1))
    page = watch(show)
    show.press("start")
    page.evaluate("""() => {
      const rung = document.querySelector('[data-slot="s2"]');
      window.tops = new Set();
      new MutationObserver(() => tops.add(rung.style.transform)).observe(rung, { attributeFilter: ["style"] });
    }""")

    tiktok.push(votes_for(13, 50), votes_for(2, 20), votes_for(5, 20))
    for place, id in enumerate(("s13", "s2", "s5", "s0"), 1):
        expect(page.locator(f'[data-rank="{place}"]')).to_have_attribute("data-slot", id)
    expect(page.locator('[data-slot="s2"] .chase')).to_have_text("31 untuk naik")
    expect(page.locator('[data-slot="s5"] .needed')).to_have_text("1")
    expect(page.locator(".podium")).to_have_count(3)

    tiktok.push(votes_for(2, 31))
    expect(page.locator('.leader[data-rank="1"]')).to_have_attribute("data-slot", "s2")
    wait_until(lambda: page.evaluate("() => tops.has('translateY(0px)')"))
    assert page.evaluate("() => tops.size") > 3  # It had only three places, so it was seen between them.

    for slot in (7, 8):  # The second overtake comes too soon for a slide of its own.
        tiktok.push(votes_for(slot, 14 + slot))
        expect(page.locator(f'[data-slot="s{slot}"]')).to_have_attribute("data-votes", str(14 + slot))
    for place, id in enumerate(("s2", "s13", "s8", "s7", "s5"), 1):
        expect(page.locator(f'[data-rank="{place}"]')).to_have_attribute("data-slot", id)

    in_view = "() => [...document.querySelectorAll('.rung:not(.away)')].map((rung) => +rung.dataset.rank)"
    wait_until(lambda: sorted(page.evaluate(in_view)) == [*range(1, 9), 13, 14])
    wait_until(lambda: sorted(page.evaluate(in_view)) == [*range(1, 13)])


def test_a_team_pks_crown_is_with_the_side_that_is_ahead(show):
    def crowned():
        return show.part(Shows).real.audience.view.board.leader

    show.put_card(pk_of("llr"))
    show.press("start")
    show.send(votes_for(0, 30), votes_for(1, 40), votes_for(2, 60))
    assert crowned() == "s1"
    show.send(votes_for(2, 10))
    assert crowned() is None
    show.send(votes_for(2, 1))
    assert crowned() == "s2"


@pytest.mark.parametrize(("path", "winner"), [("", ".rung.leader"), ("/stage", "#result")])
def test_an_arena_gives_no_medal_for_nothing_and_names_its_winner(show, watch, path, winner):
    show.put_card(card_of(3, kind="arena"))
    show.press("start")
    (ayu,) = (host for host in show.part(Shows).real.roster.view.values() if host.name == "Ayu")
    clear = photo((0, 0, 0, 0), mode="RGBA")
    show.owner().post("/hosts/photo", data={"id": ayu.id}, files={"file": clear}).raise_for_status()
    page = watch(show, path)
    medals, chasing = page.locator("#show .medal[data-place]"), page.locator(".chase:visible")
    expect(medals).to_have_count(0)
    expect(chasing).to_have_count(0)
    face = opened(page.locator('[data-slot="s0"] .portrait').screenshot()).convert("RGB")
    middle = face.crop((face.width // 4, face.height // 4, face.width * 3 // 4, face.height * 3 // 4))
    assert max(map(min, middle.get_flattened_data())) < 200  # No white initial shows through the transparent photo.

    show.send(votes_for(1, 10))
    expect(medals).to_have_text(["1"])
    expect(chasing).to_have_count(2)

    show.press("end")
    expect(page.locator(winner)).to_contain_text(
        re.compile("Bima.*pemenang|pemenang.*Bima", re.I | re.S), use_inner_text=True
    )
    expect(chasing).to_have_count(0)
