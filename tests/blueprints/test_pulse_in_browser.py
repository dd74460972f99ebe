"""Pages whose socket dies without a word."""

import pytest
from playwright.sync_api import expect

from runtime.http import open_socket
from runtime.http.open_socket import OpenSocket
from tests.support.overlay import overlay_url
from tests.support.show import card
from tests.support.waiting import wait_until

COUNT_MESSAGES = """
window.heard = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); this.addEventListener("message", ({ data }) => heard.push(data)); }
};
"""


@pytest.fixture
def open_on_a_paused_clock(show, open_page, monkeypatch):
    monkeypatch.setattr(open_socket, "LOOK_EVERY_SECONDS", 0.02)
    show.put_card(card())
    show.begin_live()

    def open_(url):
        page = open_page("about:blank")
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.add_init_script(COUNT_MESSAGES)
        page.goto(url)
        wait_until(lambda: page.evaluate("heard.length"))
        return page

    return open_


def let_pass(page, seconds, until):
    """In steps, since the server's part takes real time."""
    wait_until(lambda: page.clock.run_for(round(seconds * 1000)) or until())


def test_a_quiet_socket_is_kept_and_its_sign_of_life_disturbs_nothing(show, open_on_a_paused_clock):
    page = open_on_a_paused_clock(overlay_url(show))
    expect(page.locator("#stage")).to_have_attribute("data-link", "up")
    reopened = []
    page.on("websocket", lambda socket: reopened.append(socket))
    for answers in range(1, 5):
        page.clock.run_for(6_000)
        wait_until(lambda: page.evaluate("heard").count("!") == answers)  # noqa: B023 - called at once

    show.press("start")
    expect(page.locator("#show")).to_have_attribute("data-state", "running")
    assert reopened == []


def test_beranda_says_that_a_silent_server_is_lost_and_catches_up_afterwards(show, open_on_a_paused_clock):
    page = open_on_a_paused_clock(show.login_link())
    lost = page.locator("#server-lost")
    with pytest.MonkeyPatch.context() as silence:
        silence.setattr(OpenSocket, "_send", lambda reader, texts: None)
        show.press("start")
        let_pass(page, 0.2, until=lost.is_visible)

    let_pass(page, 2, until=page.get_by_role("button", name="Jeda").is_visible)
    expect(lost).to_be_hidden()


def test_a_page_that_was_closed_for_a_missed_ping_connects_again(show, open_on_a_paused_clock):
    page = open_on_a_paused_clock(show.login_link())
    with pytest.MonkeyPatch.context() as missed:
        missed.setattr(OpenSocket, "_send", lambda reader, texts: reader._ws.close(1008))
        expect(page.locator("#server-lost")).to_be_visible()

    let_pass(page, 2, until=page.locator("#server-lost").is_hidden)
