import gc
import os
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import HealthCheck, Phase, settings
from playwright.sync_api import Error, expect
from werkzeug.security import generate_password_hash

from services.siege import accounts
from tests.support import reuse
from tests.support.chromium import DESKTOP, HEADLESS_SHELL, chromium, find_chromium
from tests.support.forked_child import fork_tiktok_children
from tests.support.show import PATIENCE, Show

# Shrinking a failure can take minutes. `--hypothesis-profile=default` does it.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")
expect.set_options(timeout=PATIENCE * 1000)


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # One more, since a browser test often waits.


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all that was imported.
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _quick_apps(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        reuse.share_routes(patch)
        reuse.share_empty_database(patch, tmp_path_factory.mktemp("shared"))
        reuse.share_compiled_sql(patch)
        fork_tiktok_children(patch)
        patch.setattr(accounts, "generate_password_hash", partial(generate_password_hash, method="scrypt:256:8:1"))
        yield


@pytest.fixture
def show(tmp_path):
    with Show(tmp_path / "data") as running:
        yield running


# Playwright keeps an event loop running in this thread, so a test that needs a loop of its own runs it in another.
@pytest.fixture(scope="session")
def browser():
    if find_chromium(HEADLESS_SHELL) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium found. Install it, or set CHROMIUM.")
    with chromium(HEADLESS_SHELL) as one:
        yield one


@pytest.fixture
def open_page(browser):
    """Opens a URL as a new person, with their own cookies. A script error or a broken CSP rule fails the test."""
    contexts, errors = [], []

    def open_(url, viewport=DESKTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        for page in context.pages:
            with suppress(Error):
                page.goto("about:blank")  # Closing a page that is on its way to another can hang for ever.
        context.close()
    assert errors == []
