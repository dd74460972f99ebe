"""The wall's script steps."""

from typing import Any

from msgspec import Struct

from connectors.script.lines import Malformed, Step, keys_of, moment
from connectors.tiktok import messages
from games.refusal import Refused
from games.wall.rounds import CONTROLS
from games.wall.standing import look
from games.wall.state import Gift
from services.live.events import GiftMessage
from services.show.services import ShowServices
from services.wall.card_step import CardStep, GiftId
from services.world import World


class _LiveStep(Struct):
    room: str
    owner: str | None = None


class _GiftStep(Struct):
    viewer: str
    gift: GiftId
    diamonds: int
    id: str | int | None = None
    count: int = 1
    combo: str | None = None
    end: bool = False
    to: str | None = None
    sent: Any = None

    def as_gift(self) -> Gift:
        id = None if self.id in (None, 0, "0", "") else str(self.id)
        sent = None if self.sent is None else moment(self.sent)
        return Gift(
            id, self.viewer, self.gift, self.diamonds, self.count, self.combo or None, self.end, self.to or None, sent
        )


class _TikTokStep(Struct):
    method: str
    payload: bytes


class Script:
    def __init__(self, world: World, header: Step) -> None:
        self.show = ShowServices(world)
        self._call, self._counter = world.loop.call, self.show.counter

    def play(self, do: str, step: Step) -> None:
        match do:
            case "card":
                self.show.put_card(keys_of(step, CardStep))
            case "live":
                live = keys_of(step, _LiveStep)
                self._call(lambda batch: self._counter.begin_live(batch, live.room, live.owner or None))
            case "live_end":
                self._call(self._counter.end_live)
            case "gift":
                gift = keys_of(step, _GiftStep).as_gift()
                self._call(lambda batch: self._counter.receive(batch, gift))
            case "tiktok":
                self._play_message(keys_of(step, _TikTokStep))
            case _ if do in CONTROLS:
                self.show.control(do)
            case _:
                raise Malformed(f"the wall has no step {do!r:.60}")

    def look(self) -> dict[str, object]:
        picks = self._call(self._counter.picks)
        return look(self.show.view.standing, self.show.clock.now()) | {"picks": picks}

    def _play_message(self, step: _TikTokStep) -> None:
        try:
            message = messages.decode(step.method, step.payload)
        except messages.Unreadable:
            raise Refused("bad_message") from None
        if isinstance(message, GiftMessage):
            self._call(lambda batch: self._counter.receive_message(batch, message))
        elif isinstance(message, messages.LiveEnded):
            self._call(self._counter.end_live)
