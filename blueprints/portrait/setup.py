"""The page on which the owner switches, moves and sizes the portrait overlay's layers."""

from flask import Blueprint, Response, abort, render_template, request

from blueprints.parts import part
from blueprints.portrait.boxes import ANY_KIND, SCALES, boxes_of, first_boxes, layers_of
from blueprints.portrait.scene import kind_name_on_air
from services.show.places import Place, Places
from services.show.shows import Shows

bp = Blueprint("setup", __name__, url_prefix="/portrait")


@bp.get("")
@bp.get(f"/{ANY_KIND}")
def page(kind: str | None = None) -> str:
    on_air = kind_name_on_air()
    kind = kind or on_air
    boxes = {box.name: box for box in boxes_of(kind)}
    card, *others = layers_of(kind)
    layers = card, *reversed(others)  # What is drawn on top is listed first.
    return render_template(
        "portrait/page.html", kind=kind, on_air=on_air, layers=layers, boxes=boxes, smallest=SCALES[0]
    )


@bp.post(f"/{ANY_KIND}/places")
def move(kind: str) -> Response:
    box = next((box for box in first_boxes(kind) if box.name == request.form["layer"]), None) or abort(404)
    x, y, percent = (request.form.get(name, type=int) for name in ("x", "y", "percent"))
    if x is None or y is None or percent is None:
        abort(400)
    place = box.within_frame(Place(x, y, min(max(percent, 0), 1000) / 100, "on" in request.form))
    places = part(Places)
    part(Shows).real.loop.call(lambda batch: places.move(batch, kind, box.name, place))
    return Response(status=204)


@bp.delete(f"/{ANY_KIND}/places")
def reset(kind: str) -> Response:
    places = part(Places)
    part(Shows).real.loop.call(lambda batch: places.reset(batch, kind))
    return Response(status=204, headers={"HX-Refresh": "true"})
