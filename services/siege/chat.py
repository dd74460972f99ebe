"""The lines that each player has heard lately."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from sqlalchemy import Connection

from games.siege.state import Event, Said
from runtime.service import Batch, Service
from services.siege.game import PerangGame
from storage.siege import tables
from storage.siege.journals import Journal

LINES_SHOWN = 60
LINES_STORED = 2000

_LOG: Journal[Said] = Journal(tables.chat, Said)


class ChatLine(Struct, frozen=True):
    id: int
    at: int
    channel: str
    author: str
    text: str
    to: str | None


class ChatLog(Service):
    def __init__(self, game: PerangGame) -> None:
        self._game = game
        self._heard: dict[str | None, tuple[ChatLine, ...]] = {}  # by hearer; None is everyone
        game.listeners.append(self._record)

    def lines_for(self, player: str, after: int = 0) -> tuple[ChatLine, ...]:
        heard = self._heard
        lines = [line for line in heard.get(None, ()) + heard.get(player, ()) if line.id > after]
        return tuple(sorted(lines, key=lambda line: line.id)[-LINES_SHOWN:])

    def load(self, db: Connection) -> None:
        self._unpublished = _LOG.read(db)
        self._reloaded = True

    def publish(self, now: int) -> Iterable[str]:
        if not self._unpublished and not self._reloaded:
            return ()
        heard = {} if self._reloaded else dict(self._heard)
        topics = set()
        for number, said in self._unpublished:
            line = ChatLine(number, said.at, said.channel, said.author, said.text, said.to)
            hearers: Sequence[str | None] = [None] if said.hearers is None else said.hearers
            for hearer in hearers:
                heard[hearer] = (*heard.get(hearer, ())[1 - LINES_SHOWN :], line)
                topics.add(self._game.topic if hearer is None else self._game.topic_of(hearer))
        self._heard, self._unpublished, self._reloaded = heard, [], False
        return topics

    def _record(self, batch: Batch, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Said):
                number = _LOG.append(batch.db, event)
                _LOG.drop(batch.db, through=number - LINES_STORED)
                self._unpublished.append((number, event))
