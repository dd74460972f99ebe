"""A still sample of a style or a frame, drawn by the overlay's own templates and so always true to it."""

from typing import get_args

from flask import Blueprint, abort, render_template, request

from games.wall.card import Frame, Style
from services.wall.gift_list import BUILT_IN
from services.wall.views import SlotView
from storage.wall.setup import Host

_SAMPLES = [
    (SlotView(name, BUILT_IN[gift], Host(name, name), "", None), votes)
    for name, gift, votes in (("Ayu", 5655, 860), ("Bima", 5879, 540))
]

bp = Blueprint("swatch", __name__)


@bp.get("/swatch/<style>")
def page(style: str) -> str:
    """With `?frame=`, one slot in the lead; without, two that show the bare material."""
    frame = request.args.get("frame")
    if style not in get_args(Style) or frame not in (None, *get_args(Frame)):
        abort(404)
    samples = _SAMPLES[:1] if frame else _SAMPLES
    return render_template("editor/swatch.html", style=style, frame=frame or "gold", leads=bool(frame), samples=samples)
