"""Chromium's tabs, wiped and used again: with the scripts and styles in memory, a page loads for half the CPU."""

from contextlib import suppress

from flask import Flask
from playwright.sync_api import Error, Page

from tests.support.chromium import DESKTOP

_KEPT = 4
_LASTING = {"clock", "context", "add_init_script", "emulate_media", "expose_function", "on", "once", "pdf"}


def let_static_files_be_cached(patch):
    send = Flask.send_static_file

    def cached(app, filename):
        response = send(app, filename)
        response.headers["Cache-Control"] = "max-age=3600"
        return response

    patch.setattr(Flask, "send_static_file", cached)


class _Tab(Page):
    """What a test does through `_LASTING` cannot be wiped."""

    def __getattribute__(self, name):
        if name in _LASTING:
            self.can_be_wiped = False
        return super().__getattribute__(name)


class Tabs:
    """`origin` is the one address that later tests come back to."""

    def __init__(self, browser, origin):
        self.errors = []
        self._browser, self._origin, self._free, self._lent = browser, origin, [], []

    def lend(self, viewport=DESKTOP, reduced_motion="no-preference", *, new=False, **options):
        """A blank tab with no cookies and nothing stored. Only a `new` one has an empty cache, or takes `options`."""
        if self._free and not (new or options):
            context, page = self._free.pop()
            page.set_viewport_size(viewport)
            page.emulate_media(reduced_motion=reduced_motion)
        else:
            context = self._browser.new_context(viewport=viewport, reduced_motion=reduced_motion, **options)
            page = context.new_page()
            page.on("pageerror", lambda error: self.errors.append(str(error)))
            page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
            page.__class__ = _Tab
        page.can_be_wiped = not options
        self._lent.append((context, page))
        return page

    def take_back(self):
        while self._lent:
            context, page = self._lent.pop()
            if len(self._free) < _KEPT and self._wiped(context, page):
                self._free.append((context, page))
                continue
            for page in context.pages:
                with suppress(Error):
                    page.goto("about:blank")  # Closing a page that is on its way to another can hang for ever.
            context.close()

    def _wiped(self, context, page):
        if not (page.can_be_wiped and context.pages == [page] and page.url.startswith(f"{self._origin}/")):
            return False
        try:
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
            page.goto("about:blank")
            page.unroute_all(behavior="ignoreErrors")
            page.mouse.move(-1, -1)
            page.mouse.up()
        except Error:
            return False
        context.clear_cookies()
        return True
