"""Game Skor, the card editor. A card's id can be any text, so it travels as `?card=`."""

import msgspec
from flask import Blueprint, Response, abort, render_template, request, url_for
from simple_websocket import Server as Socket

from blueprints.cards import kind_name, library
from blueprints.cards.listing import CARD_TOPICS, card_list
from blueprints.editor import picker
from blueprints.editor.view import EditorView, editor_view, offers
from blueprints.editor.words import CHOICE_NAMES, WORDS
from blueprints.errors import explain_refusals
from blueprints.parts import part
from blueprints.replies import go_to
from blueprints.sockets import Fragment, socket_route, stream
from games.refusal import Refused
from games.wall.card import CHOICES, MAX_TEXT, RANGES
from games.wall.kinds import KINDS
from services.show.shows import Shows
from services.visibility import VISIBILITY_TOPIC
from services.wall.card_changes import Change

_CHANGE = msgspec.json.Decoder(Change)

bp = Blueprint("editor", __name__, url_prefix="/editor")
bp.register_blueprint(picker.bp)
bp.context_processor(lambda: {"choice_names": CHOICE_NAMES, "ranges": RANGES, "max_text": MAX_TEXT, "offers": offers})
explain_refusals(bp, WORDS)


@bp.get("")
def page(gone: bool = False) -> str:
    return render_template("editor/start.html", panels={"cards": card_list()}, gone=gone and WORDS["no_such_card"])


@socket_route(bp, "/cards-ws")
def card_list_updates(ws: Socket) -> None:
    stream(ws, CARD_TOPICS, lambda: [card_list()], pause=0.1)


@bp.post("/drafts/<kind>")
def open_draft(kind: str) -> Response:
    if kind not in KINDS:
        abort(404)
    id = library().open_draft(kind, kind_name(kind))
    return go_to(url_for(".card", card=id))


@bp.get("/card")
def card() -> str | tuple[str, int]:
    view = _view()
    return render_template("editor/card.html", view=view) if view else (page(gone=True), 404)


@bp.get("/card/steps")
def steps() -> str:
    return render_template("editor/_steps.html", view=_view() or abort(404))


@bp.post("/card/changes")
def change() -> tuple[str, int]:
    try:
        library().change(request.args["card"], _CHANGE.decode(request.get_data()))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused("bad_request", problem=str(error)) from None
    except Refused as refusal:
        # The sentence appears beside its field, so it need not name the setting as the API's does.
        if refusal.code == "out_of_range" and (setting := refusal.details["setting"]) not in CHOICES:
            refusal.details["cause"] = "duration" if setting == "duration" else "number"
        raise
    return "", 204


@socket_route(bp, "/card/ws")
def nudges(ws: Socket) -> None:
    """Says only that something changed. The page asks for the steps itself, once its own changes are through."""
    stream(ws, (*CARD_TOPICS, VISIBILITY_TOPIC), lambda: [Fragment(_nudge, _view())], pause=0.1)


def _nudge(view: EditorView | None) -> str:
    return "<!-- changed -->"


def _view() -> EditorView | None:
    return editor_view(part(Shows), request.args.get("card", ""))
