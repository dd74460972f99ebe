"""Sembunyikan: whether the overlays are blanked. Counting goes on either way."""

from runtime.loop import Loop
from services.stored_value import StoredValue

VISIBILITY_TOPIC = "overlays_hidden"


class OverlayVisibility(StoredValue[bool]):
    """It is stored, so that a restart never puts on air what the owner took off."""

    def __init__(self, loop: Loop) -> None:
        super().__init__(loop, VISIBILITY_TOPIC, default=False)

    @property
    def hidden(self) -> bool:
        return self.view

    def set_hidden(self, hidden: bool) -> None:
        self.change(lambda _: hidden)
