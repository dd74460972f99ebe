"""Decisions: the corrections that the owner made with one press, and can undo with one."""

from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Integer, Row, cast, func, select

from storage.reports.entries import Search, conditions_of
from storage.wall.corrections import Correction, correction_of
from storage.wall.tables import corrections, ledger

_undoing = corrections.alias()
_IS_UNDONE = (
    select(_undoing.c.id)
    .where(_undoing.c.row == corrections.c.row, _undoing.c.undoes, _undoing.c.decision == corrections.c.decision)
    .exists()
)
_STANDS = ~corrections.c.undoes & ~_IS_UNDONE


class Decision(Struct, frozen=True):
    id: str
    at: int
    made_by: str
    reason: str
    hosts: list[str] | None  # All who were given something. None if the gifts went back to their own earners.
    gifts: int
    diamonds: int
    undone_at: int | None


def find_decision(db: Connection, id: str) -> Decision | None:
    return next(iter(_decisions(db, corrections.c.decision == id)), None)


def latest_decisions(db: Connection, search: Search, most: int, skip: int = 0) -> list[Decision]:
    """Of those that touch a gift of this search, newest first. Each is summed whole."""
    touching = select(corrections.c.decision).join(ledger, ledger.c.id == corrections.c.row)
    touching = touching.where(corrections.c.decision.is_not(None), *conditions_of(search, {}))
    latest = touching.group_by(corrections.c.decision).order_by(func.min(corrections.c.id).desc())
    return _decisions(db, corrections.c.decision.in_(db.scalars(latest.limit(most).offset(skip)).all()))


def rows_to_undo(db: Connection, id: str) -> list[int]:
    return list(
        db.scalars(select(corrections.c.row).where(corrections.c.decision == id, _STANDS).order_by(corrections.c.id))
    )


def not_undone(db: Connection, rows: list[int]) -> dict[int, list[Correction]]:
    """By row, oldest first."""
    found: dict[int, list[Correction]] = {}
    for row in db.execute(select(corrections).where(corrections.c.row.in_(rows), _STANDS).order_by(corrections.c.id)):
        found.setdefault(row.row, []).append(correction_of(row))
    return found


def _decisions(db: Connection, which: ColumnElement[bool]) -> list[Decision]:
    made, c = ~corrections.c.undoes, corrections.c
    query = select(
        c.decision,
        func.min(c.at),
        func.min(c.made_by).filter(made),
        func.min(c.reason).filter(made),
        func.json_group_array(c.hosts.distinct()).filter(made),
        func.count().filter(made),
        cast(func.total(ledger.c.diamonds).filter(made), Integer),
        func.count().filter(c.undoes),
        func.max(c.at),
    )
    query = query.join(ledger, ledger.c.id == c.row).where(which).group_by(c.decision).order_by(func.min(c.id).desc())
    return [_decision(row) for row in db.execute(query)]


def _decision(row: Row[*tuple[Any, ...]]) -> Decision:
    id, at, made_by, reason, lists, gifts, diamonds, undone, last_at = row
    given = [msgspec.json.decode(hosts) for hosts in msgspec.json.decode(lists) if hosts is not None]
    hosts = list(dict.fromkeys(host for hosts in given for host in hosts)) if given else None
    return Decision(id, at, made_by, reason, hosts, gifts, diamonds, last_at if undone >= gifts else None)
