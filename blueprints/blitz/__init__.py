"""Perang Kilat's buttons, its set-up page and its API. It joins the show on air to Perang, so it is neither's."""

import msgspec
from flask import Blueprint, Response, jsonify, render_template, request
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from msgspec import UNSET, Struct, UnsetType, structs
from simple_websocket import Server as Socket

from blueprints import replies, wall_words
from blueprints.api import body_as
from blueprints.blitz.panel import blitz_line, blitz_state, saved_setup
from blueprints.errors import Words, explain_refusals
from blueprints.guard import also_for, open_to
from blueprints.parts import part
from blueprints.sockets import socket_route, stream
from games.refusal import Refused
from games.siege.blitz.times import LIMITS, Times
from services.show.shows import Shows
from services.siege.blitz import BLITZ_TOPIC, BlitzGame, Setup
from services.wall.counter import WALL_TOPIC

WORDS: Words = {
    "blitz_on": _l("A Perang Kilat is already on. Stop it first."),
    "no_blitz": _l("No Perang Kilat is on."),
    "same_host": _l("One host cannot lead both sides. Choose another for one of them."),
    "unknown_host": _l("There is no host called “{name}”. Add them under Hosts first."),
    "bad_time.sessions": _l("The number of sessions must be a whole number from {least} to {most}."),
    "bad_time.session": _l("A session must last from {least} to {most} whole seconds."),
    "bad_time.banner": _l("Taking the banner must take from {least} to {most} whole seconds."),
    "bad_time.points_every": _l("The banner must give points every {least} to {most} whole seconds."),
    "bad_time.respawn": _l("Coming back must take from {least} to {most} whole seconds."),
}

bp = Blueprint("blitz", __name__)
explain_refusals(bp, {**wall_words.WORDS, **WORDS})


class _Start(Struct):
    """What is left out is as saved."""

    attack: str | UnsetType | None = UNSET
    defence: str | UnsetType | None = UNSET
    sessions: int | None = None
    session: int | None = None
    banner: int | None = None
    points_every: int | None = None
    respawn: int | None = None


@bp.get("/kilat")
def page() -> str:
    hosts = part(Shows).edited.roster.hosts
    return render_template("blitz/page.html", line=blitz_line(), setup=saved_setup(), hosts=hosts, limits=LIMITS)


@socket_route(bp, "/kilat/ws")
def updates(ws: Socket) -> None:
    stream(ws, (BLITZ_TOPIC, WALL_TOPIC), lambda: [blitz_line()], pause=0.2)


@bp.post("/kilat/setup")
def set_up() -> Response:
    form, show = request.form, part(Shows).edited
    times = Times(**{name: form.get(name, 0, type=int) for name in LIMITS})
    setup = Setup(_host(form.get("attack")), _host(form.get("defence")), times, form.get("layout") != "top")
    show.loop.call(lambda batch: show.game(BlitzGame).set_up(batch, setup))
    return replies.toast(_("Saved"))


@bp.post("/kilat/<any(start, pause, resume, stop):action>")
@also_for("remote")
def press(action: str) -> tuple[str, int]:
    _press(action, saved_setup())
    return "", 204


@bp.get("/api/v1/blitz")
@open_to("api")
def state() -> Response:
    return jsonify(msgspec.to_builtins(blitz_state()))


@bp.post("/api/v1/blitz")
@open_to("api")
def start() -> Response:
    body, saved = structs.asdict(body_as(_Start)), saved_setup()
    hosts = {side: _host(body[side]) for side in ("attack", "defence") if body[side] is not UNSET}
    times = structs.replace(saved.times, **{name: body[name] for name in LIMITS if body[name] is not None})
    _press("start", structs.replace(saved, times=times, **hosts))
    return state()


@bp.delete("/api/v1/blitz", defaults={"action": "stop"})
@bp.post("/api/v1/blitz/<any(pause, resume):action>")
@open_to("api")
def control(action: str) -> Response:
    _press(action, saved_setup())
    return state()


def _press(action: str, setup: Setup) -> None:
    show = part(Shows).on_air
    game = show.game(BlitzGame)
    others = {"pause": game.pause, "resume": game.resume, "stop": game.stop}
    show.loop.call(lambda batch: game.start(batch, setup) if action == "start" else others[action](batch))


def _host(name: str | None) -> str | None:
    """By their id, or else by their name in any letter case."""
    if not name:
        return None
    hosts = part(Shows).edited.roster.hosts
    found = [host for host in hosts if host.id == name]
    found += (host for host in hosts if host.name.casefold() == name.strip().casefold())
    if not found:
        raise Refused("unknown_host", name=name[:60])
    return found[0].id
