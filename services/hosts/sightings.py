"""The people seen on the stage of the current or most recent live, and their linking to hosts by handle."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.names import clean_text
from runtime.published import PublishedDict
from runtime.service import Batch
from services.hosts.roster import Roster
from services.live.events import GiftMessage, GuestsSeen, LiveBegan, Person
from services.live.lives import Lives
from services.wall.counter import Counter
from storage.documents import Document
from storage.hosts.roster import Host

SeenAs = Literal["owner", "guest", "recipient"]

MAX_SIGHTINGS = 100
_MAX_TEXT = 64
_MAX_URL = 1_000


class Sighting(Struct, frozen=True):
    account: str
    role: SeenAs
    name: str = ""
    handle: str = ""
    avatar_url: str = ""
    missed: bool = False  # A gift for them was left unallocated because no host had their account.
    ignored: bool = False  # The owner has said that they are no host.

    @property
    def label(self) -> str:
        return self.name or self.handle or self.account


class _Stored(Struct, frozen=True):
    live: int | None = None
    people: tuple[Sighting, ...] = ()


_STORED = Document("sightings", _Stored)


class Sightings(PublishedDict[str, Sighting]):
    """By account, oldest first."""

    topic = "sightings"

    def __init__(self, lives: Lives, roster: Roster, counter: Counter) -> None:
        super().__init__()
        self._lives, self._roster, self._counter = lives, roster, counter
        self._live: int | None = None
        self._saved = self._indexed = -1
        self._linked: set[str] = set()
        self._waiting: dict[str, str] = {}  # The ids of hosts with no account yet, by handle.

    def see_owner(self, batch: Batch, began: LiveBegan) -> None:
        if began.owner:
            self._see(batch, began.owner, "owner")

    def see_guests(self, batch: Batch, guests: GuestsSeen) -> None:
        if self._lives.on:
            for person in guests.people:
                self._see(batch, person, "guest")

    def see_recipient(self, batch: Batch, message: GiftMessage) -> None:
        """Before the gift is routed, so that the tap which reveals a host counts for them."""
        person, live = message.recipient, self._lives.on
        if person is None or live is None:
            return
        seen = self._see(batch, person, "recipient")
        if seen.missed or person.id in self._linked or person.id == live.owner:
            return
        if all(slot.gift != message.gift for slot in self._counter.wall.slots):
            self._put(person.id, replace(seen, missed=True))

    def ignore(self, account: str) -> None:
        if seen := self.working.get(account):
            self._put(account, replace(seen, ignored=True))

    def clear(self) -> None:
        self._fill({})

    def account_of(self, handle: str | None) -> str | None:
        """For the loop: the account seen with this handle, unless a host has it already."""
        self._index_hosts()
        free = (seen for seen in self.working.values() if seen.account not in self._linked)
        return next((seen.account for seen in free if seen.handle == handle), None)

    def unlinked(self) -> list[Sighting]:
        """Those who lose gifts first."""
        linked = {host.account for host in self._roster.hosts}
        people = (seen for seen in self.view.values() if seen.account not in linked and not seen.ignored)
        return sorted(people, key=lambda seen: not seen.missed)

    def avatar_url(self, host: Host) -> str:
        seen = self.view.get(host.account or "")
        return seen.avatar_url if seen else ""

    def load(self, db: Connection) -> None:
        stored = _STORED.read(db) or _Stored()
        self._fill({seen.account: seen for seen in stored.people})
        self._live, self._saved = stored.live, self.version

    def save(self, batch: Batch) -> None:
        self._follow_live()
        if self._saved != self.version:
            _STORED.write(batch.db, _Stored(self._live, tuple(self.working.values())))
            self._saved = self.version

    def _see(self, batch: Batch, person: Person, role: SeenAs) -> Sighting:
        """For someone already known, this is a few dictionary look-ups."""
        self._follow_live()
        self._index_hosts()
        seen = self.working.get(person.id)
        if seen is None or _tells_more(person, role, seen):
            seen = _merged(seen or Sighting(person.id, role), person, role)
            self._put(person.id, seen)
            if len(self.working) > MAX_SIGHTINGS:
                self._take_out(next(iter(self.working)))
        if seen.handle in self._waiting and person.id not in self._linked:
            host = self._roster.working[self._waiting[seen.handle]]
            self._counter.store_host(batch, replace(host, account=person.id))
            self._index_hosts()
        return seen

    def _follow_live(self) -> None:
        live = self._lives.latest  # One that was deleted from the reports has no room.
        if (number := live.number if live and live.room else None) != self._live:
            self._live = number
            if self.working:
                self.clear()

    def _index_hosts(self) -> None:
        if self._indexed != self._roster.version:
            hosts = self._roster.present
            self._indexed = self._roster.version
            self._linked = {host.account for host in hosts if host.account}
            self._waiting = {host.handle: host.id for host in hosts if host.handle and not host.account}


def _tells_more(person: Person, role: SeenAs, seen: Sighting) -> bool:
    """A group member comes with a name only, and an avatar's URL is signed anew each time."""
    return bool(
        (role != "recipient" and role != seen.role != "owner")
        or (person.handle and person.handle[:_MAX_TEXT].lower() != seen.handle)
        or (not seen.name and person.name and clean_text(person.name[:_MAX_TEXT]))
        or (not seen.avatar_url and 0 < len(person.avatar_url) <= _MAX_URL)
    )


def _merged(seen: Sighting, person: Person, role: SeenAs) -> Sighting:
    role = seen.role if role == "recipient" or seen.role == "owner" else role
    return replace(
        seen,
        role=role,
        name=seen.name or clean_text(person.name[:_MAX_TEXT]),
        handle=person.handle[:_MAX_TEXT].lower() or seen.handle,
        avatar_url=seen.avatar_url or (person.avatar_url if len(person.avatar_url) <= _MAX_URL else ""),
        missed=seen.missed and role != "owner",
    )
