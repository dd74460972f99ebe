"""The buttons between two parts of a night, on Beranda and the remote: the next card, PK cepat and Sembunyikan."""

from flask import Blueprint, Response, render_template, request
from flask_babel import gettext as _
from msgspec import Struct

from blueprints.guard import also_for
from blueprints.parts import part
from blueprints.replies import done
from blueprints.sockets import Fragment
from games.wall.card import Card, Side
from services.hosts.roster import teams_of
from services.show.changeovers import Changeovers
from services.show.shows import Shows
from services.wall.cards import QUICK_PK
from services.wall.quick_pk import Pairing
from storage.hosts.roster import Host

DURATIONS = (60, 180, 300)

bp = Blueprint("changeovers", __name__)


class Buttons(Struct, frozen=True):
    following: Card | None
    round_open: bool
    is_due: bool  # Nothing is being played, so the next card is what to press.
    hidden: bool


def buttons() -> Fragment:
    shows = part(Shows)
    standing = shows.on_air.view.standing
    following = shows.edited.cards.following(shows.edited.view.standing.card)
    view = Buttons(following, standing.state in ("running", "paused"), standing.card is None, shows.visibility.hidden)
    return Fragment("cards/_changeovers.html", view)


@bp.get("/quick-pk")
@also_for("remote")
def pairing_form() -> str:
    shows = part(Shows)
    show, standing = shows.edited, shows.on_air.view.standing
    stays, winners = _winners(shows) if "winner_stays" in request.args else (None, [])
    hosts = [host for host in show.roster.hosts if not host.away and host not in winners]
    quick = show.cards.view.get(QUICK_PK)
    duration = (standing.card if stays and standing.card else quick.card if quick else Card("", "")).duration
    return render_template(
        "cards/_quick_pk.html",
        hosts=hosts,
        teams=teams_of(hosts),
        stays=stays,
        winners=winners,
        duration=duration,
        durations=sorted({*DURATIONS, duration}),
        may_end_round=standing.rounds if standing.state in ("running", "paused") else None,
    )


@bp.post("/quick-pk")
@also_for("remote")
def quick_pk() -> Response:
    form = request.form
    pairing = Pairing(tuple(form.getlist("left")), tuple(form.getlist("right")), form.get("duration", 0, type=int))
    Changeovers(part(Shows)).quick_pk(pairing, _("Quick PK"), "start" in form, form.get("may_end_round", type=int))
    return done(_("The PK is on air."))


@bp.post("/overlays/<any(hide, show):action>")
@also_for("remote")
def set_visibility(action: str) -> tuple[str, int]:
    part(Shows).visibility.set_hidden(action == "hide")
    return "", 204


def _winners(shows: Shows) -> tuple[Side | None, list[Host]]:
    """Those of the result that viewers see, whatever was edited since."""
    winner, layout = shows.on_air.view.standing.winner, shows.on_air.audience.view.layout
    slots = [slot for slot in layout.slots if slot.side and slot.side == winner] if layout else []
    hosts = list(dict.fromkeys(slot.host for slot in slots if slot.host and not slot.host.deleted))
    return (slots[0].side, hosts) if hosts else (None, [])
