"""What is yet to be posted on Discord. It is stored with the events themselves, and sent later by another thread."""

import re
import threading
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.refusal import Refused
from games.siege.state import Event, Killed, News
from runtime.service import Batch, Service
from services.access import Access
from services.siege.game import PerangGame
from services.world import World
from storage.documents import Document
from storage.siege import tables
from storage.siege.journals import Journal

DISCORD_TOPIC = "siege-discord"
MAX_WAITING = 5000  # Past this, kills are left out. The course of a siege never is.
_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<hook>\d{1,24}/[\w-]{1,200})/?(?:\?(?:wait=\w+&?)?(?P<thread>thread_id=\d{1,24})?)?",
    re.ASCII | re.IGNORECASE,
)


class Greeting(Struct, frozen=True, tag="test"):
    pass


Post = News | Killed | Greeting


class Delivery(Struct, frozen=True):
    language: str = "id"
    waiting: int = 0
    last_sent_at: int | None = None
    problem: str | None = None  # `gone` stops the sender until the owner acts; the others pass with a post


_POSTS: Journal[Post] = Journal(tables.outbox, Post)
_DELIVERY = Document("siege_discord", Delivery)


def webhook_path(url: str) -> str:
    """Only the webhook's id and token are kept, so no pasted address can send a request anywhere but to Discord."""
    found = _WEBHOOK.fullmatch(url.strip().strip("<>\"'"))
    if found is None:
        raise Refused("bad_webhook")
    return f"/api/webhooks/{found['hook']}" + (f"?{found['thread']}" if found["thread"] else "")


class Outbox(Service):
    view = Delivery()
    # Updated before it is stored, so that a failing disk does not repeat posts.
    _sent_through = 0

    def __init__(self, world: World, game: PerangGame, access: Access) -> None:
        self._loop, self._database, self._access = world.loop, world.database, access
        self.stirred = threading.Event()
        game.listeners.append(self._record)
        world.loop.add(self)

    @property
    def webhook(self) -> str | None:
        return self._access.keys.discord_webhook

    def connect(self, url: str, language: str) -> None:
        path = webhook_path(url)
        problem = self._lasting_problem() if path == self.webhook else None
        self._access.set_discord_webhook(path)
        self._loop.call(lambda batch: self._amend(batch, language=language, problem=problem, last_sent_at=None))

    def disconnect(self) -> None:
        def empty(batch: Batch) -> None:
            _POSTS.clear(batch.db)
            self._amend(batch, waiting=0, problem=None, last_sent_at=None)

        self._access.set_discord_webhook(None)
        self._loop.call(empty)

    def send_test(self) -> None:
        def greet(batch: Batch) -> None:
            self._add(batch, [Greeting()])
            self._amend(batch, problem=self._lasting_problem())

        if self.webhook is None:
            raise Refused("no_webhook")
        self._loop.call(greet)

    def waiting(self, limit: int) -> list[tuple[int, Post]]:
        with self._database.reading() as db:
            return _POSTS.read(db, self._sent_through, limit)

    def mark_done(self, through: int, rejected: bool) -> None:
        def drop(batch: Batch) -> None:
            waiting = self._delivery.waiting - _POSTS.drop(batch.db, through)
            sent_at = self._delivery.last_sent_at if rejected else batch.now
            self._amend(batch, waiting=waiting, last_sent_at=sent_at, problem="rejected" if rejected else None)

        self._sent_through = through
        self._loop.post(drop)

    def report_problem(self, problem: str, webhook: str) -> None:
        """Ignored if the owner has pasted another webhook since."""
        self._loop.call(lambda batch: self._amend(batch, problem=problem) if webhook == self.webhook else None)

    def load(self, db: Connection) -> None:
        self._delivery = _DELIVERY.read(db) or Delivery()

    def forget(self) -> None:
        self._sent_through = 0

    def publish(self, now: int) -> Iterable[str]:
        if self.view is self._delivery:
            return ()
        self.view = self._delivery
        self.stirred.set()
        return [DISCORD_TOPIC]

    def _lasting_problem(self) -> str | None:
        """Trying again does not shorten a wait that Discord has asked for."""
        return "limited" if self.view.problem == "limited" else None

    def _record(self, batch: Batch, events: Sequence[Event]) -> None:
        kinds = (News, Killed) if self._delivery.waiting < MAX_WAITING else (News,)
        if self.webhook and (posts := [event for event in events if isinstance(event, kinds)]):
            self._add(batch, posts)

    def _add(self, batch: Batch, posts: Sequence[Post]) -> None:
        for post in posts:
            _POSTS.append(batch.db, post)
        self._amend(batch, waiting=self._delivery.waiting + len(posts))

    def _amend(self, batch: Batch, **changes: object) -> None:
        self._delivery = replace(self._delivery, **changes)
        _DELIVERY.write(batch.db, self._delivery)
