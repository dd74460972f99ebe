"""Beranda, from where the owner runs the show."""

from flask import Blueprint, render_template, request
from simple_websocket import Server as Socket

from blueprints.guard import also_for
from blueprints.home.panels import TOPICS, panels
from blueprints.obs import overlay_path
from blueprints.parts import part
from blueprints.sockets import socket_route, stream
from games.wall.rounds import ACTIONS
from runtime.settings import Settings
from services.live.link import LiveLink
from services.show.shows import Shows

bp = Blueprint("home", __name__)


@bp.get("/")
def page() -> str:
    return render_template("home/page.html", panels=panels(), settings=part(Settings), overlay_path=overlay_path())


@socket_route(bp, "/ws")
def updates(ws: Socket) -> None:
    stream(ws, TOPICS, lambda: panels().values(), pause=0.1)


@bp.post("/live")
def connect() -> tuple[str, int]:
    part(LiveLink).connect(request.form.get("handle", ""))
    return "", 204


@bp.post("/live/retry")
@also_for("remote")
def retry() -> tuple[str, int]:
    part(LiveLink).retry_now()
    return "", 204


@bp.delete("/live")
def disconnect() -> tuple[str, int]:
    part(LiveLink).disconnect()
    return "", 204


@bp.post(f"/round/<any({', '.join(ACTIONS)}, rematch):action>")
@also_for("remote")
def control(action: str) -> tuple[str, int]:
    rounds, turn, seconds = (request.form.get(name, type=int) for name in ("rounds", "turn", "seconds"))
    part(Shows).on_air.control(action, rounds, slot=request.form.get("slot"), seconds=seconds, turn_seen=turn)
    return "", 204
