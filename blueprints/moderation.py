"""Viewers on air: hide one in a press, and keep a list of banned words."""

from flask import Blueprint, Response, abort, render_template, request
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from simple_websocket import Server as Socket

from blueprints.errors import Words, explain_refusals
from blueprints.guard import also_for
from blueprints.parts import part
from blueprints.replies import done, toast
from blueprints.sockets import Fragment, socket_route, stream
from games.moderation import MASK, MAX_NAME_ON_AIR, HiddenViewer
from games.names import clean_text
from services.show.follows import FOLLOWS_TOPIC
from services.show.moderation import MODERATION_TOPIC
from services.show.shows import Shows
from services.show.tonight import TONIGHT_TOPIC
from services.wall.counter import WALL_TOPIC

MAX_ID = 64
WORDS: Words = {
    "too_many_hidden": _l("{most} viewers are hidden already. Show some of them again first."),
    "too_many_words": _l("The list can hold {most} words. Remove some first."),
    "word_too_long": _l("A word can have {limit} characters. Put a comma or a new line between words."),
    "not_a_word": _l("“{word}” has no letter or digit. Take it out and try again."),
}

bp = Blueprint("moderation", __name__, url_prefix="/viewers")
explain_refusals(bp, WORDS)


@bp.app_template_filter()
def or_a_viewer(name: str) -> str:
    return _("A viewer") if name == MASK else name


@bp.get("")
def page() -> str:
    return render_template("moderation/page.html", panels=_panels())


@socket_route(bp, "/ws")
def updates(ws: Socket) -> None:
    stream(ws, (MODERATION_TOPIC, TONIGHT_TOPIC, FOLLOWS_TOPIC, WALL_TOPIC), lambda: _panels().values(), pause=0.5)


@bp.post("/hide")
@also_for("remote")
def hide() -> Response:
    viewer = HiddenViewer(_viewer_id(), clean_text(request.form.get("name", ""))[:MAX_NAME_ON_AIR])
    part(Shows).edited.moderation.change(lambda rules: rules.hiding(viewer))
    return toast(_("%(name)s is hidden. Their gifts still count.", name=viewer.name or viewer.id))


@bp.post("/show")
@also_for("remote")
def show() -> tuple[str, int]:
    viewer_id = _viewer_id()
    part(Shows).edited.moderation.change(lambda rules: rules.showing(viewer_id))
    return "", 204


@bp.post("/words")
def ban() -> Response:
    typed = request.form.get("words", "")
    part(Shows).edited.moderation.change(lambda rules: rules.banning(typed))
    return done(_("Saved"))


@bp.post("/words/remove")
def allow() -> tuple[str, int]:
    word = request.form.get("word", "")
    part(Shows).edited.moderation.change(lambda rules: rules.allowing(word))
    return "", 204


def _viewer_id() -> str:
    viewer_id = request.form.get("viewer", "")
    return viewer_id if 0 < len(viewer_id) <= MAX_ID else abort(400)


def _panels() -> dict[str, Fragment]:
    rules = part(Shows).edited.moderation.view
    seen = tuple((id, name) for id, name in _lately_on_air().items() if not rules.hides(id))
    return {
        "seen": Fragment("moderation/_seen.html", seen),
        "hidden": Fragment("moderation/_hidden.html", rules.hidden),
        "words": Fragment("moderation/_words.html", rules.words),
    }


def _lately_on_air() -> dict[str, str]:
    """By name, so that the list holds still under a finger."""
    show = part(Shows).on_air
    names = {who.id: who.name for who, _ in show.tonight.view.supporters}
    names |= {who.id: who.name or who.handle for who in show.follows.latest}
    names |= {one.viewer: one.name for side in show.supporters.named.values() for one in side}
    names |= {entry.viewer: entry.viewer_name or entry.viewer_handle for entry in show.view.feed}
    return dict(sorted(names.items(), key=lambda named: named[1].casefold()))
