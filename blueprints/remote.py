"""The phone remote: the round's buttons, the votes and the cards, sized for a thumb."""

from flask import Blueprint, Response, make_response, render_template, request, session
from simple_websocket import Server as Socket

from blueprints.cards.listing import CARD_TOPICS, card_list
from blueprints.guard import also_for
from blueprints.home.feed import feed
from blueprints.home.panels import TOPICS, show_panels
from blueprints.parts import part
from blueprints.sockets import Fragment, socket_route, stream
from runtime.settings import Settings
from services.access import Access, Role

bp = Blueprint("remote", __name__, url_prefix="/remote")

ROLES: dict[str, Role] = {"remote": "remote", "mc": "mc", "owner": "owner"}


@bp.get("")
@also_for("remote")
def page() -> str:
    return render_template("remote/page.html", panels=_panels())


@socket_route(bp, "/ws", roles=("remote",))
def updates(ws: Socket) -> None:
    stream(ws, (*TOPICS, *CARD_TOPICS), lambda: _panels().values(), pause=0.2)


@bp.post("/pairing")
def pair() -> str:
    settings, role = part(Settings), ROLES.get(request.form.get("role", ""), "remote")
    ticket = part(Access).new_ticket(role, made_by=session["device"])
    link = f"{settings.shared_url or settings.local_url}/login/{ticket}"
    return render_template("remote/_code.html", link=link, ticket=ticket, role=role)


@bp.post("/pairing/check")
def check_pairing() -> Response:
    """Asked while a QR code shows, so that it leaves the screen once it is used or has expired."""
    access = part(Access)
    ticket = access.read_ticket(request.form.get("ticket", ""))
    if ticket.is_usable(access.keys) and "hide" not in request.form:
        return Response(status=204)
    form = render_template("remote/_roles.html", paired=access.role_of(ticket.device))
    return make_response(form, {"HX-Trigger": "paired"})


def _panels() -> dict[str, Fragment]:
    return show_panels() | {"cards": card_list(manage=False), "feed": feed(for_owner=False)}
