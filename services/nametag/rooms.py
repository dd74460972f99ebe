"""All open rooms: applies the rules to them, keeps their timers, stores them and publishes their views."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from games.names import clean_name
from games.nametag import membership, play
from games.nametag.chance import Chance
from games.nametag.room import Room, entries_after
from games.nametag.views import Public, RoomView, view_of
from games.refusal import Refused
from runtime.service import Batch, Service
from services.open_pages import OpenPages
from services.rates import RateLimit
from services.world import World
from storage import nametag as store

MAX_ROOMS = 100
CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # Without look-alikes such as O and 0.
CODE_LENGTH = 6
JOIN_RATE = (30, 60_000)

LIST_TOPIC = "nametag:list"  # A room's listing or players changed, or another room went on air.
OVERLAY_TOPIC = "nametag:overlay"


def room_topic(code: str) -> str:
    return f"nametag:room:{code}"


class Rooms(Service):
    """Call an `_in_batch` method from a job or a timer, not from `save`. Its twin is for other threads."""

    def __init__(self, world: World) -> None:
        self.clock = world.clock
        self.chance: Chance = random.SystemRandom()
        self.views: dict[str, RoomView] = {}
        self.on_air = ""
        self._loop = world.loop
        self._rooms: dict[str, Room] = {}
        self._next_on_air = ""
        self._dues: dict[str, int] = {}
        self._stored_up_to: dict[str, int] = {}  # The number of each room's last stored log entry.
        self._changed: set[str] = set()
        self._pages = OpenPages[tuple[str, str]]()  # By room and player.
        self._join_rate = RateLimit(*JOIN_RATE)
        world.loop.add(self)

    def seen_on_air(self) -> Public | None:
        view = self.views.get(self.on_air)
        return view.public if view else None

    def create(self, player: str, name: str, title: str = "", listed: bool = True, against_bots: bool = False) -> str:
        return self._loop.call(lambda batch: self.create_in_batch(batch, player, name, title, listed, against_bots))

    def create_in_batch(
        self, batch: Batch, player: str, name: str, title: str = "", listed: bool = True, against_bots: bool = False
    ) -> str:
        room = membership.open_room(self._free_code(), player, name, title, listed, batch.now)
        if against_bots:
            play.start(room, player, batch.now, self.chance, fill_with_bots=True)
        self._admit(room)
        self._leave_all_but(room, player)
        return room.code

    def add(self, room: Room) -> None:
        self._loop.call(lambda batch: self._admit(room))

    def join(self, code: str, player: str, name: str, watch: bool = False) -> None:
        self._loop.call(lambda batch: self.join_in_batch(batch, code, player, name, watch))

    def join_in_batch(self, batch: Batch, code: str, player: str, name: str, watch: bool = False) -> None:
        self._join_rate.count(batch, player, batch.now)
        name = clean_name(name)
        room = self._room(code)
        membership.join(room, player, name, batch.now, watch)
        self._leave_all_but(room, player)
        self._note_presence(room, player, batch.now)
        self._touch(room)

    def apply(self, code: str, rule: Callable[[Room, int], object]) -> None:
        self._loop.call(lambda batch: self.apply_in_batch(batch, code, rule))

    def apply_in_batch(self, batch: Batch, code: str, rule: Callable[[Room, int], object]) -> None:
        """Run a rule on a room, with the time. The chat rules check mutes and the chat rate themselves."""
        room = self._room(code)
        rule(room, batch.now)
        self._touch(room)

    def close(self, code: str) -> None:
        self._loop.call(lambda batch: self._drop(self._room(code)))

    def put_on_air(self, code: str) -> None:
        """Show this room on the overlay, or none for ""."""

        def command(batch: Batch) -> None:
            self._next_on_air = self._room(code).code if code else ""

        self._loop.call(command)

    @contextmanager
    def attending(self, code: str, player: str) -> Iterator[None]:
        """A player is there for as long as one of their pages is connected."""

        def note(batch: Batch) -> None:
            if room := self._rooms.get(code):
                self._note_presence(room, player, batch.now)
                self._touch(room)

        self._pages.count((code, player), 1)
        self._loop.post(note)
        try:
            yield
        finally:
            self._pages.count((code, player), -1)
            self._loop.post(note)

    def load(self, db: Connection) -> None:
        now = self.clock.now()
        self._rooms = store.load_rooms(db)
        self._next_on_air = store.on_air.read(db) or ""
        self._dues, self._changed = {}, set(self.views)
        self._stored_up_to = {code: room.log[-1].number for code, room in self._rooms.items() if room.log}
        for room in self._rooms.values():
            if not room.scripted:
                play.resume(room, now)
                for member in room.people():
                    self._note_presence(room, member.id, now)
            self._touch(room)

    def due(self) -> int | None:
        return min(self._dues.values(), default=None)

    def advance(self, batch: Batch) -> None:
        for room in [self._rooms[code] for code, due in self._dues.items() if due <= batch.now]:
            expiry = membership.expiry(room)
            if expiry is not None and expiry <= batch.now:
                self._drop(room)
            else:
                play.advance(room, batch.now, self.chance)
                self._touch(room)

    def save(self, batch: Batch) -> None:
        for code in self._changed:
            if room := self._rooms.get(code):
                store.save_room(batch.db, room, entries_after(room.log, self._stored_up_to.get(code, 0)))
                self._stored_up_to[code] = room.log[-1].number if room.log else 0
            else:
                store.delete_room(batch.db, code)
                self._stored_up_to.pop(code, None)
        if self._next_on_air != self.on_air:
            store.on_air.write(batch.db, self._next_on_air)

    def publish(self, now: int) -> Iterable[str]:
        changed, self._changed = self._changed, set()
        if not changed and self._next_on_air == self.on_air:
            return ()
        before = self.views
        kept = {code: view for code, view in before.items() if code in self._rooms}
        self.views = kept | {code: view_of(self._rooms[code]) for code in changed if code in self._rooms}
        topics = [room_topic(code) for code in changed]
        switched, self.on_air = self._next_on_air != self.on_air, self._next_on_air
        if switched or self.on_air in changed:
            topics.append(OVERLAY_TOPIC)
        if switched or any(_outline(before.get(code)) != _outline(self.views.get(code)) for code in changed):
            topics.append(LIST_TOPIC)
        return topics

    def _room(self, code: str) -> Room:
        if code not in self._rooms:
            raise Refused("no_such_room")
        return self._rooms[code]

    def _free_code(self) -> str:
        while (code := "".join(self.chance.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))) in self._rooms:
            pass
        return code

    def _admit(self, room: Room) -> None:
        if len(self._rooms) >= MAX_ROOMS:
            raise Refused("too_many_rooms", limit=MAX_ROOMS)
        self._rooms[room.code] = room
        self._touch(room)

    def _leave_all_but(self, kept: Room, player: str) -> None:
        for room in [room for room in self._rooms.values() if room is not kept and room.find(player)]:
            membership.leave(room, player)
            self._touch(room)

    def _touch(self, room: Room) -> None:
        if not room.people() and not room.scripted:
            self._drop(room)
            return
        self._changed.add(room.code)
        self._dues.pop(room.code, None)
        if dues := [due for due in (play.next_due(room), membership.expiry(room)) if due is not None]:
            self._dues[room.code] = min(dues)

    def _drop(self, room: Room) -> None:
        del self._rooms[room.code]
        self._dues.pop(room.code, None)
        self._changed.add(room.code)
        if self._next_on_air == room.code:
            self._next_on_air = ""

    def _note_presence(self, room: Room, player: str, now: int) -> None:
        membership.set_present(room, player, (room.code, player) in self._pages, now)


def _outline(view: RoomView | None) -> object:
    return view and (view.public.listing, view.public.roster)
