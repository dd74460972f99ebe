"""All that the portrait overlay shows at one moment, and the messages that tell a page of it."""

from collections.abc import Hashable

import msgspec
from flask import current_app
from msgspec import Struct

from blueprints.banned_words import masked_html
from blueprints.overlay import scores_message
from blueprints.overlay.view import OverlayView, on_air
from blueprints.parts import part
from blueprints.portrait.boxes import Box, boxes_of
from blueprints.portrait.layers import LAYERS
from blueprints.portrait.layers.layer import Layer
from blueprints.portrait.sample import sample_of_kind
from blueprints.sockets import Fragment
from games.moderation import Moderation
from games.wall.card import Card
from services.show.shows import Shows

_NO_CARD = Card("", "")  # With none on air, the layers keep a gift wall's places and the first style.


class Look(Struct, frozen=True):
    """What every layer takes from the card."""

    style: str
    frame: str
    motion: bool


class Masked(Struct, frozen=True):
    """With the rules in it, a layer is drawn again when they change."""

    view: Hashable
    rules: Moderation


class Scene(Struct, frozen=True):
    card: OverlayView
    look: Look
    boxes: tuple[Box, ...]
    views: dict[str, Hashable]  # By layer.
    data: dict[str, Hashable]


def kind_name_on_air() -> str:
    return (part(Shows).on_air.audience.view.board.card or _NO_CARD).kind


def scene_on_air() -> Scene:
    """A layer that is switched off, or hidden with all the rest, is not asked, and so sends nothing."""
    seen = on_air(part(Shows))
    card = seen.layout.card or _NO_CARD
    boxes = boxes_of(card.kind)
    off = set(LAYERS) if part(Shows).visibility.hidden else {box.name for box in boxes if not box.place.on}
    views = {name: None if name in off else _view_on_air(layer) for name, layer in LAYERS.items()}
    data = {name: None if name in off else layer.data() for name, layer in LAYERS.items()}
    return Scene(seen, Look(card.style, card.frame, card.motion), boxes, views, data)


def sample_scene(kind: str) -> Scene:
    seen = sample_of_kind(part(Shows), kind)
    card = seen.layout.card or _NO_CARD
    views = {name: layer.sample_view() for name, layer in LAYERS.items()}
    data = {name: layer.sample_data() for name, layer in LAYERS.items()}
    return Scene(seen, Look(card.style, card.frame, card.motion), boxes_of(kind), views, data)


def fragments_of(scene: Scene) -> list[Fragment]:
    clock = part(Shows).on_air.clock
    return [
        Fragment(_look_message, scene.look),
        Fragment(_boxes_message, scene.boxes),
        Fragment("overlay/portrait/_card.html", scene.card.layout),
        Fragment(scores_message, scene.card, clock),
        *(Fragment(_view_message, named, clock) for named in scene.views.items()),
        # With the view, so that the script hears its data again after every drawing.
        *(Fragment(_data_message, (name, data, scene.views[name]), clock) for name, data in scene.data.items()),
    ]


def drawn_layer(name: str, view: Hashable) -> str:
    if view is None:
        return ""
    if isinstance(view, Masked):
        return masked_html(drawn_layer(name, view.view), view.rules)
    return _drawn(f"layers/_{name}.html", view=view, now=part(Shows).on_air.clock.now())


def _view_on_air(layer: Layer) -> Hashable:
    view = layer.view()
    return Masked(view, part(Shows).edited.moderation.view) if layer.names_players else view


def _drawn(template: str, **given: object) -> str:
    return current_app.jinja_env.get_template(f"overlay/portrait/{template}").render(given)


def _look_message(look: Look) -> str:
    return _message(type="look", look=look, art=_drawn("_art.html", look=look))


def _boxes_message(boxes: tuple[Box, ...]) -> str:
    return _message(type="boxes", boxes=boxes)


def _view_message(named: tuple[str, Hashable]) -> str:
    return _message(type="view", layer=named[0], html=drawn_layer(*named))


def _data_message(named: tuple[str, Hashable, Hashable]) -> str:
    return _message(type="data", layer=named[0], data=named[1], now=part(Shows).on_air.clock.now())


def _message(**fields: object) -> str:
    return msgspec.json.encode(fields).decode()
