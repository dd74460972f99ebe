"""The portrait overlay: the card and its layers in one 1080 x 1920 source, and the owner's sample of it."""

from typing import get_args

from flask import Blueprint, url_for
from simple_websocket import Server as Socket

from blueprints import language
from blueprints.guard import open_to
from blueprints.overlay import PAUSE, render_overlay
from blueprints.portrait import setup
from blueprints.portrait.boxes import ANY_KIND
from blueprints.portrait.layers import LAYERS
from blueprints.portrait.scene import Scene, drawn_layer, fragments_of, sample_scene, scene_on_air
from blueprints.sockets import socket_route, stream
from games.wall.card import Frame, Style
from games.wall.kinds import KINDS
from services.hosts.roster import Roster
from services.show.places import Places
from services.show.shows import ON_AIR_TOPIC
from services.visibility import VISIBILITY_TOPIC
from services.wall.audience import AUDIENCE_TOPIC
from services.wall.cards import Cards

TOPICS = (AUDIENCE_TOPIC, Places.topic, *(topic for layer in LAYERS.values() for topic in layer.topics))
OWN_FILES = (*(f"portrait/kinds/{kind}" for kind in KINDS), *(f"portrait/layers/{name}" for name in LAYERS))
SHEETS = (
    "card",
    *(f"styles/{style}" for style in get_args(Style)),
    *(f"frames/{frame}" for frame in get_args(Frame)),
    *(f"portrait/{name}" for name in ("frame", "parts", "card", "rail")),
    *OWN_FILES,
)

bp = Blueprint("portrait", __name__)
bp.register_blueprint(setup.bp)


@bp.get("/overlay/<key>/stage")
@open_to("overlay")
def page(key: str) -> str:
    return _page(scene_on_air(), url_for(".socket", key=key, lang=language.chosen()), is_sample=False)


@socket_route(bp, "/overlay/<key>/stage/socket", "overlay")
def socket(ws: Socket, key: str) -> None:
    stream(ws, (ON_AIR_TOPIC, VISIBILITY_TOPIC, *TOPICS), lambda: fragments_of(scene_on_air()), PAUSE)


@bp.get(f"/portrait/{ANY_KIND}/sample")
def sample(kind: str) -> str:
    return _page(sample_scene(kind), url_for(".sample_socket", kind=kind), is_sample=True)


@socket_route(bp, f"/portrait/{ANY_KIND}/sample/socket")
def sample_socket(ws: Socket, kind: str) -> None:
    stream(ws, (Cards.topic, Roster.topic, *TOPICS), lambda: fragments_of(sample_scene(kind)))


def _page(scene: Scene, socket: str, is_sample: bool) -> str:
    return render_overlay(
        "overlay/portrait/page.html",
        scene.card,
        look=scene.look,
        layers={name: drawn_layer(name, view) for name, view in scene.views.items()},
        socket=socket,
        sheets=SHEETS,
        scripts=(*OWN_FILES, "portrait/main"),
        is_sample=is_sample,
    )
