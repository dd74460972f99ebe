"""Daftar Host. A host's id can be any text, so it travels as a field and never in a path."""

from flask import Blueprint, Response, render_template, request
from flask_babel import gettext as _
from simple_websocket import Server as Socket

from blueprints.errors import explain_refusals
from blueprints.guard import body_limit
from blueprints.parts import part
from blueprints.replies import done
from blueprints.roster.views import MOST_SHOWN, ROSTER_TOPICS, fragments, matches
from blueprints.roster.words import WORDS
from blueprints.sockets import socket_route, stream
from blueprints.uploads import uploaded_file
from games.refusal import Refused
from services.hosts.editing import RosterEditor
from services.hosts.roster import teams_of
from services.pictures.reencode import MAX_UPLOAD_BYTES
from storage.hosts.roster import Host

bp = Blueprint("roster", __name__, url_prefix="/hosts")
explain_refusals(bp, WORDS)


@bp.get("")
def page() -> str:
    show, query = part(RosterEditor).show, request.args.get("q", "")
    return render_template(
        "roster/page.html",
        query=query,
        searchable=query or len(show.roster.hosts) > MOST_SHOWN,
        **fragments(show, query),
    )


@socket_route(bp, "/ws")
def updates(ws: Socket) -> None:
    query = request.args.get("q", "")
    stream(ws, ROSTER_TOPICS, lambda: fragments(part(RosterEditor).show, query).values(), pause=0.2)


@bp.post("")
def add() -> Response:
    host = part(RosterEditor).add(request.form.get("name", ""), request.form.get("handle", ""))
    return done(_("%(name)s is added.", name=host.name))


@bp.get("/edit")
def editor() -> str:
    editor = part(RosterEditor)
    host = editor.host(request.args["id"])
    hosts = editor.show.roster.hosts
    return render_template(
        "roster/_editor.html",
        cards=editor.cards_naming(host.id),
        teams=teams_of(hosts),
        gifts=sorted(editor.show.gift_list.view.values(), key=lambda gift: (gift.diamonds, gift.name.casefold())),
        owners={other.sticker: other for other in hosts if other != host},
        **_photo(host),
    )


@bp.post("/edit")
def edit() -> Response:
    form = request.form
    name, handle, team = (form.get(field, "") for field in ("name", "handle", "team"))
    part(RosterEditor).edit(form["id"], name, handle, team, form.get("sticker", type=int))
    return done(_("Saved"))


@bp.post("/here")
def set_here() -> tuple[str, int]:
    part(RosterEditor).set_here(request.form["id"], request.form["here"] == "true")
    return "", 204


@bp.post("/here/team")
def set_team_here() -> tuple[str, int]:
    part(RosterEditor).set_team_here(request.form.get("team"))
    return "", 204


@bp.post("/delete")
def delete() -> Response:
    part(RosterEditor).delete(request.form["id"])
    return done(_("The host is deleted."))


@bp.post("/photo")
@body_limit(2 * MAX_UPLOAD_BYTES)
def upload_photo() -> str:
    with uploaded_file() as file:
        host = part(RosterEditor).upload_avatar(request.form["id"], file.read(MAX_UPLOAD_BYTES + 1))
    return render_template("roster/_photo.html", **_photo(host))


@bp.post("/photo/tiktok")
def take_photo() -> str:
    return render_template(
        "roster/_photo.html", **_photo(part(RosterEditor).take_avatar_from_tiktok(request.form["id"]))
    )


@bp.post("/photo/remove")
def remove_photo() -> str:
    return render_template("roster/_photo.html", **_photo(part(RosterEditor).remove_avatar(request.form["id"])))


@bp.get("/link")
def chooser() -> str:
    show = part(RosterEditor).show
    person = show.sightings.view.get(request.args["account"])
    if person is None:
        raise Refused("not_seen")
    query = request.args.get("q", "")
    hosts = sorted((host for host in show.roster.hosts if matches(host, query)), key=lambda host: bool(host.account))
    shown = hosts[:MOST_SHOWN]
    return render_template("roster/_chooser.html", person=person, hosts=shown, cut=shown != hosts, query=query)


@bp.post("/link")
def link() -> Response:
    host = part(RosterEditor).link(request.form["account"], request.form.get("id"))
    return done(_("%(name)s is linked. Avatar taps count from now on.", name=host.name))


@bp.post("/unlink")
def unlink() -> Response:
    part(RosterEditor).unlink(request.form["id"])
    return done(_("The account is unlinked."))


@bp.post("/ignore")
def ignore() -> tuple[str, int]:
    part(RosterEditor).ignore(request.form["account"])
    return "", 204


def _photo(host: Host) -> dict[str, object]:
    on_tiktok = bool(part(RosterEditor).show.sightings.avatar_url(host))
    return {"host": host, "on_tiktok": on_tiktok, "max_bytes": MAX_UPLOAD_BYTES}
