"""A room: its page, its socket, and what its members do in it."""

from collections.abc import Callable, Iterator
from typing import cast

from flask import Blueprint, Response, render_template, request, url_for
from msgspec.structs import replace
from simple_websocket import Server as Socket

from blueprints.guard import is_owner, open_to
from blueprints.nametag.screen import screen
from blueprints.nametag.visitor import last_name, player_id
from blueprints.nametag.words import REFUSALS
from blueprints.parts import part
from blueprints.replies import go_to
from blueprints.sockets import Fragment, socket_route, stream
from games.nametag import membership, play
from games.nametag.deal import Team
from games.nametag.resolve import ACTIONS, Choice
from games.nametag.room import Room, entries_after
from games.refusal import Refused
from runtime.settings import Settings
from services.nametag.rooms import Rooms, room_topic

bp = Blueprint("room", __name__, url_prefix="/r/<code>")


@bp.get("")
@open_to("player")
def page(code: str) -> tuple[str, int]:
    rooms, player = part(Rooms), player_id()
    view = rooms.views.get(code.upper())
    if view is None or player in view.kicked:
        why, status = ("kicked", 403) if view else ("no_such_room", 404)
        return render_template("nametag/gone.html", message=REFUSALS[why]), status
    listing, me = view.public.listing, view.members.get(player)
    if me is None:
        return render_template(
            "nametag/join.html", room=listing, name=last_name(), seat=view.kept_seats.get(player)
        ), 200
    shared_url = part(Settings).shared_url
    return render_template(
        "nametag/room.html",
        room=listing,
        name=me.name,
        link=(shared_url or request.host_url.rstrip("/")) + url_for(".page", code=listing.code),
        unshared=shared_url is None and is_owner(),
        screen=screen(view.public, me, rooms.clock),
        log=Fragment("nametag/_arrivals.html", view.public.log),
    ), 200


@socket_route(bp, "/ws", "player", compress=False)
def updates(ws: Socket, code: str) -> None:
    rooms, player = part(Rooms), player_id()
    last_sent, drawn_from = 0, None
    drawn: list[Fragment] = []

    def fragments() -> Iterator[Fragment]:
        nonlocal last_sent, drawn_from, drawn
        view = rooms.views.get(code)
        if view is None or player not in view.members:
            yield Fragment("nametag/_gone.html", None)
            return
        if news := tuple(entries_after(view.public.log, last_sent)):
            last_sent = news[-1].number
            yield Fragment("nametag/_arrivals.html", news)
        sources = replace(view.public, log=(), lines=()), view.members[player]
        if sources != drawn_from:  # Most changes are chat lines, which leave the rest of the screen as it is.
            drawn_from, drawn = sources, list(screen(*sources, rooms.clock).values())
        yield from drawn

    with rooms.attending(code, player):
        stream(ws, [room_topic(code)], fragments, pause=0)


@bp.post("/say")
@open_to("player")
def say(code: str) -> Response:
    text = request.form.get("text", "")
    return _do(code, lambda room, player, now: play.say(room, player, text, now))


@bp.post("/choice")
@open_to("player")
def choose(code: str) -> Response:
    action = next((action for action in ACTIONS if action == request.form.get("action")), None)
    if action is None:
        raise Refused("no_action")
    choice, round_id = Choice(action, _target()), request.form.get("round", "")
    return _do(code, lambda room, player, now: play.choose(room, player, choice, round_id))


@bp.delete("/choice")
@open_to("player")
def withdraw(code: str) -> Response:
    round_id = request.args.get("round", "")
    return _do(code, lambda room, player, now: play.choose(room, player, None, round_id))


@bp.post("/call/<any(red, blue):team>")
@open_to("player")
def call(code: str, team: str) -> Response:
    target, round_id = _target(), request.form.get("round", "")
    return _do(code, lambda room, player, now: play.call(room, player, cast(Team, team), target, round_id, now))


@bp.post("/start")
@open_to("player")
def start(code: str) -> Response:
    chance, fill = part(Rooms).chance, "bots" in request.form
    return _do(code, lambda room, player, now: play.start(room, player, now, chance, fill))


@bp.post("/bots")
@open_to("player")
def add_bot(code: str) -> Response:
    return _do(code, lambda room, player, now: membership.add_bot(room, player))


@bp.post("/kick")
@open_to("player")
def kick(code: str) -> Response:
    name = request.form.get("name", "")
    return _do(code, lambda room, player, now: membership.kick(room, player, name))


@bp.delete("/kick")
@open_to("player")
def lift_ban(code: str) -> Response:
    key = request.args.get("ban", "")
    return _do(code, lambda room, player, now: membership.lift_ban(room, player, key))


@bp.post("/listed")
@open_to("player")
def set_listed(code: str) -> Response:
    listed = "listed" in request.form
    return _do(code, lambda room, player, now: membership.set_listed(room, player, listed))


@bp.post("/leave")
@open_to("player")
def leave(code: str) -> Response:
    _do(code, lambda room, player, now: membership.leave(room, player))
    return go_to(url_for("nametag.menu.page"))


def _do(code: str, rule: Callable[[Room, str, int], None]) -> Response:
    """Who acts comes from the cookie, never from the form. The outcome reaches the page through its socket."""
    player = player_id()
    part(Rooms).apply(code, lambda room, now: rule(room, player, now))
    return Response(status=204)


def _target() -> str:
    if not request.form.get("target"):
        raise Refused("no_target")
    return request.form["target"]
