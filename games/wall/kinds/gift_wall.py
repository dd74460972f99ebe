"""Dinding Hadiah: one row of slots, of which the leader lights up."""

from types import MappingProxyType

from games.wall.kinds.kind import Kind, to_translate


class GiftWall(Kind[None, None]):
    name = "wall"
    title = to_translate("Gift Wall")
    about = to_translate("One row of slots. The one with the most votes lights up.")
    defaults = MappingProxyType({})
    slots_a_page = 8
