"""What the owner has chosen for the games beside the wall."""

from typing import Literal

from msgspec import Struct

from runtime.loop import Loop
from services.stored_value import StoredValue

GAME_CHOICES_TOPIC = "game_choices"
OtherGame = Literal["nametag", "perang"]


class Choices(Struct, frozen=True):
    hidden: frozenset[OtherGame] = frozenset()  # From the menu and Beranda. They can still be played.
    shows_room_address: bool = False  # Of the Name Tag room on air, on the portrait overlay.


class GameChoices(StoredValue[Choices]):
    def __init__(self, loop: Loop) -> None:
        super().__init__(loop, GAME_CHOICES_TOPIC, Choices())
