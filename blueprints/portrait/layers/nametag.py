"""The Name Tag room on air, as a watcher sees it."""

from flask_babel import lazy_gettext as _l
from msgspec import Struct

from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from games.nametag.deal import Team
from games.nametag.game import Result
from games.nametag.resolve import ActionLine
from games.nametag.views import Board, Public
from services.nametag.rooms import OVERLAY_TOPIC, Rooms
from services.show.moderation import MODERATION_TOPIC
from services.show.places import Place

LINES_SHOWN = 2


class Tag(Struct, frozen=True):
    name: str
    team: Team | None = None  # Once it is no secret.
    is_out: bool = False


class RoomOnAir(Struct, frozen=True):
    board: Board
    tags: tuple[Tag, ...]
    lines: tuple[ActionLine, ...] = ()
    result: Result | None = None


class NameTagLayer(Layer):
    name = "nametag"
    title = _l("Name Tag room")
    about = _l("The room that you show on the overlay: its teams, players and latest moves.")
    size = 736, 440
    place = Place(320, 840, on=False)
    names_players = True
    topics = OVERLAY_TOPIC, MODERATION_TOPIC

    def view(self) -> RoomOnAir | None:
        rooms = part(Rooms)
        room = rooms.views.get(rooms.on_air)
        return _on_air(room.public) if room else None

    def sample_view(self) -> RoomOnAir:
        playing = map(Tag, ("Rani", "Dimas", "Sekar", "Bayu", "Intan", "Yoga"))
        return RoomOnAir(
            Board("action", turn=3, red=3, blue=3), (*playing, Tag("Wulan", "red", True), Tag("Raka", "blue", True))
        )


def _on_air(seen: Public) -> RoomOnAir:
    ending = seen.ending
    played = {one.name: Tag(one.name, one.team, one.name in ending.out) for one in ending.players} if ending else {}
    tags = (played.get(one.name) or Tag(one.name, one.out_as, one.out_as is not None) for one in seen.roster.players)
    return RoomOnAir(seen.board, tuple(tags), seen.lines[-LINES_SHOWN:], ending.result if ending else None)
