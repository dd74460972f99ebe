"""The overlay that OBS shows, and the owner's preview of any card."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import get_args

import msgspec
from flask import Blueprint, abort, current_app, render_template, request, url_for
from simple_websocket import Server as Socket

from blueprints import language
from blueprints.guard import open_to
from blueprints.overlay.preview import preview_of
from blueprints.overlay.scene import Scene, on_air
from blueprints.parts import part
from blueprints.sockets import Fragment, socket_route, stream
from games.wall.card import Frame, Style
from services.hosts.roster import Roster
from services.live.gift_list import GiftList
from services.show.shows import ON_AIR_TOPIC, Shows
from services.wall.cards import Cards
from services.wall.counter import WALL_TOPIC
from services.wall.pk import AUDIENCE_TOPIC

KEY_COLOURS = ("green", "blue", "magenta")
PAUSE = 0.016  # Updates closer together than one frame of video could not be seen apart.
# All are loaded at the start, so that a change of style never shows a bare frame.
SHEETS = (
    *(f"{name}.css" for name in ("stage", "wall", "pk", "arena")),
    *(f"styles/{style}.css" for style in get_args(Style)),
    *(f"frames/{frame}.css" for frame in get_args(Frame)),
)

bp = Blueprint("overlay", __name__, url_prefix="/overlay")


@bp.get("/<key>")
@open_to("overlay")
def page(key: str) -> str:
    return _page(on_air(part(Shows)), url_for(".socket", key=key, lang=language.chosen()))


@socket_route(bp, "/<key>/socket", "overlay")
def socket(ws: Socket, key: str) -> None:
    _follow(ws, lambda: on_air(part(Shows)), ON_AIR_TOPIC)


@bp.get("/preview/")
@bp.get("/preview/<path:card_id>")
def preview(card_id: str = "") -> str:
    """An id that no path can carry, such as "..", is given as `?card=`."""
    shows, card_id = part(Shows), card_id or request.args.get("card", "")
    if card_id not in shows.edited.cards.view:
        abort(404)
    return _page(preview_of(shows, card_id), url_for(".preview_socket", card=card_id))


@socket_route(bp, "/preview-socket")
def preview_socket(ws: Socket) -> None:
    _follow(
        ws, lambda: preview_of(part(Shows), request.args.get("card", "")), Cards.topic, Roster.topic, GiftList.topic
    )


def _page(scene: Scene, socket: str) -> str:
    chroma = request.args.get("chroma")
    return render_template(
        "overlay/page.html",
        view=scene.set,
        votes={slot.id: slot.votes for slot in scene.scores.slots},
        update=_update(scene),
        socket=socket,
        sheets=SHEETS,
        chroma=chroma if chroma in KEY_COLOURS else None,
    )


def _follow(ws: Socket, current: Callable[[], Scene], *topics: str) -> None:
    def fragments() -> list[Fragment]:
        scene, clock = current(), part(Shows).on_air.clock
        # The scene holds the set, so an update follows every new layout, and the page applies the two together.
        return [Fragment("overlay/_layout.html", scene.set), Fragment(_update, scene, clock)]

    stream(ws, (AUDIENCE_TOPIC, WALL_TOPIC, *topics), fragments, PAUSE)


def _update(scene: Scene) -> str:
    update = {
        "release": _release(current_app.root_path),
        "state": scene.countdown.state,
        "remaining": scene.countdown.remaining(part(Shows).on_air.clock.now()),
        **msgspec.structs.asdict(scene.scores),
    }
    return msgspec.json.encode(update).decode()


@cache
def _release(root: str) -> str:
    """OBS keeps a page open across an upgrade. This tells it that its scripts and styles are out of date."""
    files = sorted(path for path in Path(root, "static", "overlay").rglob("*") if path.is_file())
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
