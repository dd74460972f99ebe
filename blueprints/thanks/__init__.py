"""What the owner sets for thank-yous, the goal and sound. The forms are on the portrait overlay's set-up page."""

from typing import get_args

from flask import Blueprint, Response, request
from flask_babel import gettext as _
from msgspec.structs import replace

from blueprints.errors import explain_refusals
from blueprints.parts import part
from blueprints.replies import toast
from blueprints.thanks import sound
from blueprints.thanks.words import WORDS
from games.names import clean_within
from games.pay import amounts
from games.refusal import Refused
from services.show.shows import Shows
from services.show.thanks_settings import MAX_LABEL, MAX_TARGET, MAX_THRESHOLD, Goal, Unit

bp = Blueprint("thanks", __name__)
bp.register_blueprint(sound.bp)
explain_refusals(bp, WORDS)


@bp.post("/thanks/thresholds")
def set_thresholds() -> Response:
    least, grand = _whole("thanks_from", 1, MAX_THRESHOLD), _whole("grand_from", 1, MAX_THRESHOLD)
    if grand < least:
        raise Refused("grand_too_low", least=least)
    part(Shows).edited.thanks_settings.change(lambda old: replace(old, thanks_from=least, grand_from=grand))
    return toast(_("Saved"))


@bp.post("/thanks/goal")
def set_goal() -> Response:
    label = clean_within(request.form.get("label", ""), MAX_LABEL, "label_too_long")
    unit = next((unit for unit in get_args(Unit) if unit == request.form.get("unit")), Goal().unit)
    target = _whole("target", 0, MAX_TARGET) if request.form.get("target", "").strip() else 0
    part(Shows).edited.thanks_settings.change(lambda old: replace(old, goal=Goal(label, unit, target)))
    return toast(_("Saved"))


def _whole(field: str, least: int, most: int) -> int:
    typed = request.form.get(field, "")
    wrong = Refused("bad_number", typed=typed[:20], least=least, most=f"{most:_}".replace("_", " "))
    try:
        number = int(amounts.parse_amount(typed, replace(amounts.DIAMONDS, most=most)))
    except Refused as refusal:
        raise wrong from refusal
    if number < least:
        raise wrong
    return number
