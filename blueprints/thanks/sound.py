"""Sound: its switch, volume and uploads, and the socket that tells an overlay whether it is the one to sound."""

import json

from flask import Blueprint, Response, abort, render_template, request
from flask_babel import gettext as _
from msgspec import Struct
from msgspec.structs import replace
from simple_websocket import Server as Socket

from blueprints.guard import MAX_BODY_BYTES, body_limit, open_to
from blueprints.parts import part
from blueprints.replies import toast
from blueprints.sockets import Fragment, socket_route, stream
from blueprints.uploads import uploaded_file
from games.refusal import Refused
from services.show.shows import Shows
from services.show.sounds import CUES, MAX_SOUND_BYTES
from services.show.speakers import SPEAKERS_TOPIC, Speakers
from services.show.thanks_settings import ThanksSettings
from storage.show.sounds import OwnSound, read_sound

ANY_CUE = f"<any({', '.join(CUES)}):cue>"

bp = Blueprint("sound", __name__)


class SoundPanel(Struct, frozen=True):
    settings: ThanksSettings
    own: dict[str, OwnSound | None]  # By cue.
    max_bytes: int = MAX_SOUND_BYTES


def sound_panel() -> SoundPanel:
    show = part(Shows).edited
    return SoundPanel(show.thanks_settings.view, {cue: show.sounds.view.get(cue) for cue in CUES})


def own_sound_urls() -> tuple[tuple[str, str], ...]:
    return tuple((cue, f"/sounds/{own.digest}") for cue, own in part(Shows).edited.sounds.view.items())


@bp.post("/thanks/sound")
def set_sound() -> Response:
    volume, is_on = request.form.get("volume", type=int), "on" in request.form
    if volume is None or not 0 <= volume <= 100:
        abort(400)
    part(Shows).edited.thanks_settings.change(lambda old: replace(old, sound_on=is_on, volume=volume))
    return toast(_("Saved"))


@bp.post("/thanks/sound/test")
def test() -> Response:
    shows, speakers = part(Shows), part(Speakers)
    if not shows.edited.thanks_settings.view.sound_on:
        raise Refused("sound_off")
    if shows.visibility.hidden:
        raise Refused("overlay_hidden")
    if speakers.chosen is None:
        raise Refused("no_speaker")
    speakers.test()
    return toast(_("Played on the overlay"))


@bp.post(f"/thanks/sounds/{ANY_CUE}")
@body_limit(MAX_SOUND_BYTES + MAX_BODY_BYTES)
def upload(cue: str) -> str:
    with uploaded_file() as file:
        part(Shows).edited.sounds.upload(cue, file.filename or "", file.read())
    return render_template("thanks/_cue.html", view=sound_panel(), cue=cue, is_new=True)


@bp.delete(f"/thanks/sounds/{ANY_CUE}")
def remove(cue: str) -> str:
    part(Shows).edited.sounds.remove(cue)
    return render_template("thanks/_cue.html", view=sound_panel(), cue=cue)


@bp.get("/sounds/<digest>")
@open_to("anyone")
def file(digest: str) -> Response:
    """Like a picture, it is open to whoever knows its name."""
    with part(Shows).edited.world.database.reading() as db:
        data = read_sound(db, digest) or abort(404)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(data, mimetype="application/octet-stream", headers=headers)


@socket_route(bp, "/overlay/<key>/stage/sound", "overlay")
def socket(ws: Socket, key: str) -> None:
    speakers = part(Speakers)
    with speakers.offering(in_obs="OBS/" in request.user_agent.string) as page:
        stream(ws, [SPEAKERS_TOPIC], lambda: [Fragment(_told, (speakers.chosen == page, speakers.tests))])


def _told(view: tuple[bool, int]) -> str:
    return json.dumps({"chosen": view[0], "tests": view[1]})
