"""API v1: the cards on Beranda, their order, and hiding the overlays. Its routes and answers are a public contract."""

from typing import Annotated

from flask import Blueprint, Response, jsonify
from msgspec import Meta, Struct
from werkzeug.routing import PathConverter

from blueprints import api
from blueprints.cards.words import WORDS
from blueprints.errors import answer, explain_refusals
from blueprints.guard import open_to
from blueprints.parts import part
from services.show.changeovers import Changeovers
from services.show.shows import Shows
from services.wall.card_library import CardLibrary

bp = Blueprint("api_cards", __name__)
explain_refusals(bp, WORDS)


class _Next(Struct):
    start: bool = False
    rounds: int | None = None
    debounce: Annotated[float, Meta(ge=0, le=60)] = 2  # A double press would skip a card.


class _Order(Struct):
    ids: list[str]


class _AnyText(PathConverter):
    """A card's id may hold slashes anywhere, even first."""

    regex = "(?s:.+)"
    part_isolating = False


bp.record_once(lambda state: state.app.url_map.converters.update(any_text=_AnyText))


@bp.get("/api/v1/cards")
@open_to("api")
def cards() -> Response:
    show = part(Shows).edited
    on_air = show.view.standing.card
    listed = [
        {
            "id": card.id,
            "name": card.name,
            "kind": card.kind,
            "mode": card.mode,
            "slots": len(card.slots),
            "on_air": on_air is not None and card.id == on_air.id,
        }
        for card in show.cards.kept
    ]
    following = show.cards.following(on_air)
    return jsonify(cards=listed, next=following.id if following else None)


@bp.put("/api/v1/cards/order")
@open_to("api")
def put_order() -> Response:
    CardLibrary(part(Shows).edited).put_first(api.body_as(_Order).ids)
    return cards()


@bp.post("/api/v1/cards/next")
@open_to("api")
def next_card() -> Response:
    body = api.body_as(_Next)
    Changeovers(part(Shows)).next_card(body.start, body.rounds, round(body.debounce * 1000))
    return api.wall()


@bp.post("/api/v1/overlays/<any(hide, show):action>")
@open_to("api")
def set_visibility(action: str) -> Response:
    part(Shows).visibility.set_hidden(action == "hide")
    return api.wall()


@bp.post("/api/v1/cards/<any_text:id>/air", merge_slashes=False)
@open_to("api")
def put_on_air(id: str) -> Response:
    show = part(Shows).edited
    # The server decodes every escape in a path but that of a slash.
    meant = [card.id for card in show.cards.kept if id in (card.id, card.id.replace("/", "%2F"))]
    if not meant:
        return answer("no_such_card", str(WORDS["no_such_card"]), 404)
    CardLibrary(show).put_on_air(meant[0])
    return api.wall()
