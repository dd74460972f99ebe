"""Where the card and each layer lie in the frame."""

from flask_babel import lazy_gettext as _l
from msgspec import Struct

from blueprints.parts import part
from blueprints.portrait.layers import LAYERS
from blueprints.portrait.layers.layer import HEIGHT, WIDTH, Layer
from games.wall.kinds import KINDS
from services.show.places import Place, Places

ANY_KIND = f"<any({', '.join(KINDS)}):kind>"  # In a route.
SCALES = 0.5, 2.0


class CardLayer(Layer):
    """Placed like any layer, but drawn by the card's kind."""

    name = "card"
    title = _l("Card")
    about = _l("The hosts, their votes and the countdown.")


class Strip(CardLayer):
    size = 1032, 342
    place = Place(24, 244)


class Rail(CardLayer):
    size = 276, 1018
    place = Place(24, 262)


class Box(Struct, frozen=True):
    name: str
    size: tuple[int, int]
    place: Place

    @property
    def largest(self) -> float:
        return min(SCALES[1], 100 * WIDTH // self.size[0] / 100, 100 * HEIGHT // self.size[1] / 100)

    def within_frame(self, wanted: Place) -> Place:
        scale = min(max(wanted.scale, SCALES[0]), self.largest)
        right, bottom = round(WIDTH - self.size[0] * scale), round(HEIGHT - self.size[1] * scale)
        return Place(min(max(wanted.x, 0), right), min(max(wanted.y, 0), bottom), scale, wanted.on)


def layers_of(kind: str) -> tuple[Layer, ...]:
    return Rail() if KINDS[kind].is_rail else Strip(), *LAYERS.values()


def first_boxes(kind: str) -> tuple[Box, ...]:
    return tuple(
        Box(layer.name, layer.size, (KINDS[kind].is_rail and layer.place_by_rail) or layer.place)
        for layer in layers_of(kind)
        if layer.size
    )


def boxes_of(kind: str) -> tuple[Box, ...]:
    chosen = part(Places).view.get(kind, {})
    return tuple(Box(box.name, box.size, chosen.get(box.name, box.place)) for box in first_boxes(kind))
