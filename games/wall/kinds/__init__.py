"""The table of kinds of card. Outside this package, nothing asks which kind a card is."""

from typing import Any

from games.wall.kinds.arena import Arena
from games.wall.kinds.gift_wall import GiftWall
from games.wall.kinds.kind import Kind
from games.wall.kinds.knockout import Knockout
from games.wall.kinds.pk import Pk
from games.wall.kinds.solo import Solo
from games.wall.state import Wall

AnyKind = Kind[Any, Any]

KINDS: dict[str, AnyKind] = {kind.name: kind for kind in (GiftWall(), Pk(), Arena(), Solo(), Knockout())}


def kind_on_air(wall: Wall) -> AnyKind:
    """With no card, gifts are routed as on an empty gift wall."""
    return KINDS[wall.card.kind if wall.card else GiftWall.name]
