import socket
import threading
from contextlib import ExitStack, closing

import httpx
import pytest
from flask import Flask
from flask_sock import Sock
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from runtime.server import HTTP_WORKERS, Server
from tests.support.show import PATIENCE

UPGRADE = (
    b"GET /echo HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture
def server():
    app = Flask(__name__)
    app.add_url_rule("/", "page", lambda: "page", methods=["GET", "POST"])

    @Sock(app).route("/echo")
    def echo(ws):
        while (text := ws.receive()) != "bye":
            ws.send("x" * 8_000_000 if text == "big" else text)

    server = Server(socket.create_server(("127.0.0.1", 0)), app)
    server.prepare()
    threading.Thread(target=server.serve, daemon=True).start()
    server.address = "{}:{}".format(*server.bind_addr)
    yield server
    server.stop()


def open_socket(server):
    return connect(f"ws://{server.address}/echo", max_size=None, compression=None, proxy=None)


def exchange(server, request):
    with closing(socket.create_connection(server.bind_addr, PATIENCE)) as raw:
        raw.sendall(request)
        return raw.makefile("rb").read()


def test_pages_are_served_while_more_sockets_are_open_than_there_were_workers(server):
    with ExitStack() as stack:
        sockets = [stack.enter_context(open_socket(server)) for _ in range(HTTP_WORKERS + 4)]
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
