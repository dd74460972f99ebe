"""The scoreboard for OBS."""

from flask import Blueprint, render_template, url_for
from simple_websocket import Server as Socket

from blueprints.guard import open_to
from blueprints.parts import part
from blueprints.siege.feeds import ClockFeed
from blueprints.sockets import Fragment, socket_route, stream
from runtime.settings import Settings
from services.access import Access
from services.siege.realm import RealRealm

SIEGES_SHOWN = 3
KILLS_SHOWN = 3

bp = Blueprint("siege_overlay", __name__)


def address() -> str:
    return part(Settings).local_url + url_for("siege_overlay.page", key=part(Access).keys.overlay_key)


@bp.get("/overlay/<key>")
@open_to("overlay")
def page(key: str) -> str:
    return render_template("siege/overlay.html", key=key, board=_board(), now=part(RealRealm).world.clock.now())


@socket_route(bp, "/overlay/<key>/ws", "overlay")
def updates(ws: Socket, key: str) -> None:
    realm = part(RealRealm)
    clock = ClockFeed(realm)
    stream(ws, [realm.game.topic], lambda: [*clock.news(), _board()], pause=0.2)


def _board() -> Fragment:
    realm = part(RealRealm)
    reports = realm.scene.on_air(realm.world.clock.now())[:SIEGES_SHOWN]
    kills = KILLS_SHOWN if len(reports) < SIEGES_SHOWN else 0
    return Fragment("siege/live/_board.html", tuple((report.score, report.kills[:kills]) for report in reports))
