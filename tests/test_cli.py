import json
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from services.world import DATABASE_NAME
from tests.support.forked import ForkedProgram, run_forked
from tests.support.show import PATIENCE, Program, card, wait_until
from tests.support.tiktok_messages import gift
from tests.support.tiktok_stand_in import StandIn


def one_line(result):
    assert result.returncode != 0
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


def serve(data, port=0):
    return run_forked("--data", data, "--port", port, "--no-browser")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_port_in_use_gives_one_line_and_changes_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in one_line(serve(tmp_path / "data", port))
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_written_gives_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in one_line(serve(tmp_path / "file" / "data"))


def test_a_database_from_a_newer_release_gives_one_line_and_changes_nothing(show):
    show.stop()
    with closing(sqlite3.connect(show.data / DATABASE_NAME)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")

    def contents():
        return {path: path.read_bytes() for path in show.data.iterdir() if path.is_file() and path.suffix != ".lock"}

    before = contents()
    assert "newer release" in one_line(serve(show.data))
    assert contents() == before


def test_replay_prints_json_lines_and_stops_with_status_2_at_a_bad_one(tmp_path):
    script = tmp_path / "script.jsonl"
    script.write_text('{"game": "wall"}\n{"do": "start"}\nnonsense\n')
    result = run_forked("replay", script)
    assert json.loads(result.stdout) == {"file": str(script), "line": 2, "refused": "no_card"}
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert result.stderr.startswith(f"{script}:3: ")
    assert "cannot be read" in one_line(run_forked("replay", tmp_path / "missing.jsonl"))


@pytest.fixture
def on_air(request, tmp_path):
    with StandIn() as tiktok, request.param(tmp_path / "data", tiktok_url=tiktok.url) as program:
        tiktok.go_live()
        program.put_card(card())
        program.connect(" https://www.tiktok.com/@Host/live?lang=id ")
        program.press("start")
        tiktok.wait_for_client()
        yield program, tiktok


@pytest.mark.parametrize("on_air", [ForkedProgram], indirect=True)
def test_after_a_kill_no_vote_that_was_shown_is_lost_and_none_counts_twice(on_air):
    program, tiktok = on_air
    tiktok.push(gift(id=1, count=4, group=7, sent=tiktok.now()), gift(id=2, gift=5269, count=3, sent=tiktok.now()))
    wait_until(lambda: program.wall()["votes"]["b"] == 3)
    children = psutil.Process(program.process.pid).children(recursive=True)
    assert children

    program.kill()
    wait_until(lambda: all(map(is_gone, children)))
    tiktok.push(gift(id=3, count=6, group=7, end=True, sent=tiktok.now()))
    program.start()

    wait_until(lambda: program.wall()["received"] >= 9)
    wall = program.wall()
    assert (wall["state"], wall["votes"], wall["received"]) == ("running", {"a": 6, "b": 3}, 9)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
@pytest.mark.parametrize("on_air", [Program], indirect=True)
def test_a_second_copy_is_refused_and_ctrl_c_ends_both_processes_quietly(on_air):
    program, _ = on_air
    assert "already running" in one_line(serve(program.data))
    assert program.owner().get("/").is_success
    server = psutil.Process(program.process.pid)
    processes = [server, *server.children(recursive=True)]

    for process in processes:
        process.send_signal(signal.SIGINT)

    assert program.process.wait(PATIENCE) == 0
    wait_until(lambda: all(map(is_gone, processes)))
    assert "Traceback" not in program.output.read_text("utf-8")
