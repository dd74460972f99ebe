"""Every kind of card on the portrait overlay, at its fullest."""

import pytest
from playwright.sync_api import expect

from games.wall.kinds import KINDS
from services.show.shows import Shows
from tests.support.overlay import AWKWARD_NAMES, card_of, card_of_kind, play, vote_for_first, votes_for
from tests.support.portrait import CLEAR_AREA, FRAME, covered, portrait_url, share_of
from tests.support.waiting import wait_until

HALF = {side: length // 2 for side, length in FRAME.items()}
WIDEST_LOOKS = ("arcade", "neon"), ("starfield", "sparkle")  # The one has the widest rim, and the other a shadow.
SIZES = """() => [...document.querySelectorAll("#stage :is(.name, .who, .votes, .given, .total)")]
  .filter((text) => text.checkVisibility())
  .map((text) => parseFloat(getComputedStyle(text.firstElementChild ?? text).fontSize))"""


@pytest.fixture
def watch(show, open_page):
    def watch_():
        page = open_page(portrait_url(show), HALF)
        expect(page.locator(".settled")).to_have_attribute("data-link", "up")
        return page

    return watch_


def test_as_first_set_up_every_kind_is_legible_and_leaves_the_performers_in_view(show, watch):
    show.owner().post("/thanks/goal", data={"unit": "diamonds", "target": "1000"}).raise_for_status()
    show.begin_live()
    page = watch()
    for kind in KINDS:
        slots = KINDS[kind].max_slots
        step = card_of_kind(kind, slots, id=kind, names=AWKWARD_NAMES, how_to=True, motion=False)
        show.put_card(step)
        show.press("start")
        show.send(vote_for_first(77))
        expect(page.locator(f'.kind-{kind} [data-slot="s0"][data-votes="77"]')).to_be_visible()
        expect(page.locator("[data-slot][data-votes]")).to_have_count(slots)
        show.send(*(votes_for(n % slots, 20 + n, n + 1, AWKWARD_NAMES[n % 8]) for n in range(24)))
        show.advance(2)
        expect(page.locator("#layer-supporters .row")).to_have_count(3)
        for style, frame in WIDEST_LOOKS:
            show.put_card(step | {"style": style, "frame": frame})
            expect(page.locator(f"#look.style-{style}")).to_be_attached()
            mask = covered(page)
            assert 0.08 < share_of(mask) <= 0.2, (kind, style)
            assert mask.crop([edge // 2 for edge in CLEAR_AREA]).getbbox() is None, (kind, style)
            assert mask.getbbox()[3] <= CLEAR_AREA[3] // 2, (kind, style)  # Below it are TikTok's comments.
            assert min(page.evaluate(SIZES)) >= 28, (kind, style)


def test_pages_and_turns_keep_in_view_whoever_matters(show, watch):
    play(show, card_of(12))
    page = watch()
    expect(page.locator("[data-slot]:visible")).to_have_count(12)
    show.put_card(card_of(13))
    expect(page.locator(".page")).to_have_count(2)

    show.put_card(card_of(13, id="k", kind="knockout", rotation=1))
    show.press("start")
    show.send(*(votes_for(n, 90 - n) for n in range(13)))
    staying = page.locator('[data-slot="s0"].leader:not(.away), [data-slot="s12"].in-danger:not(.away)')
    expect(staying).to_have_count(2)
    for in_turn in (7, 10):
        # `expect` ends up looking once a second, and could miss a turn of one second every time.
        wait_until(page.locator(f'[data-slot="s{in_turn}"]:not(.away)').count)
        assert (staying.count(), page.locator(".lane:not(.away)").count()) == (2, 10)
    show.press("end")
    expect(page.locator("#result")).to_have_text("Tersingkir Maya", use_inner_text=True, ignore_case=True)

    show.put_card(card_of(3, id="s", kind="solo", grace=5, duration=10))
    show.press("start")
    show.send(vote_for_first(5))
    show.advance(11)
    expect(page.locator(".counting-words")).to_be_visible()
    show.advance(4)
    for role, slot in (("stage", "s1"), ("next", "s2"), ("leader", "s0")):
        expect(page.locator(f'[data-role="{role}"]:visible')).to_have_attribute("data-slot", slot)

    show.part(Shows).visibility.set_hidden(True)
    expect(page.locator(".layer > *")).to_have_count(0)
    assert covered(page).getbbox() is None
