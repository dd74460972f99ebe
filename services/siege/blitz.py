"""Perang Kilat in one show. The siege is a scratch world in memory: only its set-up, and that one is on, are stored."""

import random
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.refusal import Refused
from games.siege.blitz import play
from games.siege.blitz.state import Blitz, Soldier, Viewer
from games.siege.blitz.times import Times
from games.siege.blitz.view import BlitzView, Merit, best_of, view_of
from games.siege.blitz.words import command_in
from games.siege.settings import SECOND
from games.siege.state import Side
from runtime.service import Batch, Service
from services.live.events import Comment, Likes
from storage.documents import Document

BLITZ_TOPIC = "blitz"
RESULT_SHOWN = 45 * SECOND
SMALL_CHANGES_WAIT = 300  # So that a flood of comments and likes redraws little.
_UNNAMED = ("", "0")


class Setup(Struct, frozen=True):
    attack: str | None = None  # The id of the host whose name that side bears.
    defence: str | None = None
    times: Times = Times()
    fills_frame: bool = True

    def host_of(self, side: Side) -> str | None:
        return self.attack if side == "attack" else self.defence


class BlitzStatus(Struct, frozen=True):
    setup: Setup  # As saved, for the next siege.
    was_cut_short: bool = False  # By a restart.
    siege: BlitzView | None = None
    began_with: Setup = Setup()
    number: int = 0  # Tells one siege from the next.
    is_paused: bool = False


class Earner(Struct, frozen=True):
    host: str
    army: str  # Names one side in one siege.


class _Run(Struct, frozen=True):
    blitz: Blitz
    setup: Setup
    number: int
    began_at: int  # Moved on by each pause.
    paused_at: int | None = None


_SETUP = Document("blitz_setup", Setup)
_IS_ON = Document("blitz_is_on", bool)


class BlitzGame(Service):
    def __init__(self, is_hidden: Callable[[str], bool]) -> None:
        self.view = BlitzStatus(Setup())
        self._is_hidden = is_hidden
        self._setup, self._stored_as_on = Setup(), False
        self._run: _Run | None = None
        self._committed: _Run | None = None
        self._best: tuple[Merit, ...] = ()
        self._redraw_at: int | None = None

    @property
    def under_way(self) -> Blitz | None:
        """For the loop. Paused or not, but with no result yet."""
        return self._run.blitz if self._run and self._run.blitz.siege.winner is None else None

    def set_up(self, batch: Batch, setup: Setup) -> None:
        _check(setup)
        _SETUP.write(batch.db, setup)
        self._setup, self._redraw_at = setup, 0

    def start(self, batch: Batch, setup: Setup) -> None:
        if self.under_way:
            raise Refused("blitz_on")
        _check(setup)
        blitz = play.begin(setup.times, random.Random(batch.now).random, self._is_hidden)
        self._best = ()
        self._switch(batch, _Run(blitz, setup, batch.now, batch.now))

    def pause(self, batch: Batch) -> None:
        if (run := self._run_under_way()).paused_at is None:
            self._switch(batch, replace(run, paused_at=batch.now))

    def resume(self, batch: Batch) -> None:
        if (run := self._run_under_way()).paused_at is not None:
            self._switch(batch, replace(run, began_at=run.began_at + batch.now - run.paused_at, paused_at=None))

    def stop(self, batch: Batch, cause: object = None) -> None:
        """Takes a siege or its result off the air, and the notice of a restart off Beranda."""
        self._switch(batch, None)

    def stop_if_paused(self, batch: Batch, cause: object = None) -> None:
        """At a live's end. One that runs ends by itself, but a paused one would take the next live's gifts."""
        if self._run and self._run.paused_at is not None:
            self.stop(batch)

    def hear_comment(self, batch: Batch, comment: Comment) -> None:
        blitz, viewer = self.under_way, comment.viewer
        if blitz is None or viewer.id in _UNNAMED or (command := command_in(comment.text)) is None:
            return
        soldier = blitz.soldiers.get(viewer.id)
        if soldier is None and (command == "attack" or command == "defence"):
            play.enlist(blitz, Viewer(viewer.id, viewer.name or viewer.handle, viewer.avatar_url), command, batch.now)
            self._redraw_by(0 if viewer.id in blitz.world.present else batch.now + SMALL_CHANGES_WAIT)
        elif soldier and (command == "charge" or command == "guard"):
            soldier.stance = command
            self._redraw_by(batch.now + SMALL_CHANGES_WAIT)

    def hear_likes(self, batch: Batch, likes: Likes) -> None:
        if (blitz := self.under_way) and likes.viewer.id in blitz.world.present:
            play.heal(blitz, blitz.soldiers[likes.viewer.id], likes.count)
            self._redraw_by(batch.now + SMALL_CHANGES_WAIT)

    def hear_tap(self, viewer_id: str, sent: int | None) -> None:
        """Of a combo that has not ended."""
        if (blitz := self.under_way) and (soldier := _giver(blitz, viewer_id, sent)):
            play.reward_tap(blitz, soldier)
            self._redraw_by(0)

    def hear_gift(self, viewer_id: str, sent: int | None, diamonds: int) -> Earner | None:
        """Returns the host of the giver's side, if they have a side and it has a host."""
        if self._run and (blitz := self.under_way) and (soldier := _giver(blitz, viewer_id, sent)):
            play.reward_gift(blitz, soldier, diamonds)
            self._redraw_by(0)
            if host := self._run.setup.host_of(soldier.side):
                return Earner(host, f"blitz-{self._run.number}-{soldier.side}")
        return None

    def load(self, db: Connection) -> None:
        """A rollback undoes the owner's presses. The fighting, which is not stored, goes on."""
        self._setup, self._stored_as_on = _SETUP.read(db) or Setup(), bool(_IS_ON.read(db))
        self._run, self._redraw_at = self._committed, 0

    def forget(self) -> None:
        self._committed = None

    def due(self) -> int | None:
        dues = (self._next_second(), self._redraw_at or None)
        return min((due for due in dues if due is not None), default=None)

    def advance(self, batch: Batch) -> None:
        self._redraw_at = 0
        if self._run is None or (due := self._next_second()) is None or due > batch.now:
            return
        if blitz := self.under_way:
            play.advance(blitz, batch.now - self._run.began_at)
            self._best = best_of(blitz)
        else:
            self.stop(batch)

    def save(self, batch: Batch) -> None:
        if self._run:
            self._store_as_on(batch, self.under_way is not None)

    def publish(self, now: int) -> Iterable[str]:
        self._committed = run = self._run
        if self._redraw_at is None or self._redraw_at > now:
            return ()
        self._redraw_at = None
        if run is None:
            self.view = BlitzStatus(self._setup, was_cut_short=self._stored_as_on)
        else:
            siege = view_of(run.blitz, self._best)
            self.view = BlitzStatus(self._setup, False, siege, run.setup, run.number, run.paused_at is not None)
        return [BLITZ_TOPIC]

    def _next_second(self) -> int | None:
        if (run := self._run) is None or run.paused_at is not None:
            return None
        return run.began_at + run.blitz.world.now + (SECOND if self.under_way else RESULT_SHOWN)

    def _run_under_way(self) -> _Run:
        if self._run is None or not self.under_way:
            raise Refused("no_blitz")
        return self._run

    def _switch(self, batch: Batch, run: _Run | None) -> None:
        self._run, self._redraw_at = run, 0
        self._store_as_on(batch, run is not None)

    def _store_as_on(self, batch: Batch, is_on: bool) -> None:
        if is_on != self._stored_as_on:
            _IS_ON.write(batch.db, is_on)
            self._stored_as_on = is_on

    def _redraw_by(self, moment: int) -> None:
        self._redraw_at = moment if self._redraw_at is None else min(moment, self._redraw_at)


def _check(setup: Setup) -> None:
    setup.times.check()
    if setup.attack is not None and setup.attack == setup.defence:
        raise Refused("same_host")


def _giver(blitz: Blitz, viewer_id: str, sent: int | None) -> Soldier | None:
    """TikTok repeats old gifts on a reconnect, and one sent before they enlisted is no part of the siege."""
    soldier = blitz.soldiers.get(viewer_id)
    return soldier if soldier and (sent is None or sent >= soldier.enlisted_at) else None
