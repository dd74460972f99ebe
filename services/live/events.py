"""The live's events, the same from TikTok, a rehearsal and a script. The child process imports this: keep it light."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import force_setattr

from services.live.viewer_names import clean_viewer_name

LinkPhase = Literal["off", "connecting", "waiting", "connected", "reconnecting"]
Problem = Literal[
    "unknown_handle", "offline", "age_restricted", "rate_limited", "blocked", "no_internet", "bad_sign_key",
    "sign_server", "unreadable", "dropped", "failed",
]  # fmt: skip
DEFAULT_REGION = "ID"  # The country whose gifts TikTok is asked for.


class Person(Struct, frozen=True, array_like=True):
    """Cleaned as it is made, so that no name can hide, reverse or spill over other text."""

    id: str
    name: str = ""
    handle: str = ""
    avatar_url: str = ""

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_viewer_name(self.name))
        force_setattr(self, "handle", clean_viewer_name(self.handle))


class GiftInfo(Struct, frozen=True, array_like=True):
    id: int
    name: str
    diamonds: int
    combo: bool
    picture_url: str = ""
    listed: bool = True  # False for a script's price, which holds for its own message alone.
    sendable: bool = True  # False if TikTok lists it, but not on viewers' gift panel.


class _Event(Struct, frozen=True, array_like=True, tag=True):
    pass


class GiftMessage(_Event, frozen=True):
    """One gift message as TikTok sent it. Whether it is part of a combo is for the service to decide."""

    id: str | None
    viewer: Person
    gift: int
    details: GiftInfo | None
    count: int
    group: str | None
    end: bool
    recipient: Person | None = None
    sent: int | None = None  # Only if repeated: system-clock milliseconds, already shifted from TikTok's clock.
    room: str | None = None  # This and the next change no count. They only help to flag an odd gift.
    group_count: int = 0

    def is_stray_tap(self, is_combo: bool) -> bool:
        """A combo's tap with no combo id is ignored whole: its end message brings the total."""
        return is_combo and self.group is None and not self.end


class LinkStatus(_Event, frozen=True):
    connection: LinkPhase = "off"
    problem: Problem | None = None
    retry_at: int | None = None  # System-clock milliseconds, as is the next.
    heard_at: int | None = None  # Once a link is lost, its last frame.


class StillOn(_Event, frozen=True):
    """The room was on at this moment: a frame came, or TikTok said so while the link was down."""

    room: str
    at: int


class SignRequests(_Event, frozen=True):
    """Those that still count against the sign server's quota."""

    times: tuple[float, ...] = ()  # System-clock seconds.
    failing: Problem | None = None  # Why the last one gave no link.


class LiveBegan(_Event, frozen=True):
    """On every connect, before its backlog; again if the owner is learned later."""

    room: str
    owner: Person | None = None


class LiveEnded(_Event, frozen=True):
    """After the live's last gift; also when the handle is found offline, whether or not a live was on."""

    heard_at: int | None = None  # The last frame, if the end was not heard but found out.


class GuestsSeen(_Event, frozen=True):
    """Linked guests and the members of a group live."""

    people: tuple[Person, ...]


class GiftsListed(_Event, frozen=True):
    gifts: list[GiftInfo]


class Comment(_Event, frozen=True):
    """Never stored or logged."""

    viewer: Person
    text: str
    id: str | None = None


class CommentsRemoved(_Event, frozen=True):
    """Taken back on TikTok: the comments with these ids, and every comment by these viewers."""

    ids: tuple[str, ...] = ()
    viewers: tuple[str, ...] = ()


class Likes(_Event, frozen=True):
    """One viewer's likes since their last such event. TikTok sends only a sample, so they fall short of RoomLikes."""

    viewer: Person
    count: int


class RoomLikes(_Event, frozen=True):
    """TikTok's total for the live, which can fall back."""

    total: int


class ViewerCount(_Event, frozen=True):
    viewers: int


class Follow(_Event, frozen=True):
    """TikTok repeats these. To hear each viewer once, listen for NewFollower."""

    viewer: Person


class NewFollower(_Event, frozen=True):
    """A viewer's first Follow in the live that is on. `LiveCounts` tells it."""

    viewer: Person


class Share(_Event, frozen=True):
    viewer: Person


# These wait until no gift does, and may be dropped.
AudienceEvent = Comment | CommentsRemoved | Likes | RoomLikes | ViewerCount | Follow | NewFollower | Share
LinkEvent = LinkStatus | StillOn | SignRequests
LiveEvent = GiftMessage | LiveBegan | LiveEnded | GuestsSeen | GiftsListed | LinkEvent | AudienceEvent
Report = Callable[[Sequence[LiveEvent]], None]  # Called from one thread, in the order of events. It never blocks.


class Link(Protocol):
    """A connection to one TikTok account's lives."""

    def recall(self, made: SignRequests) -> None:
        """What an earlier run of Panggung spent. Before anything else."""

    def connect(self, handle: str, sign_key: str | None, region: str = DEFAULT_REGION, *, at_once: bool = True) -> None:
        """Follow this bare handle until told otherwise, in place of any other. `at_once` skips the quota's wait."""

    def disconnect(self) -> None:
        """Returns once every gift already received has been reported and `off` has been, within 2 s."""

    def close(self) -> None:
        """End at once, without reporting the live as ended."""

    def fetch_gift_list(self, sign_key: str | None, region: str, room: str | None) -> Sequence[GiftInfo]:
        """Blocks, with or without a live. Raises Refused with a Problem as its code."""
