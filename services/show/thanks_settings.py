"""What the owner chooses about thank-yous, the goal and sound."""

from typing import Literal

from msgspec import Struct

THANKS_SETTINGS_TOPIC = "thanks_settings"
MAX_THRESHOLD = 1_000_000
MAX_TARGET = 1_000_000_000
MAX_LABEL = 24

Unit = Literal["diamonds", "likes", "follows"]


class Goal(Struct, frozen=True):
    label: str = ""
    unit: Unit = "diamonds"
    target: int = 0  # With none there is no goal.


class ThanksSettings(Struct, frozen=True):
    thanks_from: int = 99
    grand_from: int = 1_000
    goal: Goal = Goal()
    sound_on: bool = True
    volume: int = 60  # Percent.
