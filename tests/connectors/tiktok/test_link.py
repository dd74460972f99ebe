"""The link with its real child process."""

import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from msgspec.structs import replace

from connectors.tiktok import process
from connectors.tiktok.link import TikTokLink
from games.refusal import Refused
from runtime.children import start_child
from tests.support.tiktok_listener import QUICK
from tests.support.tiktok_messages import gift
from tests.support.tiktok_stand_in import GIFT_LIST, LOOKUP, SIGN, wait_until

ROOT = Path(__file__).resolve().parents[3]


def children(pid=None):
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        try:
            if "connectors.tiktok.child" in child.cmdline():
                found.append(child)
        except psutil.Error:
            continue
    return found


def is_gone(child):
    try:
        return child.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def unforked(monkeypatch):
    """The child starts as Panggung starts it, and takes its seconds."""
    monkeypatch.setattr("connectors.tiktok.process.start_child", start_child)


@pytest.fixture
def started(monkeypatch):
    """Every child so far. A forked one cannot be found by its command line."""
    start, processes = process.start_child, []

    def start_and_note(module):
        child = start(module)
        processes.append(psutil.Process(child.pid))
        return child

    monkeypatch.setattr(process, "start_child", start_and_note)
    return processes


@pytest.fixture
def make_link(tiktok, heard):
    links = []

    def make(**timings):
        links.append(TikTokLink(heard, tiktok.url, replace(QUICK, **timings)))
        return links[-1]

    tiktok.go_live()
    yield make
    for link in links:
        link.close()


def test_the_child_exists_from_connect_to_disconnect(tiktok, heard, unforked, make_link):
    link = make_link()
    assert not children()
    link.connect("nobody", None)
    heard.wait_for("waiting", "unknown_handle")
    link.connect("ayu", " secret\n")
    tiktok.wait_for_client()
    link.connect("ayu", "secret")
    assert len(link.fetch_gift_list(None, "ID", None)) == 3
    child = children()[-1]
    assert "secret" not in str([child.cmdline(), child.environ().get("SIGN_API_KEY")])
    assert [request.headers["X-Api-Key"] for request in tiktok.asked(SIGN)] == ["secret"]

    tiktok.push(gift(1), gift(2))
    link.disconnect()
    assert heard.status.connection == "off"
    assert heard.story() == ["began 1", "1", "2"]
    assert is_gone(child)


def test_a_hung_or_killed_child_is_replaced_within_the_quota(tiktok, heard, started, make_link):
    link = make_link(hang=2, quota=((2, 3600),))
    link.connect("ayu", None)
    heard.wait_for("connected")
    started[-1].suspend()
    tiktok.backlog.append(gift(1))
    heard.wait_for_gifts(1)
    heard.wait_for("connected")

    started[-1].kill()
    heard.wait_for("reconnecting", "rate_limited")
    assert len(tiktok.asked(SIGN)) == 2
    link.connect("ayu", None)
    heard.wait_for("connected")

    link.close()
    assert [is_gone(child) for child in started] == [True] * 3
    assert "ended" not in heard.story()


def test_a_connect_can_be_taken_back_and_made_again_at_once(heard, unforked, make_link):
    link = make_link()
    for _ in range(3):
        link.connect("ayu", None)
        link.disconnect()
        assert heard.status.connection == "off"
    assert not children()
    link.connect("ayu", None)
    heard.wait_for("connected")


def test_the_gift_list_needs_no_live_and_leaves_no_child(tiktok, heard, started, make_link):
    tiktok.answer(GIFT_LIST, 403)
    with pytest.raises(Refused, match="blocked"):
        make_link().fetch_gift_list(None, "ID", None)
    assert [is_gone(child) for child in started] == [True]
    assert not heard.calls
    assert not tiktok.asked(LOOKUP)


def test_an_installed_copy_connects_and_its_child_dies_with_it(tiktok, tmp_path):
    app = tmp_path / "panggung" / "_app"
    for package in ("connectors", "games", "runtime", "services"):
        shutil.copytree(ROOT / package, app / package, copy_function=shutil.copyfile)  # Wine 8 cannot copy2.
    program = f"""
import sys, time, unittest.mock
sys.path.insert(0, {str(app)!r})
from connectors.tiktok.link import TikTokLink
TikTokLink(unittest.mock.Mock(), {tiktok.url!r}).connect("ayu", None)
assert not {{"TikTokLive", "httpx", "flask", "sqlalchemy"}} & set(sys.modules)
time.sleep(120)
"""
    tiktok.go_live()
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stderr=subprocess.PIPE) as parent:
        try:
            tiktok.wait_for_client()
            child = children(parent.pid)[-1]
            assert str(app.resolve()) in child.cmdline()
        finally:
            parent.kill()
        wait_until(lambda: is_gone(child))
        assert parent.stderr.read() == b""
