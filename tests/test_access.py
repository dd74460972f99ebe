"""Walks every route and socket as each kind of caller, and with junk."""

import random
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, urlencode

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from werkzeug.routing import AnyConverter, IntegerConverter

from blueprints.guard import HEADERS, MAX_BODY_BYTES
from blueprints.sockets import REVOKED
from connectors.tiktok.link import TikTokLink
from services.access import Access
from services.show.shows import Shows
from tests.support.access_table import ACCESS
from tests.support.perang import PASSWORD
from tests.support.show import PATIENCE, ROOT, card
from tests.support.tiktok_messages import gift

OPEN = {"anyone", "visitor"}
MAY_ENTER = {
    "stranger": OPEN,
    "player": OPEN | {"member", "citizen"},
    "overlay key": OPEN | {"overlay"},
    "API token": OPEN | {"api"},
    "owner": OPEN | {"owner", "remote", "mc", "crew"},
    "remote": OPEN | {"remote", "crew"},
    "mc": OPEN | {"mc", "crew"},
}
# After these, the caller is no longer who they were.
WALKED_LAST = ("/leave", "/join", "/rooms", "/logout", "/overlay-key", "/api-token")
JUNK = (
    "", " ", "0", "-1", "1", "1.5", "nan", "9" * 30, "9999-99-99", "0001-01-01", "9999-12-31", "\0", "²", "../..",
    "😀\u202e", "<script>'\"", "{0}%s%(a)s", "a\r\nb", "x" * 200, "null", "[]", "{}",
)  # fmt: skip
JUNK_BODIES = (
    ("application/json", b"[" * 5000),
    ("application/json", b'{"handle": "\\ud800", "rounds": 1e999, "slots": [null]}'),
    ("application/x-www-form-urlencoded", b"name=%ff%ed%a0%80&\xff=\xfe"),
    ("multipart/form-data; boundary=x", b"--x\r\nContent-Disposition: form-data\r\n\r\n\xff"),
)


class Route(NamedTuple):
    method: str
    path: str
    rule: object


def routes(show):
    found = [
        Route("WS" if rule.websocket else method, re.sub(r"<[^>]*:", "<", rule.rule), rule)
        for rule in show.app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}, reverse=True)
    ]
    return sorted(found, key=lambda route: [route.path.endswith(end) for end in reversed(WALKED_LAST)])


def address(route, known):
    def plausible(name):
        converter = route.rule._converters[name]
        if isinstance(converter, AnyConverter):
            return min(converter.items)
        return "1" if isinstance(converter, IntegerConverter) else known.get(name, "x")

    return re.sub(r"<(\w+)>", lambda found: quote(known.get(f"<{found[1]}>") or plausible(found[1]), ""), route.path)


def become_player(client):
    """Returns the code of their Name Tag room."""
    client.post("/perang/accounts", data={"name": "Ayu", "password": PASSWORD}).raise_for_status()
    return client.post("/nametag/rooms", data={"name": "Ayu"}).headers["HX-Redirect"].rpartition("/")[2]


def first_word(show, path, client):
    """How a socket answers: with a status, a close code, or its first message."""
    try:
        with show.socket(path, client, max_queue=None) as ws:
            return ws.recv(PATIENCE if "siege-" not in path else 0.05)  # That of an unknown siege says nothing.
    except InvalidStatus as refused:
        return refused.response.status_code
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code
    except TimeoutError:
        return ""


def is_turned_away(response, level):
    return (
        response.status_code == (404 if level == "overlay" else 401)
        or response.headers.get("X-Refused") == "owner_only"
        or (response.request.url.path == "/" and response.is_redirect)
        or (level == "member" and response.headers.get("X-Refused") in ("not_in_room", "no_such_room"))
        or (level == "citizen" and response.headers.get("HX-Redirect") == "/perang/login")
    )


def check_headers(response):
    where = f"{response.request.method} {response.request.url.path}"
    assert response.status_code < 500, where
    assert {name: response.headers.get(name) for name in HEADERS} == HEADERS, where
    policy = dict(rule.split(" ", 1) for rule in response.headers["Content-Security-Policy"].split("; "))
    # The launcher's waiting page must run from the cache, so it has its one script inline.
    scripts = r"'sha256-[\w+/]{43}='" if where == "GET /obs/wait" else "'self'"
    assert re.fullmatch(scripts, policy.get("script-src", policy["default-src"])), where
    assert (policy["frame-ancestors"], policy["object-src"], policy["base-uri"]) == ("'self'", "'none'", "'none'")
    assert "Access-Control-Allow-Origin" not in response.headers, where
    for cookie in response.headers.get_list("Set-Cookie"):
        assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie) == (True, True), where


@pytest.fixture(autouse=True)
def furnished(show, monkeypatch):
    monkeypatch.setattr(TikTokLink, "_start_child", lambda link: None)  # Each would take seconds to find no TikTok.
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    show.send(gift())
    show.press("end")


def test_every_route_is_declared_and_every_declared_route_exists(show):
    existing = {(route.method, route.path) for route in routes(show)}
    assert existing == set(ACCESS), "Say who may enter in tests/support/access_table.py."


@pytest.mark.parametrize("caller", MAY_ENTER)
def test_each_caller_enters_what_the_table_allows_and_nothing_else(show, caller):
    player, keys = show.visitor("/nametag/"), show.part(Access).keys
    room = become_player(player)
    show.owner().post("/perang/practice/open")
    client = player if caller == "player" else show.owner() if caller == "owner" else show.visitor("/nametag/")
    if caller in ("remote", "mc"):
        client = show.device(caller)
    # Each shows their secret wherever any secret is taken.
    secret = {"overlay key": keys.overlay_key, "API token": keys.api_token}.get(caller, "guess")
    client.headers["Authorization"] = f"Bearer {secret}"
    form = {"name": "Budi", "text": "halo", "action": "attack", "target": "Ayu"}
    hidden = {keys.signing} | (set() if caller == "owner" else {keys.api_token, keys.overlay_key} - {secret})

    wrong = []
    for route in routes(show):
        level, path = ACCESS[route.method, route.path], address(route, {"key": secret, "code": room})
        if route.method == "WS":
            said = first_word(show, path, client)
            entered = isinstance(said, str) and "data-gone" not in said
            assert isinstance(said, str) or said in (302, 401, 403, 404, REVOKED), route.path
        else:
            response = client.request(route.method, path, data=form if route.method == "POST" else None)
            check_headers(response)
            said, entered = response.text, not is_turned_away(response, level)
        if entered != (level in MAY_ENTER[caller]):
            wrong.append((route.method, route.path, level, "entered" if entered else "turned away"))
        if level != "api":  # The API tells the overlay's address.
            assert not any(key in str(said) for key in hidden), route.path
    assert wrong == []


def test_another_site_can_neither_post_with_a_victims_cookies_nor_open_a_socket(show):
    victim = show.owner()
    known = {"key": show.part(Access).keys.overlay_key, "code": become_player(victim)}
    del victim.headers["X-CSRFToken"]
    for route in routes(show):
        if route.method == "WS":
            with pytest.raises(InvalidStatus, match="403"):
                show.socket(address(route, known), victim, origin="https://elsewhere.example").__enter__()
        elif route.method != "GET" and ACCESS[route.method, route.path] != "api":
            assert victim.request(route.method, address(route, known)).headers["X-Refused"] == "expired", route.path


def test_only_the_owner_may_send_a_large_body(show):
    for route in routes(show):
        if getattr(show.app.view_functions[route.rule.endpoint], "body_limit", 0) > MAX_BODY_BYTES:
            assert ACCESS[route.method, route.path] == "owner"


def field_names():
    """Every field that a template sends or a view reads, so that a new one is tried without being listed here."""
    files = [*(ROOT / "blueprints").rglob("*.py"), *(ROOT / "templates").rglob("*.html")]
    pattern = re.compile(r'(?: name=|(?:form|args|values)(?:\.get(?:list)?\(|\[)|_number\()"(\w+)"')
    return sorted({name for file in files for name in pattern.findall(file.read_text("utf-8"))} - {"csrf_token"})


def test_junk_gives_no_server_error(show, caplog):
    chance, fields, client, access = random.Random(1), field_names(), show.owner(), show.part(Access)
    room, services = become_player(client), show.part(Shows).edited
    client.post("/perang/practice/open")
    card_id, host = next(iter(services.cards.view)), next(iter(services.roster.view))
    real = {"card": card_id, "id": host, "host": host, "player": "ayu"}

    for route in routes(show):
        for attempt in range(6):
            client.headers["Authorization"] = f"Bearer {access.keys.api_token}"
            known = {"key": access.keys.overlay_key, "code": room, "card_id": card_id}
            if attempt < 2:
                known |= {f"<{name}>": chance.choice(JUNK) for name in route.rule.arguments}
            values = {name: chance.choice(JUNK) for name in fields} | (real if attempt % 2 else {})
            path, query = address(route, known), urlencode(values)
            if route.method == "WS":
                with (
                    suppress(InvalidStatus, ConnectionClosed),
                    show.socket(f"{path}?{query}", client, max_queue=None) as ws,
                ):
                    ws.send(chance.randbytes(20))
                continue
            kind, body = "application/x-www-form-urlencoded", query.encode()
            if attempt in (2, 4):
                kind, body = chance.choice(JUNK_BODIES)
            sent = {} if route.method == "GET" else {"content": body, "headers": {"Content-Type": kind}}
            target = {"target": f"{client.base_url.join(path).raw_path.decode()}?{query}".encode()}
            check_headers(client.request(route.method, path, extensions=target, **sent))  # httpx parses queries slowly.
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []
