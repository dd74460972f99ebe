"""A real browser, for tests, benches and the pictures in the docs."""

import os
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
OVERLAY = {"width": 640, "height": 720}

# For tests: it opens a page for a third of the CPU. Benches and pictures use the whole browser.
HEADLESS_SHELL = "chromium-headless-shell"
# A tab keeps its frame from page to page, for a tenth less CPU. The flag replaces Playwright's, so it repeats that one.
KEEP_FRAMES = "--enable-features=CDPScreenshotNewSurface,RenderDocument:level/crashed-frame"
_USUAL_PLACES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium(*preferred):
    places = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else (*preferred, *_USUAL_PLACES)
    return next((Path(found) for place in places if (found := shutil.which(place))), None)


@contextmanager
def chromium(*preferred, flags=()):
    program = find_chromium(*preferred)
    with sync_playwright() as driver, closing(driver.chromium.launch(executable_path=program, args=flags)) as one:
        yield one
