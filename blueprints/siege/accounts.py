"""Players' accounts: signing up, logging in and out, and a new password."""

import secrets

from flask import Blueprint, render_template, request, session
from werkzeug import Response

from blueprints.errors import explain_refusals
from blueprints.guard import limiter, open_to
from blueprints.parts import part
from blueprints.siege import words
from blueprints.siege.participants import LOGIN, current_account, current_participant, go_to
from services.siege.accounts import Accounts, account_key
from services.siege.realm import RealRealm
from storage.siege.accounts import Account

# A whole community may share one address, behind a tunnel, so the tight limit is the one on each account.
PER_ADDRESS = "60 per minute"
PER_ACCOUNT = "10 per 5 minutes"
PLAYED_AS = "siege_played_as"

bp = Blueprint("siege_accounts", __name__)
explain_refusals(bp, words.REFUSALS)


@bp.get("/login")
@open_to("anyone")
def page() -> str | Response:
    if current_account():
        return go_to("siege.page")
    known = part(Accounts).all.get(session[LOGIN][0] if LOGIN in session else session.get(PLAYED_AS, ""))
    return render_template(
        "siege/login.html",
        returning="returning" in request.args or (known is not None and "new" not in request.args),
        name=known.name if known else "",
        password_changed=known is not None and LOGIN in session and known.stamp != session[LOGIN][1],
        snapshot=part(RealRealm).snapshot,
    )


def _account_tried() -> str:
    """With the stamp, so that a new password comes with new tries."""
    key = account_key(request.form.get("name", ""))
    account = part(Accounts).all.get(key)
    return f"name:{key} {account.stamp if account else ''}"


@bp.post("/accounts")
@open_to("anyone")
@limiter.limit(f"{PER_ADDRESS}; 400 per day")
def register() -> Response:
    return _enter(part(Accounts).register(request.form.get("name", ""), request.form.get("password", "")))


@bp.post("/login")
@open_to("anyone")
@limiter.limit(PER_ADDRESS)
@limiter.limit(PER_ACCOUNT, key_func=_account_tried)
def log_in() -> Response:
    return _enter(part(Accounts).log_in(request.form.get("name", ""), request.form.get("password", "")))


@bp.post("/logout")
@open_to("player")
def log_out() -> Response:
    if login := session.pop(LOGIN, None):
        session[PLAYED_AS] = login[0]
        part(Accounts).log_out(*login)
    return go_to(".page")


@bp.post("/password")
@open_to("player")
@limiter.limit(PER_ACCOUNT, key_func=lambda: str(session.get(LOGIN, [])[:2]))
def change_password() -> Response:
    old, new = request.form.get("old", ""), request.form.get("new", "")
    return _enter(part(Accounts).change_password(current_participant().player, old, new))


def _enter(account: Account) -> Response:
    session.permanent = True
    session[LOGIN] = [account.key, account.stamp, secrets.token_urlsafe(6)]
    return go_to("siege.page")
