"""What the server and its child process say to each other: msgpack, each message after its length."""

from collections.abc import Iterator
from typing import IO, TypeVar

from msgspec import Struct, msgpack

from connectors.tiktok.pacing import Timings
from services.live.events import GiftInfo, GiftMessage, LinkListener, LinkStatus, Person, Problem

T = TypeVar("T")


class _Message(Struct, frozen=True, array_like=True, tag=True):
    pass


class Setup(_Message, frozen=True):
    """Always the first command."""

    stand_in_url: str | None
    timings: Timings


class Follow(_Message, frozen=True):
    handle: str
    sign_key: str | None
    signed: tuple[float, ...] = ()  # When sign requests were made, by this child or those before it.
    restarted: bool = False  # After a crash, rather than at the owner's word.
    room: str | None = None  # The live that was on at the crash.


class FetchGiftList(_Message, frozen=True):
    pass


class Status(_Message, frozen=True):
    status: LinkStatus


class Began(_Message, frozen=True):
    room: str
    owner: Person | None


class Ended(_Message, frozen=True):
    pass


class Gifts(_Message, frozen=True):
    gifts: list[GiftMessage]


class GuestsSeen(_Message, frozen=True):
    guests: tuple[Person, ...]


class GiftList(_Message, frozen=True):
    gifts: list[GiftInfo]


class GiftListReply(_Message, frozen=True):
    gifts: list[GiftInfo]
    problem: Problem | None = None


class Signed(_Message, frozen=True):
    at: float


class Log(_Message, frozen=True):
    level: int
    text: str


class Beat(_Message, frozen=True):
    """The child's loop is turning."""


Command = Setup | Follow | FetchGiftList
Event = Status | Began | Ended | Gifts | GuestsSeen | GiftList | GiftListReply | Signed | Log | Beat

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


def tell(listener: LinkListener, event: Event) -> None:
    match event:
        case Gifts(gifts):
            listener.gifts_arrived(gifts)
        case Status(status):
            listener.status_changed(status)
        case Began(room, owner):
            listener.live_began(room, owner)
        case Ended():
            listener.live_ended()
        case GuestsSeen(guests):
            listener.guests_seen(guests)
        case GiftList(gifts):
            listener.gift_list_arrived(gifts)
