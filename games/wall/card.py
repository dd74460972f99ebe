"""A card is a saved game set-up."""

from typing import Literal

import regex
from msgspec import Struct

Side = Literal["left", "right"]
Mode = Literal["timed", "unlimited"]
Decay = Literal["none", "reset", "fade"]
Style = Literal["classic", "starfield", "neon", "foil", "ice", "arcade", "washi", "chrome"]
Frame = Literal["gold", "neon", "sparkle", "gem"]
CountdownPlace = Literal["above", "below"]

SIDES: tuple[Side, Side] = ("left", "right")
MAX_SLOTS = 24
MAX_TEXT = 6
RANGES = {
    "duration": (5, 86_400),
    "idle": (1, 3_600),
    "percent": (1, 100),
    "rotation": (1, 10),
    "fog": (0, 86_400),
    "grace": (0, 15),
    "target": (0, 10**9),
}


class Slot(Struct, frozen=True, omit_defaults=True):
    id: str
    gift: int | None = None
    host: str | None = None
    account: str | None = None
    text: str = ""
    side: Side | None = None


class Card(Struct, frozen=True):
    id: str
    name: str
    slots: tuple[Slot, ...] = ()
    kind: str = "wall"  # A key of `KINDS`.
    mode: Mode = "timed"
    duration: int = 300
    decay: Decay = "none"
    idle: int = 30
    percent: int = 5
    grace: int = 0  # Seconds for which a round stays open after its countdown: viewers see the stream late.
    carry: bool = False  # A viewer with no pick gives to the host whom they last picked, on any card.
    comments: bool = False  # A comment of a host's name makes a pick.
    # The rest is looks, and never changes a count.
    style: Style = "classic"
    frame: Frame = "gold"
    rotation: int = 10
    countdown: CountdownPlace = "above"
    motion: bool = True
    fog: int = 0  # A PK hides its scores for this many last seconds.
    target: int = 0  # Votes that fill a bar. 0 draws none.
    how_to: bool = False  # A line tells viewers how to vote.


LOOKS = ("style", "frame", "rotation", "countdown", "motion", "fog", "target", "how_to")
CHOICES = {"mode": Mode, "decay": Decay, "style": Style, "frame": Frame, "countdown": CountdownPlace}


def text_length(text: str) -> int:
    """Characters as a reader counts them: a flag or a family emoji is one."""
    return len(regex.findall(r"\X", text))
