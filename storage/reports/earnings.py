"""Running totals of who earned what, with the corrections counted in."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Integer, cast, func, select, text

from games.wall.state import Corrected
from storage.prepared import Prepared
from storage.reports.lives import Period, by_span, quarters_of
from storage.reports.totals import NOBODY, QUARTER, earned
from storage.wall.tables import ledger

_DIAMONDS = cast(func.total(earned.c.diamonds), Integer)
_MOVE = Prepared(
    text(f"""
        INSERT INTO report_earned
        SELECT live, at / {QUARTER} * {QUARTER}, :host, CASE WHEN :host = '' THEN coalesce(recipient, '') ELSE '' END,
            :diamonds, id
        FROM ledger WHERE id = :row
        ON CONFLICT (live, at, host, account) DO UPDATE
        SET diamonds = diamonds + excluded.diamonds, entry = max(entry, excluded.entry)
    """)
)


class Unowned(Struct, frozen=True):
    account: str  # Whose avatar was tapped, or empty.
    name: str
    diamonds: int
    entry: int  # The latest row among them.


def correct(db: Connection, corrected: Corrected) -> None:
    before, after = corrected.before, corrected.after
    changes = {host: after.get(host, 0) - before.get(host, 0) for host in {**before, **after}}
    for host, diamonds in {**changes, NOBODY: -sum(changes.values())}.items():
        if diamonds:
            _MOVE(db, row=corrected.row, host=host, diamonds=diamonds)


def by_host(db: Connection, of: int | Period) -> dict[str, int]:
    """In a live or a period, most first. What is unowned is under NOBODY."""
    query = (
        select(earned.c.host, _DIAMONDS).where(quarters_of(earned, of)).group_by(earned.c.host).having(_DIAMONDS != 0)
    )
    return {row[0]: row[1] for row in db.execute(query.order_by(_DIAMONDS.desc(), earned.c.host))}


def by_day_and_host(db: Connection, edges: Sequence[int]) -> list[dict[str, int]]:
    days: list[dict[str, int]] = [{} for _ in edges[1:]]
    for day, host, diamonds in db.execute(by_span(earned, edges, _DIAMONDS).having(_DIAMONDS != 0)):
        days[day][host] = diamonds
    return days


def unowned_of_live(db: Connection, live: int, within: Period) -> int:
    quarters = earned.c.live == live, earned.c.at.between(within.start, within.end - 1)
    return db.execute(select(_DIAMONDS).where(*quarters, earned.c.host == NOBODY)).scalar_one()


def unowned_in(db: Connection, of: int | Period) -> list[Unowned]:
    return _unowned(db, quarters_of(earned, of))


def unowned_on(db: Connection, accounts: Collection[str], leaving_out: Collection[Period]) -> list[Unowned]:
    not_deleted = quarters_of(earned, Period(0, 2**62))
    outside = (~earned.c.at.between(period.start, period.end - 1) for period in leaving_out)
    return _unowned(db, earned.c.account.in_(accounts), not_deleted, *outside)


def _unowned(db: Connection, *conditions: ColumnElement[bool]) -> list[Unowned]:
    sums = select(earned.c.account, _DIAMONDS.label("diamonds"), func.max(earned.c.entry).label("entry"))
    found = (
        sums.where(earned.c.host == NOBODY, earned.c.diamonds != 0, *conditions).group_by(earned.c.account).subquery()
    )
    named = select(found.c.account, ledger.c.recipient_name, found.c.diamonds, found.c.entry)
    named = named.join(ledger, ledger.c.id == found.c.entry).order_by(found.c.account == "", found.c.diamonds.desc())
    return [Unowned(*row) for row in db.execute(named)]
