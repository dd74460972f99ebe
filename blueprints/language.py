"""Indonesian by default, English by a switch."""

from flask import Blueprint, Flask, redirect, request
from flask_babel import Babel
from werkzeug import Response

from blueprints.guard import open_to

LANGUAGES = ("id", "en")
COOKIE = "language"

bp = Blueprint("language", __name__)


def install(app: Flask) -> None:
    Babel(app, default_locale=LANGUAGES[0], locale_selector=chosen)
    app.jinja_env.globals["language"] = chosen
    app.register_blueprint(bp)


def chosen() -> str:
    """`?lang=` is for OBS and for programs, which have no switch to press."""
    asked = request.args.get("lang") or request.cookies.get(COOKIE)
    return asked if asked in LANGUAGES else LANGUAGES[0]


@bp.get("/language/<any(id, en):code>")
@open_to("anyone")
def switch(code: str) -> Response:
    back = request.args.get("back", "")
    is_ours = back.startswith("/") and not back.startswith("//") and "\\" not in back and back.isprintable()
    response = redirect(back if is_ours else "/")
    response.set_cookie(COOKIE, code, max_age=365 * 86_400, samesite="Lax", httponly=True)
    return response
