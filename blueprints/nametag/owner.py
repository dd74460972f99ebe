"""The owner's side: every room, listed or not, and Beranda's panel."""

from flask import Blueprint, Response, render_template, request, url_for
from simple_websocket import Server as Socket

from blueprints.parts import part
from blueprints.sockets import Fragment, socket_route, stream
from games.nametag import membership
from games.nametag.views import Public
from runtime.settings import Settings
from services.access import Access
from services.nametag.rooms import LIST_TOPIC, Rooms

bp = Blueprint("owner", __name__, url_prefix="/manage")


@bp.get("")
def page() -> str:
    return render_template("nametag/manage.html", rooms=_every_room())


@socket_route(bp, "/ws")
def updates(ws: Socket) -> None:
    stream(ws, [LIST_TOPIC], lambda: [_every_room()], pause=0.3)


@bp.post("/on-air")
def put_on_air() -> Response:
    part(Rooms).put_on_air(request.form.get("room", ""))
    return Response(status=204)


@bp.delete("/rooms/<code>")
def close(code: str) -> Response:
    part(Rooms).close(code)
    return Response(status=204)


@bp.post("/rooms/<code>/<any(mute, unmute):deed>")
def mute(code: str, deed: str) -> Response:
    name = request.form.get("name", "")
    part(Rooms).apply(code, lambda room, now: membership.set_muted(room, name, deed == "mute"))
    return Response(status=204)


@bp.post("/rooms/<code>/kick")
def kick(code: str) -> Response:
    name = request.form.get("name", "")
    part(Rooms).apply(code, lambda room, now: membership.kick_as_owner(room, name))
    return Response(status=204)


@bp.delete("/rooms/<code>/kick")
def lift_ban(code: str) -> Response:
    key = request.args.get("ban", "")
    part(Rooms).apply(code, lambda room, now: membership.lift_ban_as_owner(room, key))
    return Response(status=204)


@bp.app_template_global()
def nametag_addresses() -> dict[str, str | None]:
    settings = part(Settings)
    shared_url, key = settings.shared_url, part(Access).keys.overlay_key
    return {
        "friends": shared_url and shared_url + url_for("nametag.menu.page").rstrip("/"),
        "overlay": settings.local_url + url_for("nametag.overlay.page", key=key),
    }


def rooms_on_beranda() -> Fragment:
    return Fragment("nametag/_on_beranda.html", (part(Rooms).on_air, tuple(room.listing for room in _in_order())))


def _every_room() -> Fragment:
    rooms = tuple((room.listing, room.roster) for room in _in_order())
    return Fragment("nametag/_managed.html", (part(Rooms).on_air, rooms))


def _in_order() -> list[Public]:
    rooms = [view.public for view in part(Rooms).views.values()]
    return sorted(rooms, key=lambda room: (room.listing.title, room.listing.code))
