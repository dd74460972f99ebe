"""Quick pins for what bench/drill does for real."""

import errno
import mimetypes
import os
import signal
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing

import pytest

from blueprints.nametag import menu
from services.access import Access
from services.world import DATABASE_NAME
from tests.support.forked import ForkedProgram, run_forked
from tests.support.show import PATIENCE, Show, card, run, wait_until
from tests.support.tiktok_messages import gift
from tests.support.tiktok_stand_in import StandIn

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Needs signals and limits that Windows lacks.")


def test_setting_the_clock_back_logs_nobody_out(show, monkeypatch):
    owner, real_time = show.owner(), time.time
    monkeypatch.setattr(time, "time", lambda: real_time() - 3600)
    assert owner.delete("/live").status_code == 204


def no_space(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_page_that_meets_a_full_disk_outside_the_database_says_so(show, monkeypatch):
    show.put_card(card())
    owner = show.owner()
    monkeypatch.setattr(tempfile, "mkdtemp", no_space)
    assert "The disk is full" in owner.post("/rehearsal?lang=en").text


def test_keys_that_cannot_be_written_say_why_and_leave_the_login_link_unspent(show, monkeypatch):
    link, client = show.login_link(), show.client(params={"lang": "en"})
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", no_space)
        refused = client.get(link)
    assert (refused.status_code, "The disk is full" in refused.text) == (409, True)
    assert show.part(Access).devices == []
    assert client.get(link, follow_redirects=True).status_code == 200


def test_files_keep_their_types_whatever_the_windows_registry_says(tmp_path):
    for suffix in (".js", ".css", ".svg", ".woff2"):
        mimetypes.add_type("text/plain", suffix)
    files = ("js/live.js", "css/base.css", "logo.svg", "vendor/cinzel.woff2")
    with Show(tmp_path / "data") as show:
        types = [show.client().get(f"/static/{file}").headers["Content-Type"].partition(";")[0] for file in files]
    assert types == ["text/javascript", "text/css", "image/svg+xml", "font/woff2"]


@posix_only
@pytest.mark.parametrize("command", [["token"], ["serve", "--port", "0", "--no-browser"]])
def test_a_disk_that_takes_no_byte_at_the_start_gives_one_line(tmp_path, command):
    import resource

    result = run(*command, "--data", tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    (line,) = result.stderr.splitlines()
    assert (result.returncode, str(tmp_path) in line) == (1, True)


def test_a_database_locked_even_for_reading_at_the_start_gives_one_line(show):
    show.stop()
    with closing(sqlite3.connect(show.data / DATABASE_NAME)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        (line,) = run_forked("--data", show.data, "--port", 0, "--no-browser").stderr.splitlines()
    assert "Another program has locked" in line


@posix_only
def test_closing_while_gifts_are_held_keeps_them_for_the_next_start(tmp_path):
    with StandIn() as tiktok, ForkedProgram(tmp_path / "data", tiktok_url=tiktok.url) as program:
        tiktok.go_live()
        program.put_card(card())
        program.connect()
        tiktok.wait_for_client()
        with closing(sqlite3.connect(program.data / DATABASE_NAME, timeout=PATIENCE)) as other:
            other.execute("BEGIN IMMEDIATE")
            tiktok.push(gift(id=1))
            wait_until(lambda: "Nothing can be saved" in program.output.read_text("utf-8"))
            program.process.send_signal(signal.SIGINT)
            program.process.wait(PATIENCE)
        assert "will be counted at the next start" in program.output.read_text("utf-8")
    with Show(tmp_path / "data") as show:
        show.sync()
        assert show.wall()["received"] == 1


def test_players_take_turns_to_be_drawn_and_the_overlay_waits_for_none_of_them(show, monkeypatch):
    drawing, freed, listed_rooms = [], threading.Event(), menu._listed_rooms

    def slowly():
        drawing.append(1)
        freed.wait(PATIENCE)
        return listed_rooms()

    show.put_card(card())
    monkeypatch.setattr(menu, "_listed_rooms", slowly)
    with ExitStack() as stack:
        players = [stack.enter_context(show.socket("/nametag/ws")) for _ in range(8)]
        stack.callback(freed.set)
        wait_until(lambda: drawing)
        with show.socket(f"{show.wall()['overlay']}/socket") as overlay:
            assert overlay.recv(PATIENCE)
        assert len(drawing) == 1
        freed.set()
        assert all(player.recv(PATIENCE) for player in players)
