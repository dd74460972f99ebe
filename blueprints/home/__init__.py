"""Beranda, from where the owner runs the show."""

from flask import Blueprint, render_template, request
from simple_websocket import Server as Socket

from blueprints.guard import also_for
from blueprints.home.panels import TOPICS, panels
from blueprints.obs import overlay_path
from blueprints.parts import part
from blueprints.sockets import socket_route, stream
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


@bp.delete("/live")
def disconnect() -> tuple[str, int]:
    part(LiveLink).disconnect()
    return "", 204


@bp.post("/round/<any(start, pause, resume, end, reset, rematch):action>")
@also_for("remote")
def control(action: str) -> tuple[str, int]:
    part(Shows).on_air.control(action, request.form.get("rounds", type=int))
    return "", 204
