"""A running Panggung for tests and benches: in this process on a scripted clock, or as the real command."""

import logging
import os
import re
import socket
import ssl
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
from websockets.sync.client import connect

from app import create_app
from blueprints import trusted
from blueprints.parts import part
from connectors.tiktok.messages import decode
from runtime.clock import ScriptedClock
from runtime.http.server import Server
from runtime.hub import Hub
from runtime.settings import Settings
from services.access import Access
from services.live.events import LiveBegan
from services.live.link import LiveLink
from services.show.shows import Shows
from services.world import World
from tests.support.waiting import PATIENCE, wait_until

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "panggung"]
START = 1_800_000_000_000
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Spares each client the loading of certificates.


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def card(*hosts, name="Malam", **settings):
    """A card step. Slot a is the first host's, with the Rose and account 801; b has gift 5269 and 802; and so on."""
    stickers = (5655, 5269, 6064, 5827, 5479, 6246, 6247, 6784, *range(101, 117))
    slots = [
        {"id": chr(ord("a") + n), "gift": stickers[n], "host": host, "account": str(801 + n)}
        for n, host in enumerate(hosts or ("Ayu", "Budi"))
    ]
    return {"name": name, "slots": slots, **settings}


class _Served:
    url: str

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def client(self, **options):
        """An HTTP client with its own cookies, closed with the server."""
        client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=_NO_TLS, **options)
        return self._clients.enter_context(client)

    def _no_tiktok(self):
        """An address that refuses every connection, so that without a stand-in no picture is asked of TikTok."""
        unheard = self._clients.enter_context(socket.socket())
        unheard.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{unheard.getsockname()[1]}"

    def visitor(self, path):
        """A client that has opened a page, and sends its CSRF token as HTMX would."""
        client = self.client()
        page = client.get(path, follow_redirects=True).text
        client.headers.update({"X-CSRFToken": re.search(r'"X-CSRFToken": "(.+?)"', page)[1], "HX-Request": "true"})
        return client

    def owner(self):
        return self.visitor(self.login_link())

    def socket(self, path, client=None, **options):
        """A WebSocket, with the cookies of an HTTP client."""
        cookies = "; ".join(f"{name}={value}" for name, value in client.cookies.items()) if client else ""
        address = self.url.replace("http", "ws", 1) + path
        options.setdefault("close_timeout", 0.2)  # With unread messages in the way, the close's echo is never read.
        return connect(address, additional_headers={"Cookie": cookies}, proxy=None, open_timeout=PATIENCE, **options)

    def wall(self):
        return self.api.get("/api/v1/wall").json()

    def put_card(self, step):
        self.api.put("/api/v1/wall/card", json=step).raise_for_status()

    def press(self, action):
        self.api.post(f"/api/v1/wall/{action}").raise_for_status()

    def connect(self, handle="host"):
        """To the stand-in for TikTok, which must be live."""
        self.api.post("/api/v1/live", json={"handle": handle}).raise_for_status()
        wait_until(lambda: self.wall()["connection"] == "connected")


class Show(_Served):
    usual_port = 0  # Taken if it is free, since a browser's cache knows a file by its whole address.

    def __init__(self, data, clock=None, **settings):
        self.data, self.clock, self._settings, self.port = data, clock or ScriptedClock(START), settings, 0
        self._clients = ExitStack()
        settings["tiktok_url"] = settings.get("tiktok_url") or self._no_tiktok()
        self.start()
        self.api = self.client(headers={"Authorization": f"Bearer {self.part(Access).keys.api_token}"})

    def start(self):
        self.data.mkdir(exist_ok=True)
        self._running = ExitStack()
        listener = self._running.enter_context(self._listen())
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.app = self._running.enter_context(create_app(Settings(self.data, self.port, **self._settings), self.clock))
        server = Server(listener, self.app, trusted.recogniser(self.app))
        logging.statistics.clear()  # cheroot lists every server there, which would keep each app for good.
        server.prepare()
        threading.Thread(target=server.serve, daemon=True).start()
        self._running.callback(server.stop)
        self._running.callback(self.part(Hub).close)

    def _listen(self):
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", self.port or self.usual_port))
        return socket.create_server(("127.0.0.1", self.port))

    def stop(self):
        self._running.close()

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        self._clients.close()
        self.stop()

    def part(self, kind):
        return part(kind, self.app)

    def login_link(self, role="owner"):
        return f"{self.url}/login/{self.part(Access).new_ticket(role)}"

    def device(self, role):
        """A client paired in that role."""
        client = self.visitor("/perang/login")
        client.get(self.login_link(role))
        return client

    def advance(self, seconds):
        """Move the scripted clock, and wait for all that falls due."""
        self.clock.move_to(self.clock.now() + round(seconds * 1000))
        self.sync()

    def sync(self):
        self.part(World).loop.sync()
        self.part(Shows).on_air.loop.sync()

    def begin_live(self, room="1", owner=None):
        """As the link would report it, without one."""
        self.part(LiveLink).report([LiveBegan(room, owner)])
        self.sync()

    def send(self, *messages):
        """Gift messages from `tiktok_messages`, as the link would report them."""
        self.part(LiveLink).report([decode(*message) for message in messages])
        self.sync()


def run(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=4 * PATIENCE, **options)


class Program(_Served):
    """The real command in a process of its own, on the real clock."""

    command, folder, run = COMMAND, ROOT, staticmethod(run)

    def __init__(self, data, *flags, tiktok_url=None, environment=None):
        self.data, self.port, self._flags = data, free_port(), flags
        self.url = f"http://127.0.0.1:{self.port}"
        self._clients = ExitStack()
        stand_ins = {"PANGGUNG_TIKTOK_URL": tiktok_url or self._no_tiktok(), "WAKEPY_FAKE_SUCCESS": "yes"}
        as_installed = {"PYTHONDONTWRITEBYTECODE": ""}  # Or each start would compile our source, as no owner's does.
        self.environment = os.environ | stand_ins | as_installed | (environment or {})
        self.output = data.with_name(f"{data.name}-output.txt")
        self.api = self.client(headers={"Authorization": f"Bearer {self.run('token', '--data', data).stdout.strip()}"})
        self.start()

    def start(self):
        self.launch()
        try:
            wait_until(self._answers)
        except BaseException:
            self.kill()
            raise

    def launch(self):
        arguments = ["--data", str(self.data), "--port", str(self.port), "--no-browser", *self._flags]
        with self.output.open("ab") as output:
            self.process = self.spawn(arguments, output)

    def spawn(self, arguments, output):
        command = [*self.command, *arguments]
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=output, stderr=output, start_new_session=True
        )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self._clients.close()
        self.process.terminate()
        self.process.wait(PATIENCE)

    def login_link(self):
        return self.run("login", "--data", self.data).stdout.strip()

    def _answers(self):
        assert self.process.poll() is None, self.output.read_text("utf-8")
        with suppress(httpx.TransportError):
            return self.api.get("/healthz").is_success
