"""Pengaturan: paired devices and keys."""

from flask import Blueprint, Response, render_template, request, session

from blueprints.parts import part
from blueprints.replies import refresh
from games.refusal import Refused
from runtime.settings import Settings
from services.access import Access
from services.live.link import LiveLink

bp = Blueprint("settings", __name__, url_prefix="/settings")

MAX_SIGN_KEY = 500


@bp.get("")
def page() -> str:
    return render_template(
        "settings/page.html", access=part(Access), settings=part(Settings), this_device=session["device"]
    )


@bp.delete("/devices/<id>")
def revoke_device(id: str) -> Response:
    part(Access).revoke_device(id)
    return refresh()


@bp.post("/api-token")
def renew_api_token() -> Response:
    part(Access).renew_api_token()
    return refresh()


@bp.post("/overlay-key")
def renew_overlay_key() -> Response:
    part(Access).renew_overlay_key()
    return refresh()


@bp.route("/sign-key", methods=["POST", "DELETE"])
def set_sign_key() -> Response:
    key = request.form.get("key", "").strip() if request.method == "POST" else None
    if key is not None and not (0 < len(key) <= MAX_SIGN_KEY and key.isascii() and key.isprintable()):
        raise Refused("not_a_sign_key")
    part(Access).set_sign_api_key(key)
    part(LiveLink).retry_now()
    return refresh()
