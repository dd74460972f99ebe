"""The scoreboard for OBS."""

from flask import Blueprint, render_template, request, url_for
from simple_websocket import Server as Socket

from blueprints.banned_words import BannedWords, masked
from blueprints.guard import open_to
from blueprints.parts import part
from blueprints.siege.feeds import ClockFeed
from blueprints.sockets import Fragment, socket_route, stream
from games.siege.views import board
from runtime.settings import Settings
from services.access import Access
from services.siege.realm import RealRealm
from services.visibility import VISIBILITY_TOPIC, OverlayVisibility

BOARD = "siege/live/_board.html"

bp = Blueprint("siege_overlay", __name__)


def address() -> str:
    return part(Settings).local_url + url_for("siege_overlay.page", key=part(Access).keys.overlay_key)


@bp.get("/overlay/<key>")
@open_to("overlay")
def page(key: str) -> str:
    now, is_example = part(RealRealm).world.clock.now(), "example" in request.args
    shown = Fragment(BOARD, board.example(now)) if is_example else _board()
    return render_template("siege/overlay.html", key=key, board=shown, now=now, is_example=is_example)


@socket_route(bp, "/overlay/<key>/ws", "overlay")
def updates(ws: Socket, key: str) -> None:
    realm = part(RealRealm)
    clock = ClockFeed(realm)
    topics = realm.game.topic, VISIBILITY_TOPIC, part(BannedWords).topic
    stream(ws, topics, lambda: [*clock.news(), _board()], pause=0.2)


def _board() -> Fragment:
    return masked(Fragment(BOARD, () if part(OverlayVisibility).hidden else board.board(part(RealRealm).snapshot)))
