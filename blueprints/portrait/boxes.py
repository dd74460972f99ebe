"""Where the card and each layer lie in the frame."""

from flask_babel import lazy_gettext as _l
from msgspec import Struct

from blueprints.parts import part
from blueprints.portrait.layers import LAYERS
from blueprints.portrait.layers.layer import Layer
from services.show.places import Place, Places

RAILS = ("arena", "knockout")


class CardLayer(Layer):
    """Placed like any layer, but drawn by the card's kind."""

    name = "card"
    title = _l("Card")
    about = _l("The hosts, their votes and the countdown.")


class Strip(CardLayer):
    size = 1032, 346
    place = Place(24, 250)


class Rail(CardLayer):
    size = 276, 1018
    place = Place(24, 260)


class Box(Struct, frozen=True):
    name: str
    size: tuple[int, int]
    place: Place


def layers_of(kind: str) -> tuple[Layer, ...]:
    return Rail() if kind in RAILS else Strip(), *LAYERS.values()


def first_boxes(kind: str) -> tuple[Box, ...]:
    return tuple(
        Box(layer.name, layer.size, (kind in RAILS and layer.place_by_rail) or layer.place)
        for layer in layers_of(kind)
        if layer.size
    )


def boxes_of(kind: str) -> tuple[Box, ...]:
    chosen = part(Places).view.get(kind, {})
    return tuple(Box(box.name, box.size, chosen.get(box.name, box.place)) for box in first_boxes(kind))
