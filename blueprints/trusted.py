"""Tells the trusted requests from the public's before either has a worker. The guard still decides who gets in."""

import re
from collections.abc import Callable
from typing import cast

from flask import Flask

from blueprints.guard import Sessions, overlay_cookie_name
from blueprints.parts import part
from services.access import Access

_OVERLAY_PATH = re.compile(r"\A\w+ (?:/\w+)?/overlay/([\w-]+)", re.ASCII)
_TOKEN = re.compile(r"\nauthorization:[ \t]*bearer +([\w-]+)", re.IGNORECASE | re.ASCII)


def recogniser(app: Flask) -> Callable[[bytes], bool]:
    access = part(Access, app)
    sessions = cast(Sessions, app.session_interface)
    overlay_cookie = re.compile(rf"{overlay_cookie_name(app)}=([\w-]+)", re.ASCII)
    session_cookie = re.compile(rf"{app.config['SESSION_COOKIE_NAME']}=([\w.-]+)", re.ASCII)

    checks: tuple[tuple[re.Pattern[str], Callable[[str], bool]], ...] = (
        (_OVERLAY_PATH, access.is_overlay_key),
        (overlay_cookie, access.is_overlay_key),
        (_TOKEN, access.is_api_token),
        (session_cookie, lambda cookie: access.is_device(sessions.contents(cookie).get("device"))),
    )

    def is_trusted(head: bytes) -> bool:
        text = head.decode("latin-1")
        return any((found := pattern.search(text)) and holds(found[1]) for pattern, holds in checks)

    return is_trusted
