"""In a rush of gifts an overlay draws less often, on the page's own clock, which these tests hold still."""

import pytest
from playwright.sync_api import expect

from tests.support.overlay import card_of, play, votes_for

HEAR_SCORES = """() => document.getElementById("stage").addEventListener("scores", ({ detail }) => {
  document.body.dataset.heard = detail.slots.find((slot) => slot.id === "s0").votes;
})"""
LOOP_STATES = """() => [...new Set(document.getAnimations()
  .filter((animation) => animation.effect.getTiming().iterations === Infinity).map((loop) => loop.playState))]"""


@pytest.fixture
def rush(show, watch):
    """Returns the page, and the votes that it showed on hearing each of six gifts."""

    def rush_(kind):
        play(show, card_of(3, kind=kind))
        page, shown = watch(show), []
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.reload()  # Or a timer that was set on the real clock would still fire.
        expect(page.locator("#stage")).to_have_attribute("data-link", "up")
        page.evaluate(HEAR_SCORES)
        for count in range(1, 7):
            show.send(votes_for(0, 1))
            expect(page.locator("body")).to_have_attribute("data-heard", str(count))
            shown.append(int(page.locator('[data-slot="s0"]').get_attribute("data-votes")))
        return page, shown

    return rush_


def test_a_rush_is_drawn_on_the_beat_and_then_all_is_as_before(show, rush):
    page, shown = rush("arena")
    first = page.locator('[data-slot="s0"]')
    assert shown[0] == 1
    assert shown[-1] <= 3

    page.clock.run_for(250)
    assert first.get_attribute("data-votes") == "6"
    assert page.evaluate(LOOP_STATES) == ["paused"]

    page.clock.run_for(1500)
    assert page.evaluate(LOOP_STATES) == ["running"]
    show.send(votes_for(0, 1))
    expect(first).to_have_attribute("data-votes", "7")


def test_the_end_of_a_round_does_not_wait_for_the_beat(show, rush):
    page, _ = rush("arena")
    show.press("end")
    expect(page.locator("#show")).to_have_attribute("data-state", "finished")
    assert page.locator('[data-slot="s0"]').get_attribute("data-votes") == "6"


def test_the_small_wall_draws_every_gift(rush):
    assert rush("wall")[1] == [1, 2, 3, 4, 5, 6]
