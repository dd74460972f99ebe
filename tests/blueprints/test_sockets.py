"""A page's socket, on a route whose content the test controls."""

import random
import socket
import threading

import pytest
from flask import Blueprint, Flask
from flask_babel import Babel
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from blueprints import sockets
from blueprints.parts import provide
from runtime.http import gateway, open_socket
from runtime.http.server import Server
from runtime.hub import Hub
from tests.support.waiting import PATIENCE, wait_until

HUGE = random.Random(1).randbytes(4_000_000).hex()


class Board:
    def __init__(self):
        self.text, self.hub = "first", Hub()

    def show(self, text):
        self.text = text
        self.hub.publish(["board"])

    def fragments(self):
        if self.text == "fault":
            raise ZeroDivisionError
        return [sockets.Fragment(str, "fixed"), sockets.Fragment(str, self.text)]

    def open(self, **options):
        return connect(f"ws://127.0.0.1:{self.port}/ws", max_size=None, compression=None, proxy=None, **options)


@pytest.fixture
def board():
    board, app, bp = Board(), Flask(__name__), Blueprint("board", __name__)
    sockets.socket_route(bp, "/ws", "anyone")(lambda ws: sockets.stream(ws, ["board"], board.fragments, pause=0))
    Babel(app)
    sockets.install(app)
    provide(app, board.hub)
    app.register_blueprint(bp)
    server = Server(socket.create_server(("127.0.0.1", 0)), app)
    board.port = server.bind_addr[1]
    server.prepare()
    threading.Thread(target=server.serve, daemon=True).start()
    yield board
    board.hub.close()
    server.stop()


def read_until(ws, text):
    read = [ws.recv(PATIENCE)]
    while read[-1] != text:
        read.append(ws.recv(PATIENCE))
    return read


def flood(board, ws, count):
    for number in range(count):
        board.show(f"{number}{HUGE}")
        read_until(ws, board.text)


def test_a_page_gets_everything_at_first_and_then_only_what_changed(board):
    with board.open() as ws:
        assert read_until(ws, "first") == ["fixed", "first"]
        board.show("second")
        assert ws.recv(PATIENCE) == "second"


def test_a_quiet_page_that_asks_is_given_a_sign_of_life(board, monkeypatch):
    monkeypatch.setattr(open_socket, "LOOK_EVERY_SECONDS", 0.01)
    with board.open() as ws:
        read_until(ws, "first")
        ws.send("?")
        assert ws.recv(PATIENCE) == open_socket.SIGN_OF_LIFE
        board.show("second")
        assert ws.recv(PATIENCE) == "second"


def test_a_slow_page_holds_up_no_other_and_catches_up_with_the_latest(board):
    with board.open(max_queue=0) as slow, board.open() as quick:
        flood(board, quick, 8)
        board.show("last")
        assert len([text for text in read_until(slow, "last") if text.endswith(HUGE)]) < 8


def test_a_page_that_stays_stalled_is_cut(board, monkeypatch):
    monkeypatch.setattr(gateway, "STALL_SECONDS", 0.05)
    with board.open(max_queue=0, close_timeout=0):
        wait_until(lambda: board.hub.readers("board") == 1)
        board.show(HUGE * 3)
        wait_until(lambda: board.hub.readers("board") == 0)


def test_a_fault_in_one_page_closes_it_and_the_next_is_served(board):
    board.show("fault")
    with board.open() as ws, pytest.raises(ConnectionClosed):
        ws.recv(PATIENCE)
    board.show("mended")
    with board.open() as ws:
        assert read_until(ws, "mended") == ["fixed", "mended"]
