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
from blueprints.overlay.view import OverlayView, on_air, scores_of
from blueprints.parts import part
from blueprints.sockets import Fragment, socket_route, stream
from games.wall.card import Frame, Style
from games.wall.kinds import KINDS
from services.hosts.roster import Roster
from services.live.gift_list import GiftList
from services.show.shows import ON_AIR_TOPIC, Shows
from services.visibility import VISIBILITY_TOPIC
from services.wall.audience import AUDIENCE_TOPIC
from services.wall.cards import Cards

KEY_COLOURS = ("green", "blue", "magenta")
PAUSE = 0.016  # Updates closer together than one frame of video could not be seen apart.
# All are loaded at the start, so that a change of style never shows a bare frame.
SHEETS = (
    "card",
    "ladder",
    *(f"kinds/{kind}" for kind in KINDS),
    *(f"styles/{style}" for style in get_args(Style)),
    *(f"frames/{frame}" for frame in get_args(Frame)),
)
SCRIPTS = (*(f"kinds/{kind}" for kind in KINDS), "main")

bp = Blueprint("overlay", __name__, url_prefix="/overlay")


@bp.get("/<key>")
@open_to("overlay")
def page(key: str) -> str:
    return _page(on_air(part(Shows)), url_for(".socket", key=key, lang=language.chosen()))


@socket_route(bp, "/<key>/socket", "overlay")
def socket(ws: Socket, key: str) -> None:
    _follow(ws, lambda: on_air(part(Shows)), ON_AIR_TOPIC, VISIBILITY_TOPIC)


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


def _page(view: OverlayView, socket: str) -> str:
    return render_overlay("overlay/page.html", view, socket=socket, sheets=SHEETS, scripts=SCRIPTS)


def render_overlay(template: str, view: OverlayView, **given: object) -> str:
    """A page that extends overlay/base.html."""
    chroma = request.args.get("chroma")
    return render_template(
        template,
        view=view.layout,
        votes={slot.id: str(slot.votes) for slot in view.board.slots if slot.votes is not None},
        update=scores_message(view),
        chroma=chroma if chroma in KEY_COLOURS else None,
        **given,
    )


def _follow(ws: Socket, current: Callable[[], OverlayView], *topics: str) -> None:
    def fragments() -> list[Fragment]:
        view, clock = current(), part(Shows).on_air.clock
        # The view holds the layout, so an update follows every new layout, and the page applies the two together.
        return [Fragment("overlay/_layout.html", view.layout), Fragment(scores_message, view, clock)]

    stream(ws, (AUDIENCE_TOPIC, *topics), fragments, PAUSE)


def scores_message(view: OverlayView) -> str:
    scores = scores_of(view.board, part(Shows).on_air.clock.now())
    return msgspec.json.encode({"release": _release(current_app.root_path), **scores}).decode()


@cache
def _release(root: str) -> str:
    """OBS keeps a page open across an upgrade. This tells it that its scripts and styles are out of date."""
    files = sorted(path for path in Path(root, "static", "overlay").rglob("*") if path.is_file())
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
