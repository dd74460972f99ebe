"""What the buttons of the card list do. A card's id can be any text, so it travels as `?card=`."""

from hashlib import sha256

from flask import Blueprint, request
from flask_babel import gettext

from blueprints.cards import changeovers
from blueprints.cards.words import WORDS
from blueprints.errors import explain_refusals
from blueprints.guard import also_for
from blueprints.parts import part
from games.wall.kinds import KINDS
from services.show.shows import Shows
from services.wall.card_changes import Rename
from services.wall.card_library import CardLibrary

bp = Blueprint("cards", __name__, url_prefix="/cards")
bp.register_blueprint(changeovers.bp)
explain_refusals(bp, WORDS)
bp.record_once(lambda state: state.app.jinja_env.globals.update(card_kinds=KINDS))


@bp.app_template_filter()
def dom_id(text: str) -> str:
    """Any text as part of an element's id."""
    return sha256(text.encode()).hexdigest()[:12]


@bp.app_template_filter()
def kind_name(kind: str) -> str:
    return str(gettext(KINDS[kind].title))


def library() -> CardLibrary:
    return CardLibrary(part(Shows).edited)


@bp.post("/air")
@also_for("remote")
def put_on_air() -> tuple[str, int]:
    library().put_on_air(request.values["card"])
    return "", 204


@bp.post("/move")
def move() -> tuple[str, int]:
    library().move(request.values["card"], request.values.get("place", 0, type=int))
    return "", 204


@bp.post("/rename")
def rename() -> tuple[str, int]:
    library().change(request.values["card"], Rename(request.form["name"]))
    return "", 204


@bp.post("/duplicate")
def duplicate() -> tuple[str, int]:
    library().duplicate(request.values["card"])
    return "", 204


@bp.post("/delete")
def delete() -> tuple[str, int]:
    library().delete(request.values["card"])
    return "", 204
