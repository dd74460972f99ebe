"""Which wall the audience sees: the real one, or one with made-up gifts."""

from typing import Literal

from services.show.services import Studio

ON_AIR_TOPIC = "on_air"  # Only the overlay itself reads this, so its readers are the overlays connected.

Mark = Literal["demo", "rehearsal"]


class Stage:
    def __init__(self, real: Studio, demo: Studio | None = None) -> None:
        self.real = real
        self.studio = demo or real  # Whose cards, hosts and reports the owner's pages show and change.
        self.rehearsal: Studio | None = None

    @property
    def is_demo(self) -> bool:
        return self.studio is not self.real

    @property
    def on_air(self) -> Studio:
        """What the overlay shows and the round's buttons act on. It can change, so ask each time."""
        return self.rehearsal or self.studio

    @property
    def mark(self) -> Mark | None:
        return "rehearsal" if self.rehearsal else "demo" if self.is_demo else None
