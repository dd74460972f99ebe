"""Searching the ledger. One request reads a bounded stretch of it, and says where the next should go on."""

from msgspec import Struct

from games.refusal import Refused
from services.reports.queries import ReportQueries
from storage.reports import entries, lives
from storage.reports.entries import Search
from storage.wall.corrections import Correction, corrections_by_row
from storage.wall.history import Entry

ROWS_A_PAGE = 50
ROWS_A_STRETCH = 100_000
MAX_LENGTH = 100


class Found(Struct, frozen=True):
    entries: list[Entry]  # Newest first.
    places: dict[int, int]  # Of their rounds in their lives, by round number.
    sent_in: dict[int, int]  # By row, the round in which a recovered gift was sent.
    corrections: dict[int, list[Correction]]  # By row, oldest first.
    before: int | None  # Where to go on. None once the oldest row has been read.
    share_read: float


def words_of(typed: str) -> tuple[str, ...]:
    if len(typed) > MAX_LENGTH:
        raise Refused("search_too_long", limit=MAX_LENGTH)
    return tuple(dict.fromkeys(typed.replace("\0", " ").split()))


def find(queries: ReportQueries, search: Search, before: int | None = None, most: int = ROWS_A_PAGE) -> Found:
    db = queries.db
    ids = entries.ids_to_search(db, search)
    stop = ids.stop if before is None else min(before, ids.stop)
    stretch = range(max(ids.start, stop - ROWS_A_STRETCH), stop)
    found = entries.matching(db, search, {host.id: host.name for host in queries.roster}, stretch, most + 1)
    reached = found[most - 1].id if len(found) > most else stretch.start
    rounds = {entry.round: entry.live for entry in found if entry.round}
    sent_in = {entry.id: round for entry in found if (round := queries.round_sent_in(entry))}
    rounds |= {sent_in[entry.id]: entry.live for entry in found if entry.id in sent_in}
    return Found(
        found[:most],
        {round: lives.place_in_live(db, live, round) for round, live in rounds.items()},
        sent_in,
        corrections_by_row(db, [entry.id for entry in found]),
        before=reached if reached > ids.start else None,
        share_read=(ids.stop - reached) / (len(ids) or 1),
    )
