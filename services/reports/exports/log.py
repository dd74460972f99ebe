"""A live's journal as a script for `panggung replay`."""

from collections.abc import Iterable, Iterator
from itertools import chain

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from services.reports.exports.reading import ExportSource, LiveDeleted
from services.reports.queries import ReportQueries
from storage.database import last_write
from storage.documents import to_json
from storage.reports import lives
from storage.wall.corrections import EntryNumbers, corrections_of, earners_given_by_update
from storage.wall.tables import journal


def log_lines(reader: ExportSource, number: int) -> Iterator[str]:
    """It closes with a `look`, whose `expect` holds the report's totals."""
    with reader.snapshot() as db:
        live = lives.find_live(db, number)
        if live is None:
            raise LiveDeleted
        # A live in progress is looked at when the store last changed, so that the same combos are still waiting.
        until = last_write(db) if live.closed_at is None else live.closed_at
        ids = lives.id_range(db, journal, number)
        if live.ended_at is not None:  # What follows is the setting up of the next live.
            ids = range(ids.start, lives.last_end_step(db, number) + 1)
        queries = ReportQueries(db, until)
        statement, earnings = queries.statement_of_live(number), queries.earnings_of(number)
        corrected = list(_correction_steps(db, number, until))
    reader.rows_to_read = len(ids)
    split = statement.split
    expected = {"received": split.received, "outside": split.outside, "hosts": statement.hosts}
    expected |= {"earned": earnings.hosts, "unowned": earnings.unowned}

    yield to_json({"game": "wall"})
    yield from _with_one_kind_an_id(reader.rows(number, ids, lambda db, some: lives.steps_among(db, number, some)))
    yield from corrected
    yield to_json({"at": until / 1000, "do": "look", "expect": expected})


def _correction_steps(db: Connection, live: int, at: int) -> Iterator[str]:
    """They come last, whenever they were made: by then every entry exists, and no routing is left to disturb."""
    numbers, known = EntryNumbers(db, live), set[str]()
    by_update = {made.row: made for made in earners_given_by_update(db, live)}
    for made in chain(by_update.values(), corrections_of(db, live)):
        if (entry := numbers.number_of(made.row)) is None:
            continue
        if made.hosts is None and made.row in by_update:
            made = replace(made, hosts=by_update[made.row].hosts)
        for host in sorted(set(made.hosts or ()) - known):
            known.add(host)
            yield to_json({"at": at / 1000, "do": "host", "host": host})
        hosts = {} if made.hosts is None else {"hosts": made.hosts}
        about = {"reason": made.reason, "made_at": made.at / 1000, "made_by": made.made_by}
        yield to_json({"at": at / 1000, "do": "assign", "entry": entry, **hosts, **about})


def _with_one_kind_an_id(steps: Iterable[str]) -> Iterator[str]:
    """A deleted card's id can pass to a card of another kind. A script cannot delete, so there it needs a new id."""
    ids: dict[tuple[str, str], str] = {}
    for step in steps:
        if ',"do":"card",' not in step:
            yield step
            continue
        card = msgspec.json.decode(step)
        key = card["id"], card["kind"]
        if key not in ids:
            ids[key] = card["id"]
            while list(ids.values()).count(ids[key]) > 1:
                ids[key] = f"{len(ids)}-{ids[key]}"[:200]
        yield to_json(card | {"id": ids[key]})
