import gc
import os
from functools import partial

import pytest
from hypothesis import HealthCheck, Phase, settings
from playwright.sync_api import expect
from werkzeug.security import generate_password_hash
from xdist import is_xdist_worker

from services.siege import accounts
from storage import spool
from tests.support import reuse
from tests.support.chromium import DESKTOP, HEADLESS_SHELL, KEEP_FRAMES, chromium, find_chromium
from tests.support.forked import fork_children, preload
from tests.support.show import PATIENCE, Show, free_port
from tests.support.tabs import Tabs, let_static_files_be_cached

_FEW_TESTS = 200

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


@pytest.fixture(scope="session", autouse=True)
def _quick_apps(request, tmp_path_factory):
    ours = tmp_path_factory.getbasetemp()
    of_all_workers = ours.parent if is_xdist_worker(request) else ours
    with pytest.MonkeyPatch.context() as patch:
        reuse.share_routes_and_templates(patch, of_all_workers)
        reuse.share_translations(patch)
        reuse.share_empty_database(patch, tmp_path_factory.mktemp("shared"))
        reuse.share_compiled_sql(patch)
        fork_children(patch)
        if len(request.session.items) > _FEW_TESTS:
            preload()
        patch.setattr(Show, "usual_port", free_port())
        patch.setattr(spool, "RESERVED_BYTES", 4096)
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
    with chromium(HEADLESS_SHELL, flags=[KEEP_FRAMES]) as one:
        yield one


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser, f"http://127.0.0.1:{Show.usual_port}")


@pytest.fixture
def open_page(tabs, monkeypatch):
    """Opens a URL as a new person, with their own cookies. A script error or a broken CSP rule fails the test."""
    let_static_files_be_cached(monkeypatch)
    tabs.errors.clear()

    def open_(url, viewport=DESKTOP, **options):
        page = tabs.lend(viewport, **options)
        page.goto(url)
        return page

    yield open_
    tabs.take_back()
    assert tabs.errors == []
