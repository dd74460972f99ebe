"""What a TikTok link reports, and what it can be asked. The child process imports this, so it stays light."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

LinkPhase = Literal["off", "connecting", "waiting", "connected", "reconnecting"]
Problem = Literal[
    "unknown_handle", "offline", "age_restricted", "rate_limited", "blocked", "no_internet", "bad_sign_key",
    "dropped", "failed",
]  # fmt: skip


class Person(Struct, frozen=True, array_like=True):
    id: str
    name: str = ""
    handle: str = ""
    avatar_url: str = ""


class GiftInfo(Struct, frozen=True, array_like=True):
    id: int
    name: str
    diamonds: int
    combo: bool
    picture_url: str = ""


class GiftMessage(Struct, frozen=True, array_like=True):
    """One gift message as TikTok sent it. Whether it is part of a combo is for the service to decide."""

    id: str | None
    viewer: Person
    gift: int
    details: GiftInfo | None
    count: int
    group: str | None
    end: bool
    recipient: Person | None = None
    sent: int | None = None  # Only in a backlog: system-clock milliseconds, already shifted from TikTok's clock.


class LinkStatus(Struct, frozen=True):
    connection: LinkPhase = "off"
    problem: Problem | None = None
    retry_at: int | None = None  # System-clock milliseconds.


class LinkListener(Protocol):
    """Called from one thread, in the order in which things happened. No method blocks."""

    def status_changed(self, status: LinkStatus) -> None: ...

    def live_began(self, room: str, owner: Person | None) -> None:
        """On every connect, before its backlog; again if the owner is learned later."""

    def live_ended(self) -> None:
        """After the live's last gift; also when the handle is found offline, whether or not a live was on."""

    def gifts_arrived(self, gifts: Sequence[GiftMessage]) -> None: ...

    def guests_seen(self, guests: Sequence[Person]) -> None:
        """Linked guests and the members of a group live."""

    def gift_list_arrived(self, gifts: Sequence[GiftInfo]) -> None: ...


class Link(Protocol):
    """A connection to one TikTok account's lives."""

    def connect(self, handle: str, sign_key: str | None) -> None:
        """Follow this bare handle until told otherwise, in place of any other. Returns at once."""

    def disconnect(self) -> None:
        """Returns once every gift already received has been reported and `off` has been, within 2 s."""

    def close(self) -> None:
        """End at once, without reporting the live as ended."""

    def fetch_gift_list(self) -> Sequence[GiftInfo]:
        """Blocks, with or without a live. Raises Refused with a Problem as its code."""
