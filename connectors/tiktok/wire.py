"""What the server and its child process say to each other: msgpack, each message after its length."""

from collections.abc import Iterator, Sequence
from typing import IO, TypeVar

from msgspec import Struct, msgpack

from connectors.tiktok.pacing import Timings
from services.live.events import DEFAULT_REGION, GiftInfo, LiveEvent, Problem, SignRequests

T = TypeVar("T")


class _Message(Struct, frozen=True, array_like=True, tag=True):
    pass


class Setup(_Message, frozen=True):
    """Always the first command."""

    stand_in_url: str | None
    timings: Timings
    signed: SignRequests = SignRequests()  # By the children before this one.


class Follow(_Message, frozen=True):
    handle: str
    sign_key: str | None
    region: str = DEFAULT_REGION
    at_once: bool = True  # The first try skips the quota's wait.
    restarted: bool = False  # After a crash, rather than at the owner's word.
    room: str | None = None  # The live that was on at the crash.


class FetchGiftList(_Message, frozen=True):
    sign_key: str | None
    region: str
    room: str | None


class Heard(_Message, frozen=True):
    """Events that travel together."""

    events: list[LiveEvent]


class GiftListReply(_Message, frozen=True):
    gifts: list[GiftInfo]
    problem: Problem | None = None


class Log(_Message, frozen=True):
    level: int
    text: str
    shareable: str


class Beat(_Message, frozen=True):
    """The child's loop is turning."""


Command = Setup | Follow | FetchGiftList
Event = LiveEvent | Heard | GiftListReply | Log | Beat

COMMANDS: "msgpack.Decoder[Command]" = msgpack.Decoder(Command)
EVENTS: "msgpack.Decoder[Event]" = msgpack.Decoder(Event)


def write(pipe: IO[bytes], message: Command | Event) -> None:
    body = msgpack.encode(message)
    pipe.write(len(body).to_bytes(4) + body)
    pipe.flush()


def read(pipe: IO[bytes], decoder: "msgpack.Decoder[T]") -> Iterator[T]:
    """Until the other process is gone. A message that its death cut short is dropped."""
    while len(header := pipe.read(4)) == 4:
        size = int.from_bytes(header)
        body = pipe.read(size)
        if len(body) < size:
            return
        yield decoder.decode(body)


def live_events_in(event: Event) -> Sequence[LiveEvent]:
    if isinstance(event, Heard):
        return event.events
    return () if isinstance(event, _Message) else [event]
