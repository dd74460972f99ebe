"""Live pages. A socket is sent every fragment on connect, and from then on those whose view has changed."""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

from flask import Blueprint, Flask, abort, current_app, request, url_for
from flask_babel import get_locale
from flask_sock import Sock
from markupsafe import Markup
from simple_websocket import Server as Socket

from blueprints.guard import Caller, also_for, current_caller, is_admitted, open_to
from blueprints.parts import part, provide
from runtime.clock import Clock
from runtime.http.courier import Courier
from runtime.http.open_socket import OpenSocket
from runtime.hub import Hub, SocketQuota
from services.access import ACCESS_TOPIC, Role

SOCKET_CAPS = {"owner": 32, "overlay": 32, "player": 500}
RESTARTING = 1012  # htmx reconnects after this code, and not after a normal close.
REVOKED = 4401  # The page loads itself again.
RENDERED_KEPT = 2_000_000  # Characters.
MOMENT_MS = 50  # How long a fragment with a countdown is shared, and so how late it can be.


@dataclass(frozen=True, slots=True)
class Fragment:
    """A piece of a page: a template, which gets `view`, or a function from the view to text.

    It is rendered once for all who see the same view in the same language, so it must depend on nothing else: not on
    the session, nor on the request's host. With a `clock` it also gets `now`, and is shared only for a moment.
    """

    template: str | Callable[[Any], str]
    view: Hashable
    clock: Clock | None = None

    def __html__(self) -> Markup:
        return Markup(self.text(part(_Rendered), str(get_locale())))

    def text(self, rendered: "_Rendered", language: str) -> str:
        if self.clock and not isinstance(self.template, str):  # The overlay's scores: quicker to make than to look up.
            return self._render()
        moment = self.clock.now() // MOMENT_MS if self.clock else 0
        return rendered.get((self, language, moment), self._render)

    def _render(self) -> str:
        if not isinstance(self.template, str):
            return self.template(self.view)
        now = self.clock.now() if self.clock else None
        return current_app.jinja_env.get_template(self.template).render(view=self.view, now=now)


def install(app: Flask) -> None:
    app.config["SOCK_SERVER_OPTIONS"] = {"ping_interval": 25, "max_message_size": 4096}
    provide(app, SocketQuota(SOCKET_CAPS), _Rendered(), _Couriers({pool: Courier(pool) for pool in SOCKET_CAPS}))
    app.jinja_env.globals["url_for"] = _url_in_a_page


def _url_in_a_page(endpoint: str, /, **values: Any) -> str:
    if endpoint == "static" and values.keys() == {"filename"}:  # Called for every icon, and routing is slow.
        return f"/static/{values['filename']}"
    # Flask gives a socket's URL our scheme and host. Behind a tunnel, only the browser knows the right ones.
    return re.sub(r"^wss?://[^/]*", "", url_for(endpoint, **values))


def socket_route(
    bp: Blueprint, path: str, caller: Caller = "owner", compress: bool = True, roles: tuple[Role, ...] = ()
) -> Callable[[Callable[..., None]], None]:
    """Like `bp.route`, for a function whose first argument is the socket. Small frames are cheaper uncompressed."""
    pool = _pool_of(caller)

    class CappedBlueprint:
        """Stands in for the blueprint, to refuse a socket over the cap before the upgrade is answered."""

        def route(self, rule: str, **options: Any) -> Callable[[Callable[..., Any]], None]:
            def register(upgrade: Callable[..., Any]) -> None:
                @bp.route(rule, **options)
                @open_to(caller)
                @also_for(*roles)
                @wraps(upgrade)
                def upgrade_within_quota(**arguments: Any) -> Any:
                    if not compress:
                        request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
                    if not part(SocketQuota).take(pool):
                        abort(503)
                    try:
                        return upgrade(**arguments)
                    finally:
                        part(SocketQuota).give_back(pool)

            return register

    return Sock().route(path, bp=CappedBlueprint())  # type: ignore[no-any-return]


def stream(ws: Socket, topics: Iterable[str], fragments: Callable[[], Iterable[Fragment]], pause: float = 0.05) -> None:
    """Keep a page up to date until it goes away. Changes within `pause` seconds of an update share the next one."""
    hub, caller = part(Hub), current_caller()
    era, rendered, language = hub.era, part(_Rendered), str(get_locale())
    sent: dict[object, list[Fragment]] = {}  # By template.
    is_open_to_all = _pool_of(caller) == "player"

    def news() -> list[str]:
        nonlocal sent
        outdated = hub.era != era and caller != "overlay"  # An overlay needs no reload: it is all fragments.
        if hub.closing or outdated or not (is_open_to_all or is_admitted()):
            ws.close(RESTARTING if hub.closing else REVOKED)
            return []
        before, sent, texts = sent, {}, []
        for fragment in fragments():
            sent.setdefault(fragment.template, []).append(fragment)
            if fragment not in before.get(fragment.template, ()):  # Comparing is cheaper than hashing a view.
                texts.append(fragment.text(rendered, language))
        return texts

    open_socket = OpenSocket(ws, part(_Couriers)[_pool_of(caller)], news, pause)
    with hub.subscribe(open_socket, [*topics, ACCESS_TOPIC]), suppress(OSError):
        open_socket.attend()


def _pool_of(caller: Caller) -> str:
    return caller if caller in SOCKET_CAPS else "player"


class _Couriers(dict[str, Courier]):
    """One for each pool, so that the overlay never queues behind players."""


class _Rendered:
    """The latest rendered fragments."""

    def __init__(self) -> None:
        self._texts: OrderedDict[tuple[Fragment, str, int], str] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, key: tuple[Fragment, str, int], render: Callable[[], str]) -> str:
        with self._lock:
            text = self._texts.get(key)
        if text is None:
            text = render()  # Outside the lock, or a crowd of players would queue ahead of the overlay.
            with self._lock:
                self._size += 0 if key in self._texts else _weight(text)
                self._texts[key] = text
                while self._size > RENDERED_KEPT:
                    self._size -= _weight(self._texts.popitem(last=False)[1])
        return text


def _weight(text: str) -> int:
    return len(text) + 2_000  # Allows for the view in its key, which stays in memory too.
