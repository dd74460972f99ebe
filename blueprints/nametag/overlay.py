"""The overlay for OBS: what a watcher sees of the room on air, without its chat."""

from flask import Blueprint, render_template
from simple_websocket import Server as Socket

from blueprints.banned_words import BannedWords, masked
from blueprints.guard import open_to
from blueprints.parts import part
from blueprints.sockets import Fragment, socket_route, stream
from services.nametag.rooms import OVERLAY_TOPIC, Rooms
from services.visibility import VISIBILITY_TOPIC, OverlayVisibility

bp = Blueprint("overlay", __name__, url_prefix="/overlay/<key>")


@bp.get("")
@open_to("overlay")
def page(key: str) -> str:
    return render_template("nametag/overlay.html", key=key, pieces=_pieces())


@socket_route(bp, "/ws", "overlay")
def updates(ws: Socket, key: str) -> None:
    stream(ws, [OVERLAY_TOPIC, VISIBILITY_TOPIC, part(BannedWords).topic], _pieces)


def _pieces() -> list[Fragment]:
    rooms = part(Rooms)
    view = rooms.views.get(rooms.on_air)
    seen = view.public if view and not part(OverlayVisibility).hidden else None
    return [
        Fragment("nametag/_air_board.html", seen and (seen.board, seen.ending), rooms.clock),
        masked(Fragment("nametag/_air_players.html", seen and (seen.roster.players, seen.ending))),
        masked(Fragment("nametag/_air_lines.html", seen.lines if seen else ())),
    ]
