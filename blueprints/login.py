"""One-time links."""

from flask import Blueprint, redirect, request, session, url_for
from werkzeug import Response

from blueprints.guard import is_owner, open_to
from blueprints.parts import part
from services.access import Access

bp = Blueprint("login", __name__)

_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")}


@bp.get("/login/<ticket>")
@open_to("anyone")
def enter(ticket: str) -> Response:
    # A HEAD is a link checker, which must not spend the link.
    if request.method == "GET" and not is_owner():
        session["device"] = part(Access).redeem(ticket, _device_label()).id
        session.permanent = True
    return redirect(url_for("remote.page" if "remote" in request.args else "home.page"))


def _device_label() -> str:
    agent = request.user_agent.string
    found = (next((name for sign, name in names.items() if sign in agent), "") for names in (_BROWSERS, _SYSTEMS))
    return " · ".join(filter(None, found)) or agent[:40] or "?"
