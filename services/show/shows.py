"""Which show is which. Each role has a type of its own, so that mypy stops one from being used as another."""

from typing import Literal, NewType

from services.show.services import ShowServices
from services.visibility import OverlayVisibility

ON_AIR_TOPIC = "on_air"  # Only the overlay itself reads this, so its readers are the overlays connected.

Mark = Literal["demo", "rehearsal"]

RealShow = NewType("RealShow", ShowServices)  # Follows TikTok, and is what hosts are paid from.
EditedShow = NewType("EditedShow", ShowServices)  # What the owner's pages show and change: the real one, or the demo.
OnAirShow = NewType("OnAirShow", ShowServices)  # What the overlay shows and the round's buttons act on.


class Shows:
    def __init__(self, real: ShowServices, demo: ShowServices | None = None) -> None:
        self.real = RealShow(real)
        self.edited = EditedShow(demo or real)
        self.is_demo = demo is not None
        self.visibility = OverlayVisibility(self.edited.loop)
        self.rehearsal: ShowServices | None = None

    @property
    def on_air(self) -> OnAirShow:
        """A rehearsal comes and goes, so ask each time."""
        return OnAirShow(self.rehearsal or self.edited)

    @property
    def mark(self) -> Mark | None:
        return "rehearsal" if self.rehearsal else "demo" if self.is_demo else None
