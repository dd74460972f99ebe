"""`--demo`: a furnished wall in a scratch world."""

from connectors.rehearsal import Crowd
from runtime.service import Batch, Service
from services.live.events import LiveBegan
from services.show.services import ShowServices
from services.wall.card_step import CardStep, SlotStep

_HOSTS = {"Ayu": 5655, "Bima": 6064, "Citra": 5827, "Dewi": 5487, "Eka": 5479, "Gilang": 6784}
RESULT_SHOWN = 30_000


def furnish(show: ShowServices) -> None:
    slots = [
        SlotStep(name.lower(), gift, name, account=f"made-up-{name}", text="ultah" if name == "Citra" else "")
        for name, gift in _HOSTS.items()
    ]
    show.put_card(CardStep("Malam Minggu", slots, duration=600))
    crowd = Crowd(show)
    show.loop.add(_NextRound(show))
    show.play(LiveBegan("demo"))
    show.control("start")
    show.loop.call(lambda batch: crowd.cheer(batch, on=True))


class _NextRound(Service):
    """Keeps an unattended demo moving."""

    def __init__(self, show: ShowServices) -> None:
        self._counter = show.counter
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
