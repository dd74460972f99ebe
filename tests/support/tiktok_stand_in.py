"""TikTok, its sign server and its picture hosts, on loopback.

    with StandIn() as tiktok:        # PANGGUNG_TIKTOK_URL=tiktok.url
        tiktok.go_live()
        ...                          # connect to any handle
        tiktok.wait_for_client()
        tiktok.push(gift(id=1), gift(id=2))
        tiktok.end()

Call it from any thread. Its public attributes may be changed at any time.
"""

import asyncio
import json
import struct
import threading
import time
import zlib
from collections import deque
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

from connectors.tiktok.schema import WebcastPushFrame
from tests.support.tiktok_messages import PICTURES, control, encode, fetch_result, frame
from tests.support.waiting import wait_until

PAGE = "/@"
LOOKUP = "/api-live/user/room/"
ALIVE = "/webcast/room/check_alive/"
ROOM_INFO = "/webcast/room/info/"
GIFT_LIST = "/webcast/gift/list/"
SIGN = "/webcast/fetch"
SIGN_URL = "/webcast/sign_url"
SOCKET = "/socket"
OWNER = "900"


class Request(NamedTuple):
    path: str
    query: dict
    headers: Headers


def account(id, name="Host", handle="host"):
    """A person, as the room info gives one."""
    avatar = {"url_list": [f"{PICTURES}/avatar/{id}.png"]}
    return {"id": int(id), "id_str": str(id), "nickname": name, "display_id": handle, "avatar_thumb": avatar}


def listed_gift(id, name, diamonds, type=1):
    image = {"url_list": [f"{PICTURES}/gift/{id}.png"]}
    return {"id": id, "name": name, "diamond_count": diamonds, "type": type, "image": image}


def picture(path):
    """A small square PNG whose colour depends on the path."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + zlib.crc32(path.encode()).to_bytes(4)[:3] * 64) * 64
    header = struct.pack(">IIBBBBB", 64, 64, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


class _Connection(ServerConnection):
    """websockets serves only GET. The one POST, which has a URL signed, becomes a GET with that URL as its query."""

    _held = b""

    def data_received(self, data):
        if self.request is None and (self._held or data.startswith(b"POST ")):
            self._held += data
            head, _, body = self._held.partition(b"\r\n\r\n")
            if not body.endswith(b"}"):
                return
            headers = [line for line in head.split(b"\r\n")[1:] if not line.lower().startswith(b"content-length")]
            first = f"GET {SIGN_URL}?{urlencode({'url': json.loads(body)['url']})} HTTP/1.1".encode()
            data = b"\r\n".join([first, *headers, b"", b""])
        super().data_received(data)


class StandIn:
    def __init__(self, port=0, ssl=None):
        self.room = "1"
        self.live = False
        self.unknown_handles = {"nobody"}
        self.owner = account(OWNER)
        self.members = []
        self.gifts = [
            listed_gift(5655, "Rose", 1),
            listed_gift(5269, "TikTok", 1),
            listed_gift(11046, "Galaxy", 1000, 2),
        ]
        self.gift_list_needs_signing = False
        self.socket_host = "127.0.0.1"  # The sign server's own. "localhost" stands for one of TikTok's.
        self.backlog = deque(maxlen=100)  # The latest pushed messages, repeated on every connect.
        self.clock_ahead = 0  # Milliseconds by which TikTok's clock leads ours.
        self.requests = []
        self.received = deque(maxlen=1000)  # The latest push frames from clients.
        self._port, self._ssl = port, ssl
        self._overrides = {}
        self._clients = set()
        self._silenced = set()

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="tiktok-stand-in", daemon=True)
        self._thread.start()
        self._call(self._listen())
        return self

    def __exit__(self, *_):
        self._call(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def url(self):
        return f"{'https' if self._ssl else 'http'}://127.0.0.1:{self._port}"

    @property
    def clients(self):
        """How many are in the room and would hear a push."""
        return len(self._clients)

    def now(self):
        return int(time.time() * 1000) + self.clock_ahead

    def asked(self, path):
        """The requests whose path starts so; `len(asked(SIGN))` is the quota spent."""
        return [request for request in self.requests if request.path.startswith(path)]

    def wait_for_client(self, count=1, timeout=30):
        wait_until(lambda: self.clients >= count, timeout)

    def go_live(self, room="1"):
        if room != self.room:
            self.backlog.clear()
        self.room, self.live = room, True

    def end(self, announce=True):
        """Unannounced, the socket stays open and goes on answering heartbeats."""
        self.live = False
        if announce:
            self.send(frame(control(3)))

    def push(self, *messages, **options):
        """One frame of (method, payload) pairs to whoever is connected, and into the backlog."""
        self.backlog.extend(messages)
        self.send(frame(*messages, **options))

    def send(self, *frames):
        """Ready-made frames, which a bench builds beforehand. Blocks while a client is not reading."""
        self._call(self._send(frames))

    def drop(self, clean=False, after=()):
        """Cuts every socket, right behind the frames in `after`."""
        self._call(self._drop(clean, after))

    def go_silent(self):
        """The sockets now open stay open, and never carry anything again. New ones work."""
        self._call(self._go_silent())

    def answer(self, path, status=200, body=b"", headers=None, delay=0):
        """Answers paths that start so in this way until `restore`. A status of None keeps the usual answer."""
        self._overrides = {**self._overrides, path: (status, body, headers, delay)}

    def rate_limit(self, headers=None):
        self.answer(SIGN, 429, {"message": "Too many requests"}, headers)

    def block(self):
        self.answer("/", 403, "<html>Verify that you are human</html>")

    def restrict_age(self):
        self.answer(ROOM_INFO, 200, {"data": {"prompts": "Log in to confirm your age"}})
        self.answer(SIGN, 500, {"message": "Could not enter the room"})

    def refuse(self):
        """Cuts every socket and stops listening, as when the internet is gone."""
        self._call(self._stop_listening())

    def restore(self):
        """Undoes `answer`, `rate_limit`, `block`, `restrict_age` and `refuse`."""
        self._overrides = {}
        if not self._server.is_serving():
            self._call(self._listen())

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(120)

    async def _listen(self):
        options = {"subprotocols": ["echo-protocol"], "compression": None, "ping_interval": None, "open_timeout": None}
        options |= {"create_connection": _Connection, "ssl": self._ssl}
        self._server = await serve(self._talk, "127.0.0.1", self._port, process_request=self._respond, **options)
        self._port = self._server.sockets[0].getsockname()[1]

    async def _stop_listening(self):
        self._server.server.close()
        for socket in self._server.connections:
            socket.transport.abort()
        self._clients.clear()

    async def _shut_down(self):
        await self._stop_listening()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _send(self, frames, sockets=None):
        for socket in list(self._clients if sockets is None else sockets):
            with suppress(ConnectionClosed):
                for data in frames:
                    await socket.send(data)

    async def _drop(self, clean, frames):
        sockets, self._clients = self._clients, set()
        await self._send(frames, sockets)
        for socket in sockets:
            if clean:
                await socket.close()
            else:
                socket.transport.close()

    async def _go_silent(self):
        self._silenced |= self._clients
        self._clients.clear()

    async def _talk(self, socket):
        with suppress(ConnectionClosed):
            async for data in socket:
                received = WebcastPushFrame.FromString(data)
                self.received.append(received)
                if received.payload_type == b"im_enter_room":
                    self._clients.add(socket)
                elif received.payload_type == b"hb" and socket not in self._silenced:
                    await socket.send(encode({6: "pb", 7: "hb"}))
        self._clients.discard(socket)
        self._silenced.discard(socket)

    async def _respond(self, _socket, http):
        url = urlsplit(http.path)
        request = Request(url.path, dict(parse_qsl(url.query)), http.headers)
        self.requests.append(request)
        for path, (status, body, headers, delay) in self._overrides.items():
            if request.path.startswith(path):
                await asyncio.sleep(delay)
                if status is not None:
                    return _response(status, body, headers)
        if request.path == GIFT_LIST and self.gift_list_needs_signing and "X-Bogus" not in request.query:
            return _response(403, b"", None)
        return None if request.path == SOCKET else _response(200, *self._usual(request))

    def _usual(self, request):
        path, query = request.path, request.query
        user = {"roomId": self.room, "status": 2 if self.live else 4}
        if path.startswith(PAGE):
            known = path[2:].removesuffix("/live") not in self.unknown_handles
            state = {"LiveRoom": {"liveRoomUserInfo": {"user": user}}} if known else {}
            return f'<html><script id="SIGI_STATE" type="application/json">{json.dumps(state)}</script></html>', None
        if path == LOOKUP:
            if query["uniqueId"] in self.unknown_handles:
                return {"message": "user_not_found", "data": None}, None
            return {"message": "", "data": {"user": user, "liveRoom": {"status": user["status"]}}}, None
        if path == ALIVE:
            return {"data": [{"alive": self.live and query["room_ids"] == self.room}]}, None
        if path == ROOM_INFO:
            group = {"group_live_members": self.members}
            return {"data": {"id": int(self.room), "owner": self.owner, "group_live_session": group}}, None
        if path == GIFT_LIST:
            return {"data": {"gifts": self.gifts}}, None
        if path == SIGN_URL:
            signed = {"signedUrl": f"{query['url']}&msToken=t&X-Bogus=b", "userAgent": "signed"}
            return {"code": 200, "response": signed}, None
        if path == SIGN:
            first = {4: self.now(), 7: {1: "route", 2: "a"}, 10: f"ws://{self.socket_host}:{self._port}{SOCKET}", 11: 1}
            return fetch_result(list(self.backlog), first), {"X-Set-TT-Cookie": "ttwid=x"}
        return picture(path), {"Content-Type": "image/png"}


def _response(status, body, headers):
    body = json.dumps(body) if isinstance(body, dict | list) else body
    body = body.encode() if isinstance(body, str) else body
    headers = Headers({"Content-Length": str(len(body)), "Connection": "close", **(headers or {})})
    return Response(status, HTTPStatus(status).phrase, headers, body)
