import pytest
from playwright.sync_api import expect

from tests.support.chromium import OVERLAY
from tests.support.overlay import overlay_url


@pytest.fixture
def watch(open_page):
    """Opens a show's overlay as OBS would, and waits for its socket."""

    def watch_(show, query="", viewport=OVERLAY):
        page = open_page(overlay_url(show) + query, viewport)
        expect(page.locator("#stage")).to_have_attribute("data-link", "up")
        return page

    return watch_
