"""The rehearsal panel on Beranda."""

from flask import Blueprint, request
from msgspec import Struct

from blueprints.guard import also_for
from blueprints.parts import part
from blueprints.sockets import Fragment
from services.live.events import Person
from services.show.rehearsal import MAX_TIMES, Rehearsal
from services.show.shows import Shows
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift

bp = Blueprint("rehearsal", __name__, url_prefix="/rehearsal")

OTHER_GIFTS_OFFERED = 30


class GiftForm(Struct, frozen=True):
    viewers: tuple[Person, ...]
    stickers: tuple[ListedGift, ...]
    other_gifts: tuple[ListedGift, ...]
    hosts: tuple[Host, ...]
    takes_comments: bool
    most_times: int = MAX_TIMES


def panels() -> dict[str, Fragment]:
    """The form is a fragment of its own, so that the crowd's switch does not reset what was chosen in it."""
    shows, crowd = part(Shows), part(Rehearsal).crowd
    choices, layout = None, shows.on_air.view.layout
    if crowd and layout:
        stickers = tuple(slot.gift for slot in layout.slots if slot.gift)
        others = [gift for gift in shows.on_air.gift_list.view.values() if gift not in stickers][:OTHER_GIFTS_OFFERED]
        hosts = dict.fromkeys(slot.host for slot in layout.slots if slot.host)
        choices = GiftForm(tuple(crowd.viewers), stickers, tuple(others), tuple(hosts), layout.card.comments)
    state = "off" if crowd is None else "cheering" if crowd.cheering else "on"
    if shows.edited.view.standing.live_on or layout is None:
        state = "unavailable"
    return {
        "rehearsal": Fragment("home/_rehearsal.html", state),
        "rehearsal_form": Fragment("home/_rehearsal_form.html", choices),
    }


@bp.post("")
def start() -> tuple[str, int]:
    part(Rehearsal).start()
    return "", 204


@bp.delete("")
@also_for("remote")
def stop() -> tuple[str, int]:
    part(Rehearsal).stop()
    return "", 204


@bp.route("/crowd", methods=["POST", "DELETE"])
def crowd() -> tuple[str, int]:
    part(Rehearsal).cheer(on=request.method == "POST")
    return "", 204


@bp.post("/gifts")
def send() -> tuple[str, int]:
    form = request.form
    gift, times = form.get("gift", 0, type=int), form.get("times", 0, type=int)
    part(Rehearsal).send(form.get("viewer", ""), gift, times, form.get("host") or None)
    return "", 204


@bp.post("/comments")
def comment() -> tuple[str, int]:
    part(Rehearsal).name_host(request.form.get("viewer", ""), request.form.get("named", ""))
    return "", 204
