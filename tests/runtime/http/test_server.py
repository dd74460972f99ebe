import itertools
import re
import select
import socket
import threading
from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx
import pytest
from flask import Flask, request
from flask_sock import Sock
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from runtime.http import lane, lobby
from runtime.http.server import PUBLIC_WORKERS, Server
from tests.support.waiting import PATIENCE, wait_until

UPGRADE = (
    b"GET /echo HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture
def server():
    app = Flask(__name__)
    app.add_url_rule("/", "page", lambda: "page", methods=["GET", "POST"])
    app.add_url_rule("/body", "body", lambda: request.get_data(), methods=["POST"])
    app.add_url_rule("/stuck", "stuck", lambda: stuck.append(1) or str(freed.wait(PATIENCE)))
    app.config["MAX_CONTENT_LENGTH"] = 1_000_000
    stuck, freed = [], threading.Event()

    @Sock(app).route("/echo")
    def echo(ws):
        while (text := ws.receive()) != "bye":
            ws.send("x" * 8_000_000 if text == "big" else text)

    server = Server(socket.create_server(("127.0.0.1", 0)), app, is_trusted=lambda head: b"?trusted" in head)
    server.stuck = stuck
    server.prepare()
    threading.Thread(target=server.serve, daemon=True).start()
    server.address = "{}:{}".format(*server.bind_addr)
    yield server
    freed.set()
    server.stop()


def open_socket(server):
    return connect(f"ws://{server.address}/echo", max_size=None, compression=None, proxy=None)


def hold(stack, server, sent):
    raw = stack.enter_context(socket.create_connection(server.bind_addr, PATIENCE))
    raw.sendall(sent)
    return raw


def get(server, path):
    return httpx.get(f"http://{server.address}{path}", trust_env=False, timeout=PATIENCE)


def exchange(server, sent):
    with closing(socket.create_connection(server.bind_addr, PATIENCE)) as raw:
        raw.sendall(sent)
        return raw.makefile("rb").read()


def test_pages_are_served_while_more_sockets_are_open_than_there_were_workers(server):
    with ExitStack() as stack:
        sockets = [stack.enter_context(open_socket(server)) for _ in range(PUBLIC_WORKERS + 4)]
        assert httpx.get(f"http://{server.address}/", trust_env=False).text == "page"
    assert {ws.close_code for ws in sockets} == {1000}


def test_a_large_message_arrives_whole(server):
    with open_socket(server) as ws:
        ws.send("big")
        assert len(ws.recv(PATIENCE)) == 8_000_000


def test_a_quiet_socket_outlives_the_http_timeout(server):
    server.timeout = 0.2
    with open_socket(server) as ws:
        with pytest.raises(TimeoutError):
            ws.recv(0.5)
        ws.send("still here")
        assert ws.recv(PATIENCE) == "still here"


def test_no_http_follows_the_close_frame(server):
    with closing(socket.create_connection(server.bind_addr, PATIENCE)) as raw:
        raw.sendall(UPGRADE)
        reply = raw.makefile("rb")
        while reply.readline() != b"\r\n":
            pass
        raw.sendall(b"\x81\x83\0\0\0\0bye")
        assert reply.read() == b"\x88\x02\x03\xe8"


def test_frames_sent_before_the_upgrade_is_answered_are_refused_rather_than_lost(server):
    assert exchange(server, UPGRADE + b"\x81\x83\0\0\0\0bye").startswith(b"HTTP/1.1 400")


def test_a_huge_body_that_nobody_reads_is_not_waited_for(server):
    assert exchange(server, b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000000\r\n\r\n").endswith(b"page")


def test_stopping_cuts_a_socket_that_will_not_close(server):
    with open_socket(server) as ws:
        server.stop()
        with pytest.raises(ConnectionClosed):
            ws.recv(PATIENCE)


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HTTP/1.1\r\nHo", b"POST /body HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\nhalf"]
)
def test_idle_and_slow_connections_hold_no_worker(server, monkeypatch, sent):
    server.timeout = 10 * PATIENCE
    monkeypatch.setattr(lobby, "WAIT_SECONDS", 10 * PATIENCE)
    with ExitStack() as stack:
        for _ in range(60):
            hold(stack, server, sent)
        assert get(server, "/").text == "page"


def test_a_full_lobby_lets_its_oldest_go_and_keeps_the_trusted(server, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_WAITING", 5)
    monkeypatch.setattr(lobby, "WAIT_SECONDS", 10 * PATIENCE)
    with ExitStack() as stack:
        trusted = hold(stack, server, b"HEAD /?trusted HTTP/1.1\r\nHost: x\r\n\r\n")
        assert trusted.recv(4096).startswith(b"HTTP/1.1 200")
        oldest, *_ = [hold(stack, server, b"") for _ in range(10)]
        assert oldest.recv(1) == b""
        trusted.sendall(b"HEAD /?trusted HTTP/1.1\r\nHost: x\r\n\r\n")
        assert trusted.recv(4096).startswith(b"HTTP/1.1 200")


def test_a_connection_that_never_finishes_its_request_is_closed(server, monkeypatch):
    monkeypatch.setattr(lobby, "WAIT_SECONDS", 0)
    with ExitStack() as stack:
        assert hold(stack, server, b"").recv(1) == b""


def test_the_trusted_is_served_while_the_public_has_filled_its_workers_and_its_queue(server, monkeypatch):
    with ExitStack() as stack:
        for _ in range(PUBLIC_WORKERS):
            hold(stack, server, b"GET /stuck HTTP/1.1\r\nHost: x\r\n\r\n")
        wait_until(lambda: len(server.stuck) == PUBLIC_WORKERS)
        monkeypatch.setattr(lane, "MAX_QUEUED", 1)
        both = [hold(stack, server, b"GET / HTTP/1.1\r\nHost: x\r\n\r\n") for _ in range(2)]
        (refused,), _, _ = select.select(both, [], [], PATIENCE)
        assert refused.recv(4096).startswith(b"HTTP/1.1 503")
        assert get(server, "/?trusted").text == "page"


def test_requests_sent_back_to_back_or_byte_by_byte_are_all_answered_in_order(server):
    def post(body, more=b""):
        return b"POST /body HTTP/1.1\r\nHost: x\r\n%sContent-Length: %d\r\n\r\n%s" % (more, len(body), body)

    with ExitStack() as stack:
        raw = hold(stack, server, post(b"<one>") + post(b"<two>" + b"." * 100_000))
        for byte in post(b"<three>", b"Connection: close\r\n"):
            raw.sendall(bytes([byte]))
        assert re.findall(rb"<(\w+)>", raw.makefile("rb").read()) == [b"one", b"two", b"three"]


@pytest.mark.parametrize("rest", [b"Transfer-Encoding: chunked\r\n\r\nFFFFFFFFF\r\n", b"Content-Length: -1\r\n\r\n"])
def test_an_impossible_length_is_refused_without_waiting_for_it(server, rest):
    server.timeout = 10 * PATIENCE
    assert exchange(server, b"POST /body HTTP/1.1\r\nHost: x\r\nConnection: close\r\n" + rest).startswith(
        b"HTTP/1.1 400"
    )


def test_a_socket_that_floods_is_cut(server):
    def flood(ws):
        for _ in range(2000):
            ws.send("x" * 100)
            ws.recv(PATIENCE)

    with open_socket(server) as ws, pytest.raises(ConnectionClosed):
        flood(ws)


def test_a_closed_socket_leaves_no_thread_behind(server):
    before = set(threading.enumerate())
    with ExitStack() as stack:
        for _ in range(10):
            stack.enter_context(open_socket(server))
    wait_until(lambda: threading.active_count() <= len(before))


@pytest.mark.parametrize(("flooded_from", "rests"), [(0, True), (lane.FLOODED_FROM, False)])
def test_a_lane_rests_between_requests_only_while_it_is_flooded(monkeypatch, flooded_from, rests):
    slept, cpu_seconds = [], itertools.count(step=0.001)
    clock = SimpleNamespace(thread_time=lambda: next(cpu_seconds), sleep=slept.append, monotonic=lambda: 0)
    monkeypatch.setattr(lane, "time", clock)
    monkeypatch.setattr(lane, "FLOODED_FROM", flooded_from)
    answered = threading.Event()
    one = lane.Lane("public", 1, lambda connection: answered.set(), share=0.2)
    one.offer(object())
    answered.wait(PATIENCE)
    one.close(deadline=PATIENCE)
    assert slept == ([pytest.approx(0.004)] if rests else [])
