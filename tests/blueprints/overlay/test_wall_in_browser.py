import io
import re
from typing import get_args

import pytest
from PIL import Image
from playwright.sync_api import expect

from games.wall.card import Card, Slot, Style
from services.access import Access
from services.show.shows import Shows
from storage.hosts.roster import Host
from storage.wall.cards import StoredCard
from tests.support.chromium import OVERLAY
from tests.support.overlay import AWKWARD_NAMES, card_of, pk_of, play, votes_for
from tests.support.show import Show
from tests.support.waiting import wait_until

# Each transform that the first sticker is given, and whether the gain shows meanwhile.
RECORD_POPS = """() => {
  const [sticker, gain] = [".sticker", ".gain"].map((part) => document.querySelector(part));
  window.popped = [];
  new MutationObserver(() => popped.push([sticker.style.transform, gain.matches(".shown") && gain.textContent]))
    .observe(sticker, { attributeFilter: ["style"] });
}"""
SPILLED = """() => {
  const stage = document.getElementById("stage").getBoundingClientRect();
  const within = (box, room) => box.left > room.left - 1.5 && box.right < room.right + 1.5;
  const texts = [...document.querySelectorAll(".fit > span")]
    .filter((line) => !within(line.getBoundingClientRect(), line.parentElement.getBoundingClientRect()));
  const parts = [...document.querySelectorAll("[data-slot], .plate, .tag")].filter((part) => {
    const box = part.getBoundingClientRect();
    return !within(box, stage) || box.top < stage.top || box.bottom > stage.bottom;
  });
  return [...texts, ...parts].map((element) => element.textContent.trim());
}"""


def slot(page, number):
    return page.locator(f'[data-slot="s{number}"]')


def test_a_gift_shows_and_only_the_whole_walls_leader_is_lit(show, watch):
    play(show, card_of(9))
    page = watch(show)
    expect(page.locator(".leader")).to_have_count(0)

    show.send(votes_for(0, 5), votes_for(8, 1200))

    expect(slot(page, 0)).to_have_attribute("data-votes", "5")
    expect(slot(page, 8).locator(".votes")).to_have_text("1.200")
    expect(page.locator(".leader")).to_have_attribute("data-slot", "s8")


def test_votes_too_large_for_javascript_stay_exact(show, watch):
    play(show, card_of(1))
    page = watch(show)
    show.send(*(votes_for(0, 10**6, count=10**6) for _ in range(9_008)), votes_for(0, 1))
    expect(slot(page, 0)).to_have_attribute("data-votes", "9008000000000001")


def test_slots_shrink_together_to_61_pixels_in_one_centred_row(show, watch):
    page, widths = watch(show), []
    for count in (1, 3, 5, 8, 24):
        show.put_card(card_of(count))
        expect(page.locator("[data-slot]")).to_have_count(count)
        first, last = slot(page, 0).bounding_box(), slot(page, min(count, 8) - 1).bounding_box()
        assert first["x"] + last["x"] + last["width"] == pytest.approx(640, abs=1)
        assert first["y"] + first["height"] / 2 == last["y"] + last["height"] / 2 == pytest.approx(360, abs=1)
        widths.append(first["width"])
    assert widths[0] > widths[1] > widths[2] > widths[3] == widths[4] == 61
    assert slot(page, 0).locator(".sticker").bounding_box()["width"] == 55


def test_pages_turn_on_time_whatever_updates_arrive(show, watch):
    play(show, card_of(24))
    page = watch(show)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()
    page.clock.run_for(9_000)
    show.send(votes_for(0, 5))
    show.put_card(card_of(24, style="neon"))
    expect(page.locator(".style-neon")).to_be_attached()
    expect(page.locator(".pager")).to_have_text("1/3")

    page.clock.run_for(1_100)
    assert page.locator(".pager").inner_text().strip() == "2/3"
    show.put_card(card_of(17))
    expect(page.locator("[data-slot]")).to_have_count(17)
    expect(page.locator(".current [data-slot]").first).to_have_attribute("data-slot", "s8")

    show.put_card(card_of(8))
    expect(page.locator(".pager")).to_have_count(0)
    expect(page.locator(".current [data-slot]")).to_have_count(8)


def test_neither_a_gift_nor_a_reorder_restarts_the_leaders_pulse(show, watch):
    step = card_of(3)
    play(show, step)
    show.send(votes_for(0, 5))
    page = watch(show)
    in_step = "() => document.querySelector('.leader .halo').getAnimations()[0].startTime === 0"
    wait_until(lambda: page.evaluate(in_step))
    page.evaluate("() => { window.pulse = document.querySelector('.leader .halo').getAnimations()[0] }")

    show.send(votes_for(0, 5))
    step["slots"][1]["text"] = "ultah"
    show.put_card(step)
    expect(slot(page, 1).locator(".tag")).to_have_text("ultah")
    assert page.evaluate("() => document.getAnimations().includes(pulse)")

    step["slots"].reverse()
    show.put_card(step)
    expect(page.locator("[data-slot]").last).to_have_attribute("data-slot", "s0")
    wait_until(lambda: page.evaluate(in_step))


@pytest.mark.parametrize("motion", [True, False])
def test_the_motion_switch_stops_pops_and_flicker_but_never_the_leaders_pulse(show, watch, motion):
    play(show, card_of(2, decay="fade", idle=5, motion=motion))
    page = watch(show)
    page.evaluate(RECORD_POPS)

    show.send(votes_for(0, 100))
    expect(slot(page, 0)).to_have_attribute("data-votes", "100")
    show.advance(6)
    expect(slot(page, 0)).to_have_attribute("data-votes", "95")

    running = page.evaluate("() => document.getAnimations().map((animation) => animation.animationName)")
    expect(page.locator(".gain.shown")).to_have_count(0)
    popped = page.evaluate("() => popped")
    assert [transform for transform, _ in popped].count("scale(1.3) rotate(-6deg)") == motion
    assert popped[:1] + popped[-1:] == ([["scale(1.3) rotate(-6deg)", "+100"], ["", "+100"]] if motion else [])
    assert ("flicker" in running) == motion
    assert {"glow", "breathe"} <= set(running)


def test_the_countdown_sits_where_the_card_says_and_only_in_a_timed_round(show, watch):
    show.put_card(card_of(2, duration=3700))
    page = watch(show)
    expect(page.locator(".time")).to_have_text("1:01:40")
    assert page.locator(".clock").bounding_box()["y"] < slot(page, 0).bounding_box()["y"]

    show.put_card(card_of(2, countdown="below"))
    show.press("start")
    expect(page.locator(".time")).to_have_text(re.compile("04:[0-5]"))
    assert page.locator(".clock").bounding_box()["y"] > slot(page, 0).bounding_box()["y"]
    show.advance(100)
    show.press("pause")
    expect(page.locator(".time")).to_have_text("03:20")
    expect(page.get_by_text("Dijeda")).to_be_visible()

    show.put_card(card_of(2, mode="unlimited"))
    expect(page.locator(".clock")).to_have_count(0)


@pytest.mark.parametrize(
    "step",
    [card_of(8, AWKWARD_NAMES), pk_of("lllllllr", AWKWARD_NAMES), card_of(24, AWKWARD_NAMES, kind="arena")],
    ids=["wall", "pk", "arena"],
)
def test_awkward_names_and_seven_digits_fit_in_every_style(show, watch, step):
    step = step | {"slots": [slot | {"text": "WWWW🎂字"} for slot in step["slots"]]}
    play(show, step)
    page = watch(show)
    show.send(*(votes_for(n, 8_888_888, n + 1, AWKWARD_NAMES[n]) for n in range(8)))
    for style, place in zip(get_args(Style), ("above", "below") * 4, strict=True):
        show.put_card(step | {"style": style, "countdown": place})
        expect(page.locator(f".style-{style}")).to_contain_text("<b>김민지</b>")
        page.evaluate("() => document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        assert page.evaluate(SPILLED) == [], style


def test_the_overlay_stays_up_through_a_restart_and_then_follows_again(show, watch):
    play(show, card_of(2))
    show.send(votes_for(0, 5))
    page = watch(show)

    show.stop()
    expect(page.locator("#stage")).to_have_attribute("data-link", "down")
    expect(slot(page, 0)).to_have_attribute("data-votes", "5")
    show.start()
    show.send(votes_for(0, 2))

    expect(slot(page, 0)).to_have_attribute("data-votes", "7")


def test_an_upgrade_reloads_the_open_overlay(show, watch, monkeypatch):
    show.put_card(card_of(2))
    page = watch(show)
    with page.expect_event("load"):
        monkeypatch.setattr("blueprints.overlay._release", lambda root: "next")
        show.restart()
    expect(page.locator("[data-slot]")).to_have_count(2)


def test_a_revoked_overlay_goes_blank(show, watch):
    show.put_card(card_of(2))
    page = watch(show)
    show.part(Access).renew_overlay_key()
    expect(page.locator("#stage")).to_be_empty()


@pytest.mark.parametrize(("query", "corner"), [("", (0, 0, 0, 0)), ("?chroma=green", (0, 255, 0, 255))])
def test_the_stage_fits_its_window_on_nothing_or_on_the_key_colour(show, watch, query, corner):
    show.put_card(card_of(8))
    page = watch(show, query, {"width": 900, "height": 360})

    assert page.locator("#stage").bounding_box() == {"x": 290, "y": 0, "width": 320, "height": 360}
    assert Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA").getpixel((1, 1)) == corner


def test_a_lost_picture_gives_way_to_initials(show, watch):
    show.put_card(card_of(1))
    services = show.part(Shows).edited
    services.loop.call(lambda batch: services.counter.store_host(batch, Host("Ayu", "Ayu Lestari", avatar="gone.webp")))
    page = watch(show)
    expect(page.locator(".portrait img")).to_be_hidden()
    expect(page.locator(".portrait")).to_have_text("AL")


def test_only_made_up_votes_carry_a_mark(show, watch, tmp_path):
    show.put_card(card_of(2))
    expect(watch(show).locator(".mark")).to_have_count(0)
    with Show(tmp_path / "demo", demo=True) as demo:
        expect(watch(demo).locator(".mark")).to_have_text("Demo")


def test_the_preview_follows_edits_of_a_card_that_is_not_on_air(show, open_page):
    services = show.part(Shows).edited

    def store(**settings):
        card = Card("next", "Besok", (Slot('a "b"', 5655), Slot("c")), **settings)
        services.loop.call(lambda batch: services.cards.store(batch, StoredCard(card)))

    store()
    page = open_page(show.login_link(), OVERLAY)
    page.goto(f"{show.url}/overlay/preview/next")
    expect(page.locator(".leader .gilding")).to_be_visible()
    store(frame="gem")
    expect(page.locator(".leader .stones")).to_be_visible()
