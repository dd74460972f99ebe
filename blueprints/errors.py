"""Refusals and errors, in the form that the asker can use: JSON for the API, a sentence for HTMX, else a page."""

import errno
from collections.abc import Mapping

from flask import Blueprint, Flask, Response, jsonify, make_response, render_template, request
from flask_babel import LazyString
from flask_babel import lazy_gettext as _l
from flask_htmx import HTMX
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, TooManyRequests

from blueprints.guard import current_caller, current_role
from games.refusal import Refused
from runtime.folder import CannotStart
from runtime.service import StoreFailed

# By refusal code, or "code.cause". A refusal's details fill the {braces}.
Words = Mapping[str, LazyString]

htmx = HTMX()

STORAGE_WORDS: Words = {
    "full": _l("The disk is full. Free some space on this computer."),
    "locked": _l("Another program has locked Panggung's database. Close that program."),
    "damaged": _l("Panggung's data is damaged. Choose a way on under Settings → Backup."),
    "unwritable": _l("Panggung cannot write to its data folder. Check the disk and its free space."),
    "closed": _l("That has just closed. Try again."),
}
_HTTP_WORDS = {
    400: ("bad_request", _l("That request could not be understood. Reload the page and try again.")),
    401: ("unauthorized", _l("This page is the owner's.")),
    403: ("forbidden", _l("You are not allowed to do that.")),
    404: ("not_found", _l("There is nothing at this address. It may have been closed or deleted.")),
    405: ("wrong_method", _l("This address does not take that kind of request.")),
    413: ("too_large", _l("That is too large to send.")),
    429: ("too_fast", _l("Too many tries. Wait a moment and try again.")),
    500: ("failed", _l("Something went wrong, and it is noted in panggung.log. Try again.")),
    503: ("busy", _l("Too many people are connected. Try again in a moment.")),
}
_BAD_TOKEN = _l("Send the API token as “Authorization: Bearer TOKEN”. It is in Settings.")
_OWNER_ONLY = _l("This device is not paired for that. Do it on the owner’s computer.")
_EXPIRED = _l("This page has expired. Reload it and try again.")


def install(app: Flask, words: Words) -> None:
    htmx.init_app(app)
    explain_refusals(app, words)
    app.register_error_handler(StoreFailed, lambda e: _answer_storage(e.cause))
    app.register_error_handler(CannotStart, lambda e: _answer_storage("unwritable"))  # From a scratch world.
    app.register_error_handler(OSError, _answer_full_disk)
    app.register_error_handler(CSRFError, lambda e: answer("expired", str(_EXPIRED), 400))
    app.register_error_handler(HTTPException, _answer_http)
    app.jinja_env.globals["storage_words"] = STORAGE_WORDS


def explain_refusals(routes: Flask | Blueprint, words: Words) -> None:
    """Games share codes but not sentences, so each blueprint may bring its own."""
    routes.register_error_handler(Refused, lambda refusal: answer_refused(refusal, words))


def answer_refused(refusal: Refused, words: Words) -> Response:
    if refusal.code == "too_fast":  # A service's rate limit answers as a route's does.
        return _answer_http(TooManyRequests())
    return answer(refusal.code, explain(refusal, words), 409)


def explain(refusal: Refused, words: Words) -> str:
    sentence = words.get(f"{refusal.code}.{refusal.details.get('cause')}") or words[refusal.code]
    return str(sentence).format(**refusal.details)


def answer(code: str, message: str, status: int) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(refused=code, message=message), status)
    if current_caller() == "overlay":
        return Response("<!doctype html>", status)  # The audience must never read an error.
    if htmx or request.headers.get("Upgrade"):
        return Response(message, status, mimetype="text/plain", headers={"X-Refused": code})
    return make_response(render_template("error.html", message=message, code=code), status)


def _answer_storage(cause: str) -> Response:
    return answer("storage_failed", str(STORAGE_WORDS[cause]), 409)


def _answer_full_disk(error: OSError) -> Response:
    """Whatever was being written: an upload, a picture or a scratch folder."""
    if error.errno != errno.ENOSPC:
        raise error
    return _answer_storage("full")


def _answer_http(error: HTTPException) -> Response:
    status = error.code or 500
    code, words = _HTTP_WORDS.get(status) or _HTTP_WORDS[400]
    if status == 401 and current_caller() == "api":
        response = answer(code, str(_BAD_TOKEN), status)
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if status == 403 and current_role() not in (None, "owner"):
        return answer("owner_only", str(_OWNER_ONLY), status)
    return answer(code, str(words), status)
