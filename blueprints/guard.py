"""Lets requests in. A route marked with neither `open_to` nor `also_for` admits the owner alone."""

import mimetypes
from collections.abc import Callable, Mapping
from copy import deepcopy
from datetime import timedelta
from functools import lru_cache
from hashlib import sha256
from typing import Any, Literal, TypeVar, cast
from urllib.parse import urlsplit

from flask import Flask, Request, Response, abort, current_app, redirect, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_wtf.csrf import CSRFProtect
from itsdangerous import BadData

from blueprints.parts import part
from runtime.settings import Settings
from services.access import Access, Role

View = TypeVar("View", bound=Callable[..., Any])
# A `player` route finds its player in the session itself. An `overlay` route has the key as its <key> argument.
Caller = Literal["owner", "api", "overlay", "player", "anyone"]

HOMES: Mapping[Role, str] = {"owner": "/", "remote": "/remote", "mc": "/mc"}

MAX_BODY_BYTES = 256 * 1024
SESSIONS_KEPT = 1024
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
    "Referrer-Policy": "same-origin",
}
# Python asks the Windows registry, where .js is often text/plain. With `nosniff`, no script would then run.
CONTENT_TYPES = {
    ".css": "text/css",
    ".gif": "image/gif",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}

limiter = Limiter(get_remote_address, storage_uri="memory://")


def open_to(caller: Caller) -> Callable[[View], View]:
    return _marker("caller", caller)


def also_for(*roles: Role) -> Callable[[View], View]:
    """Lets devices paired in these roles into one of the owner's routes."""
    return _marker("roles", roles)


def body_limit(size: int) -> Callable[[View], View]:
    """For uploads, which need more than MAX_BODY_BYTES."""
    return _marker("body_limit", size)


def caller_of(view: object) -> Caller:
    return getattr(view, "caller", "owner")


def current_caller() -> Caller:
    return "anyone" if request.endpoint in (None, "static") else caller_of(_current_view())


def current_role() -> Role | None:
    return part(Access).role_of(session.get("device"))


def is_owner() -> bool:
    return current_role() == "owner"


def is_admitted() -> bool:
    """An open socket asks again whenever a key or a device is revoked."""
    match current_caller():
        case "owner":
            return current_role() in ("owner", *getattr(_current_view(), "roles", ()))
        case "api":
            given = request.authorization
            return bool(given and given.type == "bearer" and part(Access).is_api_token(given.token or ""))
        case "overlay":
            return part(Access).is_overlay_key((request.view_args or {}).get("key", ""))
        case _:
            return True


def overlay_cookie_name(app: Flask) -> str:
    return f"{app.config['SESSION_COOKIE_NAME']}_overlay"


def install(app: Flask, access: Access) -> None:
    for suffix, content_type in CONTENT_TYPES.items():
        mimetypes.add_type(content_type, suffix)
    app.secret_key = access.keys.signing
    app.session_interface = Sessions(app)
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        # Cookies ignore ports, so two installs on one machine need different names.
        SESSION_COOKIE_NAME=f"panggung_{sha256(access.keys.signing.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_SSL_STRICT=False,  # A tunnel may rewrite Host. The token is check enough.
        WTF_CSRF_TIME_LIMIT=None,  # Beranda stays open for a whole night.
    )
    CSRFProtect(app)
    app.jinja_env.globals["is_owner"] = is_owner
    app.before_request(_check_request)
    app.after_request(_add_headers)
    app.after_request(_mark_overlay)
    hooks = list(app.before_request_funcs[None])
    limiter.init_app(app)
    # Every limit is a decorator, which checks itself. The limiter's hook would look for others on each request, slowly.
    app.before_request_funcs[None] = hooks


class Sessions(SecureCookieSessionInterface):
    def __init__(self, app: Flask) -> None:
        serializer = self.get_signing_serializer(app)
        assert serializer
        self._verify = lru_cache(SESSIONS_KEPT)(serializer.loads)  # A player sends the same cookie with every line.

    def contents(self, cookie: str) -> Mapping[str, Any]:
        """Whatever its age. Flask refuses one from the future, which logs everyone out when the clock is set back."""
        try:
            return cast(Mapping[str, Any], self._verify(cookie))
        except BadData:
            return {}

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        return self.session_class(deepcopy(self.contents(request.cookies.get(self.get_cookie_name(app), ""))))

    def get_cookie_secure(self, app: Flask) -> bool:
        """One run can be reached both by plain HTTP on this machine and by HTTPS through a tunnel."""
        public = urlsplit(part(Settings).public_url or "")
        return request.is_secure or (public.scheme == "https" and public.netloc == request.host)


def _marker(name: str, value: object) -> Callable[[View], View]:
    def mark(view: View) -> View:
        setattr(view, name, value)
        return view

    return mark


def _current_view() -> object:
    return current_app.view_functions.get(request.endpoint or "")


def _check_request() -> None:
    caller = current_caller()
    if not is_admitted():
        if caller == "owner" and (role := current_role()):
            abort(redirect(HOMES[role]) if request.path == "/" else 403)
        abort(404 if caller == "overlay" else 401)
    request.max_content_length = limit = getattr(_current_view(), "body_limit", MAX_BODY_BYTES)
    if (request.content_length or 0) > limit:
        abort(413)
    if request.url_rule and request.url_rule.websocket:
        _check_origin()
    elif request.url_rule and caller != "api":
        current_app.extensions["csrf"].protect()


def _check_origin() -> None:
    """Every browser sends Origin. Without it this is a program, which has no victim's cookies."""
    ours = (request.host, urlsplit(part(Settings).public_url or "").netloc or request.host)
    if request.origin is not None and request.origin.partition("://")[2] not in ours:
        abort(403)


def _mark_overlay(response: Response) -> Response:
    """The overlay's scripts, fonts and pictures have no key in their address. This gets them into the trusted lane."""
    if current_caller() == "overlay" and response.mimetype == "text/html" and is_admitted():
        secure = current_app.session_interface.get_cookie_secure(current_app)
        key = part(Access).keys.overlay_key
        response.set_cookie(overlay_cookie_name(current_app), key, httponly=True, samesite="Lax", secure=secure)
    return response


def _add_headers(response: Response) -> Response:
    # Older Safari does not count a page's own sockets as 'self'.
    policy = (
        f"default-src 'self'; connect-src 'self' ws://{request.host} wss://{request.host}; img-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'self'"
    )
    for name, value in {**HEADERS, "Content-Security-Policy": policy, "Cache-Control": "no-store"}.items():
        response.headers.setdefault(name, value)
    return response
