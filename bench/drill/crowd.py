"""Stalled readers, too many sockets, and crowds of idle, slow and flooding connections."""

import multiprocessing
import selectors
import socket
import time
from collections import Counter
from contextlib import ExitStack, suppress

from bench.drill.rig import require, wait_for
from blueprints.sockets import SOCKET_CAPS

SLOWEST_ANSWER = 2
MAX_CROWD_SECONDS = 120
_UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: drill\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
# How many connections, and what each sends when it opens and after every answer.
CROWDS = {
    "idle": (1000, b""),
    "slow headers": (1000, b"GET / HTTP/1.1\r\nHost: dr"),
    "slow bodies": (1000, b"POST /healthz HTTP/1.1\r\nHost: drill\r\nContent-Length: 2000\r\n\r\nname="),
    "slow uploads": (300, b"POST /healthz HTTP/1.1\r\nHost: drill\r\nContent-Length: 200000\r\n\r\nname="),
    "flooding": (1000, b"GET / HTTP/1.1\r\nHost: drill\r\n\r\n"),
}


def idle_connections(stack, port, count):
    for _ in range(count):
        stack.enter_context(socket.create_connection(("127.0.0.1", port)))


def stalled_socket(port, path):
    """Asks for a WebSocket, and then reads nothing."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.settimeout(30)
    raw.connect(("127.0.0.1", port))
    raw.sendall(_UPGRADE.format(path).encode())
    return raw


def sockets(rig):
    rig.go_on_air()
    with ExitStack() as held:

        def status(path):
            return int(held.enter_context(stalled_socket(rig.program.port, path)).recv(12)[9:])

        cap, overlay = SOCKET_CAPS["overlay"], f"{rig.overlay}/socket"
        answers = [status(overlay) for _ in range(cap + 8)]
        require(answers == [101] * (cap - 1) + [503] * 9, f"beside one overlay, the next sockets got {answers}")
        rig.wait_for_votes()
        yield f"{cap - 1} stalled overlays: more get 503, and the healthy one keeps moving"
        took = wait_for("stalled sockets to be dropped", lambda: status(overlay) == 101, step=1)
        yield f"their seats were freed after {took:.0f} s"
    with ExitStack() as held:
        cap = SOCKET_CAPS["player"]
        players = [held.enter_context(stalled_socket(rig.program.port, "/nametag/ws")) for _ in range(cap + 50)]
        answers = Counter(int(player.recv(12)[9:]) for player in players)
        require(answers == {101: cap, 503: 50}, f"{len(players)} players' sockets got {answers}")
        yield f"{cap} stalled players, and 50 more refused: {_time_the_trusted(rig)}"
    yield rig.check_ledger()


def crowds(rig):
    rig.go_on_air()
    yield f"nobody: {_time_the_trusted(rig)}"
    spawning = multiprocessing.get_context("spawn")
    for name, (count, request) in CROWDS.items():
        gathered = spawning.Event()
        crowd = spawning.Process(target=_be_a_crowd, args=(rig.program.port, count, request, gathered))
        crowd.start()
        try:
            wait_for("the crowd", gathered.is_set)
            yield f"{count} {name}: {_time_the_trusted(rig)}"
        finally:
            crowd.kill()
            crowd.join()
    yield rig.check_ledger()


def _time_the_trusted(rig):
    """Each on a new connection, as after a reload."""
    closing = {"Connection": "close"}
    obs = rig.program.client(headers=closing)

    def open_socket(path, client=None):
        with rig.program.socket(path, client, max_queue=None) as ws:
            ws.recv(30)

    def next_vote():
        updates = rig.updates
        wait_for("a vote", lambda: rig.updates > updates, step=0.005)

    asks = {
        "Beranda": lambda: rig.owner.get("/", headers=closing).raise_for_status(),
        "its socket": lambda: open_socket("/ws", rig.owner),
        "overlay": lambda: obs.get(rig.overlay).raise_for_status(),
        "its script": lambda: obs.get("/static/overlay/main.js").raise_for_status(),
        "its own socket": lambda: open_socket(f"{rig.overlay}/socket"),
        "next vote": next_vote,
    }
    slowest = dict.fromkeys(asks, 0)
    for _ in range(10):
        for name, ask in asks.items():
            began = time.monotonic()
            ask()
            slowest[name] = max(slowest[name], time.monotonic() - began)
    report = "slowest of 10: " + ", ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in slowest.items())
    rig.in_time(max(slowest.values()), SLOWEST_ANSWER)
    return report


def _be_a_crowd(port, count, request, gathered):
    """Whoever is turned away comes straight back."""
    selector, until = selectors.DefaultSelector(), time.monotonic() + MAX_CROWD_SECONDS
    while time.monotonic() < until:
        for _ in range(count - len(selector.get_map())):
            with suppress(OSError):
                raw = socket.create_connection(("127.0.0.1", port), timeout=5)
                selector.register(raw, selectors.EVENT_READ)
                raw.sendall(request)
        gathered.set()
        for key, _ in selector.select(0.1):
            with suppress(OSError):
                if key.fileobj.recv(65536):
                    key.fileobj.sendall(request)
                    continue
            selector.unregister(key.fileobj)
            key.fileobj.close()
