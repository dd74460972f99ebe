"""The phone remote: the round's buttons, the votes and the cards, sized for a thumb."""

from flask import Blueprint, render_template
from simple_websocket import Server as Socket

from blueprints.cards.listing import CARD_TOPICS, card_list
from blueprints.home.panels import TOPICS, show_panels
from blueprints.parts import part
from blueprints.sockets import Fragment, socket_route, stream
from runtime.settings import Settings
from services.access import Access

bp = Blueprint("remote", __name__, url_prefix="/remote")


@bp.get("")
def page() -> str:
    return render_template("remote/page.html", panels=_panels())


@socket_route(bp, "/ws")
def updates(ws: Socket) -> None:
    stream(ws, (*TOPICS, *CARD_TOPICS), lambda: _panels().values(), pause=0.2)


@bp.post("/pairing")
def pair() -> str:
    settings = part(Settings)
    link = f"{settings.shared_url or settings.local_url}/login/{part(Access).new_ticket()}?remote"
    return render_template("remote/_code.html", link=link)


def _panels() -> dict[str, Fragment]:
    return show_panels() | {"cards": card_list(manage=False)}
