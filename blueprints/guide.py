"""The first-start guide: a page a step, from the TikTok account to a made-up gift on the overlay."""

from flask import Blueprint, Flask, Response, redirect, render_template, request, url_for
from flask_babel import gettext
from flask_babel import lazy_gettext as _l
from simple_websocket import Server as Socket
from werkzeug import Response as AnyResponse

from blueprints import wall_words
from blueprints.errors import explain_refusals
from blueprints.obs import portrait_path
from blueprints.parts import part
from blueprints.replies import go_to
from blueprints.roster import words as roster_words
from blueprints.sockets import Fragment, socket_route, stream
from games.refusal import Refused
from games.wall.kinds import KINDS
from runtime.hub import Hub, readers_of
from services.guide import Guide, hosts_needed
from services.hosts.editing import RosterEditor
from services.live.link import LiveLink
from services.show.shows import ON_AIR_TOPIC, Shows
from services.wall.counter import WALL_TOPIC

STEPS = {
    "account": _l("Account"),
    "hosts": _l("Hosts"),
    "card": _l("Card"),
    "obs": _l("OBS"),
    "rehearsal": _l("Rehearsal"),
}
WORDS = {
    **wall_words.WORDS,
    **roster_words.WORDS,
    "more_hosts_needed": _l("This game needs at least {least} hosts. Add them in the step before."),
    "show_is_on": _l("A live or a round is on. End it before changing the card here."),
}

bp = Blueprint("guide", __name__, url_prefix="/guide")
explain_refusals(bp, WORDS)


def install(app: Flask) -> None:
    app.jinja_env.globals["guide"] = part(Guide, app)
    app.register_blueprint(bp)


@bp.get("")
def resume() -> AnyResponse:
    guide, show = part(Guide), part(Shows).edited
    guide.begin()
    has_account = guide.view.handle or part(LiveLink).view.handle
    step = "obs" if guide.view.card else "card" if show.roster.hosts else "hosts" if has_account else "account"
    return redirect(url_for(".page", step=step if guide.is_due else "account"))


@bp.get(f"/<any({', '.join(STEPS)}):step>")
def page(step: str) -> str:
    show = part(Shows).edited
    return render_template(
        f"guide/{step}.html",
        step=step,
        steps=STEPS,
        handle=part(Guide).view.handle or part(LiveLink).view.handle,
        hosts=show.roster.hosts,
        kinds=[(kind, hosts_needed(name)) for name, kind in KINDS.items()],
        card=show.view.standing.card,
        is_live=show.lives.is_on,
        stage=portrait_path(),
        panels=_panels(),
    )


@socket_route(bp, "/ws")
def updates(ws: Socket) -> None:
    stream(ws, (readers_of(ON_AIR_TOPIC), WALL_TOPIC), lambda: _panels().values(), pause=0.2)


@bp.post("/account")
def name_account() -> Response:
    part(Guide).name_account(request.form.get("handle", ""))
    return go_to(url_for(".page", step="hosts"))


@bp.post("/hosts")
def add_host() -> Response:
    """Going on adds a name that was still in the field, too."""
    name, handle, goes_on = request.form.get("name", ""), request.form.get("handle", ""), "then" in request.form
    if name.strip() or handle.strip() or not (goes_on and part(Shows).edited.roster.hosts):
        part(Guide).begin()
        part(RosterEditor).add(name, handle)
    return go_to(url_for(".page", step="card" if goes_on else "hosts"))


@bp.post("/card")
def choose_card() -> Response:
    if (kind := request.form.get("kind", "")) not in KINDS:
        raise Refused("stale_form")
    part(Guide).put_ready_card_on_air(kind, gettext(KINDS[kind].title))
    return go_to(url_for(".page", step="obs"))


@bp.post("/gift")
def send_test_gift() -> tuple[str, int]:
    part(Guide).send_test_gift()
    return "", 204


@bp.delete("")
def close() -> Response:
    part(Guide).close()
    return go_to(url_for("home.page"))


def _panels() -> dict[str, Fragment]:
    shows = part(Shows)
    has_arrived = shows.mark == "rehearsal" and bool(shows.on_air.view.feed)
    return {
        "overlay": Fragment("guide/_overlay.html", part(Hub).readers(ON_AIR_TOPIC) > 0),
        "gift": Fragment("guide/_gift.html", has_arrived),
    }
