"""Pengaturan's part of the TikTok link: the region of the gift list, and the diagnostic file."""

from flask import Blueprint, Response, request
from flask_babel import get_locale, gettext

from blueprints.parts import part
from blueprints.replies import toast
from games.refusal import Refused
from runtime.settings import Settings
from services.access import Access
from services.diagnostics import diagnostic_text
from services.live.link import LiveLink
from services.world import World

bp = Blueprint("link_settings", __name__, url_prefix="/settings")

_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


@bp.app_template_global()
def regions() -> dict[str, str]:
    """Names by two-letter code, in the reader's language."""
    locale = get_locale()
    assert locale
    named = {code: name for code, name in locale.territories.items() if code.isalpha() and code not in _NOT_COUNTRIES}
    return dict(sorted(named.items(), key=lambda entry: entry[1]))


@bp.app_template_global()
def chosen_region() -> str:
    return part(LiveLink).view.region


@bp.post("/region")
def set_region() -> Response:
    region = request.form.get("region", "")
    if region not in regions():
        raise Refused("stale_form")
    part(LiveLink).set_region(region)
    return toast(gettext("Saved"))


@bp.get("/diagnostics")
def diagnostics() -> Response:
    link, has_sign_key = part(LiveLink).view.status, bool(part(Access).keys.sign_api_key)
    text = diagnostic_text(part(Settings).data, part(World).database, link, has_sign_key)
    disposition = 'attachment; filename="panggung-diagnostik.txt"'
    return Response(text, mimetype="text/plain", headers={"Content-Disposition": disposition})
