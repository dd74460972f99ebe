"""Stored pictures. The overlay has no cookie, so they are open to whoever knows a name, which cannot be guessed."""

from flask import Blueprint, Response, abort

from blueprints.guard import open_to
from blueprints.parts import part
from services.show.shows import Shows

bp = Blueprint("pictures", __name__)


@bp.get("/pictures/<name>")
@open_to("anyone")
def picture(name: str) -> Response:
    if data := part(Shows).real.viewer_pictures.read(name):  # No browser may keep a viewer's for long.
        return Response(data, mimetype="image/webp", headers={"Cache-Control": "private, max-age=600"})
    data = part(Shows).edited.pictures.read(name) or abort(404)
    return Response(data, mimetype="image/webp", headers={"Cache-Control": "private, max-age=31536000, immutable"})
