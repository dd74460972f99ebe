"""The portrait overlay's layers. They are drawn over the card, the last on top."""

from blueprints.portrait.layers.layer import Layer

_ALL: tuple[Layer, ...] = (
    # One a line.
)
LAYERS = {layer.name: layer for layer in _ALL}
