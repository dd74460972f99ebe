"""API v1. Its routes and answers are a public contract."""

from typing import Annotated, TypeVar

import msgspec
from flask import Blueprint, Response, jsonify, request

from blueprints.guard import open_to
from blueprints.obs import overlay_path
from blueprints.parts import part
from games.refusal import Refused
from games.wall.rounds import ACTIONS, PLAIN_CONTROLS
from games.wall.standing import look
from services.live.link import LiveLink
from services.show.shows import Shows
from services.wall.card_step import CardStep, PressKeys
from services.world import World

T = TypeVar("T")

bp = Blueprint("api", __name__)


class _Control(msgspec.Struct):
    rounds: int | None = None
    debounce: Annotated[float, msgspec.Meta(ge=0, le=60)] = 0


class _Connect(msgspec.Struct):
    handle: str


@bp.get("/healthz")
@open_to("anyone")
def health() -> tuple[Response, int]:
    healthy = part(World).loop.healthy
    return jsonify(running=healthy), 200 if healthy else 503


@bp.get("/api/v1/wall")
@open_to("api")
def wall() -> Response:
    show = part(Shows).on_air
    state = look(show.view.standing, show.clock.now())
    state["hidden"] = part(Shows).visibility.hidden
    return jsonify(state | {"connection": part(LiveLink).view.status.connection, "overlay": overlay_path()})


@bp.put("/api/v1/wall/card")
@open_to("api")
def put_card() -> Response:
    show, step = part(Shows).edited, body_as(CardStep)
    show.roster.check_room_for_api({slot.host for slot in step.slots if slot.host})
    show.put_card(step)
    return wall()


@bp.post("/api/v1/wall/<any(start, pause, resume, end, reset, rematch):action>")
@open_to("api")
def control(action: str) -> Response:
    body = body_as(_Control)
    part(Shows).on_air.control(action, body.rounds, round(body.debounce * 1000))
    return wall()


@bp.post(f"/api/v1/wall/<any({', '.join(action for action in ACTIONS if action not in PLAIN_CONTROLS)}):action>")
@open_to("api")
def control_with_keys(action: str) -> Response:
    body, keys = body_as(_Control), body_as(PressKeys)
    debounce, show = round(body.debounce * 1000), part(Shows).on_air
    show.control(action, body.rounds, debounce, slot=keys.slot, seconds=keys.whole_seconds)
    return wall()


@bp.get("/api/v1/live")
@open_to("api")
def live() -> Response:
    status, counts = part(LiveLink).view.status, part(Shows).on_air.counts.view
    of_audience = {name: getattr(counts, name) for name in ("viewers", "likes", "follows", "shares")}
    return jsonify(connection=status.connection, problem=status.problem, **of_audience)


@bp.post("/api/v1/live")
@open_to("api")
def connect() -> Response:
    part(LiveLink).connect(body_as(_Connect).handle)
    return wall()


@bp.delete("/api/v1/live")
@open_to("api")
def disconnect() -> Response:
    part(LiveLink).disconnect()
    return wall()


def body_as(shape: type[T]) -> T:
    """Whatever Content-Type says: buttons on a desk often send none, and no body."""
    try:
        return msgspec.json.decode(request.get_data().strip() or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused("bad_request", problem=str(error)) from None
