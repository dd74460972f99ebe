"""The owner's switches for the games beside the wall: which are in the menu, and Name Tag on the portrait overlay."""

from typing import get_args

from flask import Blueprint, Response, request
from flask_babel import gettext as _
from msgspec.structs import replace

from blueprints.parts import part
from blueprints.replies import refresh, toast
from blueprints.sockets import Fragment
from games.refusal import Refused
from services.game_choices import GameChoices, OtherGame
from services.nametag.bot_room import BotRoom
from services.show.shows import Shows

bp = Blueprint("other_games", __name__, url_prefix="/games")


@bp.app_template_global()
def hidden_games() -> frozenset[OtherGame]:
    return part(GameChoices).view.hidden


@bp.post("/shown")
def set_shown() -> Response:
    hidden = frozenset(game for game in get_args(OtherGame) if game not in request.form)
    part(GameChoices).change(lambda choices: replace(choices, hidden=hidden))
    return refresh()


@bp.post("/nametag/address")
def show_room_address() -> Response:
    shown = "shown" in request.form
    part(GameChoices).change(lambda choices: replace(choices, shows_room_address=shown))
    return toast(_("Saved"))


@bp.route("/nametag/bots", methods=["POST", "DELETE"])
def switch_bot_room() -> tuple[str, int]:
    room, on = _bot_room(), request.method == "POST"
    if room is None:
        raise Refused("no_rehearsal")
    part(Shows).on_air.loop.call(lambda batch: room.switch(batch, on))
    return "", 204


def bot_room_button() -> Fragment:
    room = _bot_room()
    return Fragment("nametag/_bot_room.html", None if room is None else "on" if room.seen() else "off")


def _bot_room() -> BotRoom | None:
    """Only the demo and a rehearsal have one."""
    shows = part(Shows)
    show = shows.on_air
    return None if show.world is shows.real.world else show.game(BotRoom)
