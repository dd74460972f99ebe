"""`--demo`: a furnished wall in a scratch world."""

from connectors.rehearsal import Crowd
from runtime.service import Batch, Service
from services.show.services import Studio
from services.wall.card_step import CardStep, SlotStep

_HOSTS = {"Ayu": 5655, "Bima": 6064, "Citra": 5827, "Dewi": 5487, "Eka": 5479, "Gilang": 6784}
RESULT_SHOWN = 30_000


def furnish(studio: Studio) -> None:
    slots = [
        SlotStep(name.lower(), gift, name, account=f"made-up-{name}", text="ultah" if name == "Citra" else "")
        for name, gift in _HOSTS.items()
    ]
    studio.put_card(CardStep("Malam Minggu", slots, duration=600))
    crowd = Crowd(studio)
    studio.loop.add(_NextRound(studio))
    studio.loop.call(lambda batch: studio.counter.begin_live(batch, "demo", None))
    studio.control("start")
    studio.loop.call(lambda batch: crowd.cheer(batch, on=True))


class _NextRound(Service):
    """Keeps an unattended demo moving."""

    def __init__(self, studio: Studio) -> None:
        self._counter = studio.counter
        self._finished_at: int | None = None

    def due(self) -> int | None:
        finished = self._finished_at is not None and self._counter.wall.round.state == "finished"
        return (self._finished_at or 0) + RESULT_SHOWN if finished else None

    def advance(self, batch: Batch) -> None:
        self._counter.control(batch, "reset")
        if self._counter.wall.round.state == "ready":
            self._counter.control(batch, "start")

    def save(self, batch: Batch) -> None:
        finished = self._counter.wall.round.state == "finished"
        self._finished_at = (self._finished_at or batch.now) if finished else None
