"""One-time links."""

from flask import Blueprint, redirect, request, session
from werkzeug import Response

from blueprints.guard import HOMES, current_role, open_to
from blueprints.parts import part
from games.refusal import Refused
from services.access import Access

bp = Blueprint("login", __name__)

_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")}


@bp.get("/login/<ticket>")
@open_to("anyone")
def enter(ticket: str) -> Response:
    # A HEAD is a link checker, which must not spend the link. Nor may an owner who tries a remote's link lose Beranda.
    if request.method == "GET" and current_role() != "owner":
        _pair(ticket)
    role = current_role() or "owner"
    if role == "owner" and "guide" in request.args:
        return redirect("/guide")
    return redirect(HOMES["remote" if role == "owner" and "remote" in request.args else role])


def _pair(ticket: str) -> None:
    access, before = part(Access), session.get("device")
    try:
        session["device"] = access.redeem(ticket, _device_label()).id
    except Refused:
        if access.is_device(before):  # A paired phone that opens its old link again.
            return
        raise
    session.permanent = True
    if before:
        access.revoke_device(before)


def _device_label() -> str:
    agent = request.user_agent.string
    found = (next((name for sign, name in names.items() if sign in agent), "") for names in (_BROWSERS, _SYSTEMS))
    return " · ".join(filter(None, found)) or agent[:40] or "?"
