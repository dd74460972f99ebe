"""Who played, and when."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, select

from storage.pay.tables import attendance
from storage.prepared import Prepared
from storage.reports.lives import Period, by_span, quarters_of

_NOTE = Prepared(attendance.insert().prefix_with("OR IGNORE"))


def note(db: Connection, live: int, quarter: int, hosts: Iterable[str]) -> None:
    for host in hosts:
        _NOTE(db, live=live, at=quarter, host=host)


def hosts_who_played(db: Connection, of: int | Period) -> set[str]:
    """In a live or a period."""
    return set(db.scalars(select(attendance.c.host).where(quarters_of(attendance, of)).distinct()))


def hosts_by_day(db: Connection, edges: Sequence[int]) -> list[set[str]]:
    days: list[set[str]] = [set() for _ in edges[1:]]
    for day, host in db.execute(by_span(attendance, edges)):
        days[day].add(host)
    return days
