"""Perang's players over HTTP and sockets, and a stand-in for Discord."""

import json
import re
import threading
import time
from collections import deque
from contextlib import closing
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import ConnectionClosed

from games.siege import movement
from services.siege.realm import RealRealm
from tests.support.show import PATIENCE, wait_until

PASSWORD = "rahasia-123"
WEBHOOK = "https://discord.com/api/webhooks/1234/s3cret-token"


def jakarta(moment):
    return int(datetime.fromisoformat(f"{moment}+07:00").timestamp()) * 1000


# The scripted clock starts on the Friday before.
THURSDAY = jakarta("2027-01-21T12:00")
FIRST_SESSION = jakarta("2027-01-23T01:00")
SIEGE_END = jakarta("2027-01-24T20:00")


def state_of(show):
    return show.part(RealRealm).snapshot.state


def move_clock(show, moment):
    show.advance((moment - show.clock.now()) / 1000)


def arrange(show, change):
    """Change the state directly, for the set-up that a test is not about."""
    realm = show.part(RealRealm)
    realm.world.loop.call(lambda batch: change(realm.game.state_at(batch.now)))


def stand(show, name, cell):
    arrange(show, lambda state: movement.teleport(movement.find_player(state, name), cell))


class Citizen:
    """A player with an account and the game open."""

    def __init__(self, show, name, cell=None):
        self.show, self.name, self.heard = show, name, []
        self.http = show.visitor("/perang/login?lang=en")
        self.http.params = {"lang": "en"}
        self.http.post("/perang/accounts", data={"name": name, "password": PASSWORD}).raise_for_status()
        if cell:
            stand(show, name, cell)
        self.open()

    def open(self):
        self.socket = self.show.socket("/perang/ws?lang=en", self.http, max_queue=None).__enter__()
        wait_until(lambda: self.name.casefold() in state_of(self.show).present)

    def post(self, text, **fields):
        return self.http.post("/perang/command", data={"word": text, **fields})

    def do(self, *lines):
        for line in lines:
            response = self.post(line, confirmed="1")
            assert response.is_success, response.text

    def refusal(self, text):
        return self.post(text, confirmed="1").headers.get("X-Refused")

    def hear(self, pattern):
        """Reads on to the first message that matches."""
        while True:
            self.heard.append(self.socket.recv(PATIENCE))
            if re.search(pattern, self.heard[-1]):
                return self.heard[-1]

    def close_code(self):
        try:
            self.hear("(?!)")
        except ConnectionClosed as closed:
            return closed.rcvd.code


def declare_war(show, attacker="Ayu", defender="Citra"):
    """Utara besieges Cepu. Returns the two, side by side at the banner."""
    move_clock(show, THURSDAY)
    king, mayor = Citizen(show, attacker, (10, 20)), Citizen(show, defender, (20, 20))
    king.do("/t new Aceh", "/sw town togglepeaceful", "/n new Utara")
    mayor.do("/t new Cepu", "/sw town togglepeaceful")
    stand(show, attacker, (21, 20))
    stand(show, defender, (22, 20))
    king.do("/banner")
    return king, mayor


class DiscordStandIn(ThreadingHTTPServer):
    """Answers as a webhook does. `replies` holds (status, body) pairs to give first."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.requests, self.posts = deque(), [], []
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.answering.set()
        self.shutdown()
        self.server_close()


def discord_stand_in():
    return closing(DiscordStandIn())


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        message, address = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), urlsplit(self.path)
        self.server.requests.append(
            {"at": time.monotonic(), "path": address.path, **parse_qs(address.query), **message}
        )
        self.server.answering.wait()
        status, body = self.server.replies.popleft() if self.server.replies else (200, {"id": "1"})
        if not 0 < len(message["content"]) <= 2000:
            status, body = 400, {"code": 50035}
        if status == 200:
            self.server.posts.append(message["content"])
        encoded = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(encoded)))
        self.end_headers()
        self.wfile.write(encoded)

    def log_message(self, *_):
        pass
