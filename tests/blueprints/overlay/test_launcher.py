"""Getting the overlay into OBS, which serves a local file from http://absolute/, and into LIVE Studio."""

import re
from base64 import b64encode

from playwright.sync_api import expect

from tests.support.overlay import card_of, play, votes_for

LAUNCHER = "http://absolute/C:/panggung-portrait.html"


def serve_as_obs_does(page, text):
    """Without Playwright's routes, which switch off the browser's cache."""
    tools = page.context.new_cdp_session(page)
    answer = {"responseCode": 200, "responseHeaders": [{"name": "Content-Type", "value": "text/html"}]}
    answer["body"] = b64encode(text).decode()
    tools.on(
        "Fetch.requestPaused", lambda e: tools.send("Fetch.fulfillRequest", answer | {"requestId": e["requestId"]})
    )
    tools.send("Fetch.enable", {"patterns": [{"urlPattern": "http://absolute/*"}]})


def test_from_obs_origin_the_launcher_opens_the_overlay_and_next_time_waits_for_it(show, open_page, monkeypatch):
    monkeypatch.undo()  # The browser may cache only what Panggung lets it.
    show.put_card(card_of(2))
    obs = open_page("about:blank", new=True)
    serve_as_obs_does(obs, show.owner().get("/obs/launcher?portrait=1").content)

    obs.goto(LAUNCHER, wait_until="commit")
    expect(obs.locator("#layer-card [data-slot]")).to_have_count(2)

    obs.goto("about:blank")
    show.stop()
    with obs.expect_event("requestfailed"):
        obs.goto(LAUNCHER, wait_until="commit")
    show.start()
    expect(obs.locator("#layer-card [data-slot]")).to_have_count(2)


def test_the_link_for_live_studio_follows_the_show(show, open_page):
    play(show, card_of(2))
    link = re.search(r'"(http://panggung\.localhost:\d+/overlay/.+?/stage)"', show.owner().get("/obs").text)[1]
    studio = open_page(link)

    show.send(votes_for(1, 40))

    expect(studio.locator('[data-slot="s1"]')).to_have_attribute("data-votes", "40")
