"""The menu: choose a name, then make a room or join one."""

from flask import Blueprint, Response, render_template, request
from simple_websocket import Server as Socket

from blueprints.guard import limiter, open_to
from blueprints.nametag.visitor import enter, last_name, player_id
from blueprints.parts import part
from blueprints.sockets import Fragment, socket_route, stream
from services.nametag.rooms import LIST_TOPIC, Rooms

bp = Blueprint("menu", __name__)


@bp.get("/", strict_slashes=False)
@open_to("player")
def page() -> str:
    player = player_id()
    views = sorted(part(Rooms).views.values(), key=lambda view: player not in view.members)
    mine = next((view.public.listing for view in views if player in view.members or player in view.kept_seats), None)
    return render_template("nametag/menu.html", name=last_name(), mine=mine, rooms=_listed_rooms())


@socket_route(bp, "/ws", "player")
def updates(ws: Socket) -> None:
    stream(ws, [LIST_TOPIC], lambda: [_listed_rooms()], pause=0.5)


@bp.post("/rooms")
@open_to("player")
@limiter.limit("60/minute")
def create() -> Response:
    name, against_bots = request.form.get("name", ""), "bots" in request.form
    listed = "unlisted" not in request.form and not against_bots
    return enter(part(Rooms).create(player_id(), name, request.form.get("title", ""), listed, against_bots), name)


@bp.post("/r/<code>/join")
@open_to("player")
def join(code: str) -> Response:
    name = request.form.get("name", "")
    part(Rooms).join(code, player_id(), name, watch="watch" in request.form)
    return enter(code, name)


def _listed_rooms() -> Fragment:
    listings = [view.public.listing for view in part(Rooms).views.values() if view.public.listing.listed]
    return Fragment("nametag/_rooms.html", tuple(sorted(listings, key=lambda one: (one.running, one.title, one.code))))
