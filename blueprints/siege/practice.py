"""The practice world's pages and its clock. The real world has no route that moves time."""

from flask import Blueprint, request
from flask_babel import gettext as _
from werkzeug import Response

from blueprints.parts import part
from blueprints.siege import play
from blueprints.siege.participants import current_participant, go_to
from services.siege.practice import Practice, PracticeRealm

bp = Blueprint("siege_practice", __name__)
play.add_routes(bp, players="owner", readers="owner")


@bp.post("/open")
def open_world() -> Response:
    if part(Practice).realm is None or "afresh" in request.form:
        part(Practice).open(newcomer=_("You"))
    return go_to(".page")


@bp.post("/speed")
def speed() -> tuple[str, int]:
    _realm().set_speed(request.form.get("speed", 0, int))
    return "", 204


@bp.post("/skip-to-thursday")
def skip_to_thursday() -> tuple[str, int]:
    """`step` is what the coach showed. A second press, made before the page caught up, would skip a whole war."""
    if request.form.get("step") in (None, _realm().coaching().next_step):
        _realm().skip_to_thursday()
    return "", 204


@bp.post("/skip-to-session")
def skip_to_session() -> tuple[str, int]:
    _realm().skip_to_session()
    return "", 204


def _realm() -> PracticeRealm:
    realm = current_participant().realm
    assert isinstance(realm, PracticeRealm)
    return realm
