"""The wall's script steps."""

from functools import partial
from typing import Any

from msgspec import Struct

from connectors.script.lines import Malformed, Step, keys_of, moment
from connectors.tiktok import messages
from games.refusal import Refused
from games.wall.rounds import ACTIONS, PLAIN_CONTROLS
from games.wall.standing import look
from services.live.events import Comment, GiftInfo, GiftMessage, LiveBegan, LiveEnded, Person
from services.show.services import ShowServices
from services.wall.card_step import CardStep, GiftId, Name, PressKeys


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

    def as_event(self) -> GiftMessage:
        id = None if self.id in (None, 0, "0", "") else str(self.id)
        sent = None if self.sent is None else moment(self.sent)
        details = GiftInfo(self.gift, "", self.diamonds, combo=bool(self.combo), listed=False)
        viewer, to = Person(self.viewer), Person(self.to) if self.to else None
        return GiftMessage(id, viewer, self.gift, details, self.count, self.combo or None, self.end, to, sent)


class _TikTokStep(Struct):
    method: str
    payload: bytes


class _ChatStep(Struct):
    viewer: str
    text: str
    picked: str | None = None  # In a live's log: the slot that it named, whatever the host has been renamed to.


class _HostStep(Struct):
    host: Name
    account: str | None = None


class _AssignStep(Struct):
    entry: int
    hosts: list[str] | None = None
    reason: str = ""


class _SlotStep(Struct):
    slot: str


def _keys_of_press(do: str, step: Step) -> dict[str, Any]:
    """The five oldest steps use no key, so they ignore whatever stands under these names."""
    keys = PressKeys() if do in PLAIN_CONTROLS else keys_of(step, PressKeys)
    return {"slot": keys.slot, "seconds": keys.whole_seconds}


class Script:
    def __init__(self, show: ShowServices) -> None:
        self.show = show

    def play(self, do: str, step: Step) -> None:
        call, counter = self.show.loop.call, self.show.counter
        match do:
            case "card":
                self.show.put_card(keys_of(step, CardStep))
            case "live":
                live = keys_of(step, _LiveStep)
                self.show.play(LiveBegan(live.room, Person(live.owner) if live.owner else None))
            case "live_end":
                self.show.play(LiveEnded())
            case "gift":
                self.show.play(keys_of(step, _GiftStep).as_event())
            case "tiktok":
                self._play_message(keys_of(step, _TikTokStep))
            case "chat":
                self._play_comment(keys_of(step, _ChatStep))
            case "host":
                host = keys_of(step, _HostStep)
                call(lambda batch: counter.put_host_step(batch, host.host, host.account or None))
            case "assign":
                fix = keys_of(step, _AssignStep)
                call(lambda batch: self.show.corrections.assign_in_latest_live(batch, fix.entry, fix.hosts, fix.reason))
            case "restore_slot":
                call(partial(counter.restore_slot, id=keys_of(step, _SlotStep).slot))
            case _ if do in ACTIONS:
                self.show.control(do, **_keys_of_press(do, step))
            case _:
                raise Malformed(f"the wall has no step {do!r:.60}")

    def look(self) -> dict[str, object]:
        picks = self.show.loop.call(self.show.counter.picks)
        return look(self.show.view.standing, self.show.clock.now()) | {"picks": picks}

    def _play_comment(self, step: _ChatStep) -> None:
        if not self.show.lives.is_on:
            raise Refused("no_live")
        if step.picked is None:
            self.show.play(Comment(Person(step.viewer), step.text))
        else:
            self.show.loop.call(partial(self.show.counter.pick_by_comment, viewer=step.viewer, slot_id=step.picked))

    def _play_message(self, step: _TikTokStep) -> None:
        try:
            message = messages.decode(step.method, step.payload)
        except messages.Unreadable:
            raise Refused("bad_message") from None
        if isinstance(message, GiftMessage | LiveEnded):  # The script format skips the rest.
            self.show.play(message)
