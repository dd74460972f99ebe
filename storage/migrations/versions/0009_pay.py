"""Pay, the running totals of earnings, and corrections grouped into decisions."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from storage.migrations.ledger_walk import stretches

revision = "0009"
down_revision = "0008"

_ROWS = "FROM ledger NOT INDEXED WHERE id BETWEEN :first AND :last AND live > 0"  # The others are being erased.
_QUARTER = "at / 900000 * 900000"
_EARNED = f"""
    INSERT INTO report_earned
    SELECT live, {_QUARTER}, coalesce(earner, ''), CASE WHEN earner IS NULL THEN coalesce(recipient, '') ELSE '' END,
        total(diamonds), max(id)
    {_ROWS} GROUP BY 1, 2, 3, 4
    ON CONFLICT (live, at, host, account) DO UPDATE SET diamonds = diamonds + excluded.diamonds, entry = excluded.entry
"""
# Taps on a guest outside a round were summed with the gifts meant for nobody.
_OUTSIDE = [
    f"""
    INSERT INTO report_shares
    SELECT live, '{scope}', {number}, CASE WHEN route = 'not_on_wall' THEN 'outside_guest' ELSE 'outside' END,
        CASE WHEN route = 'not_on_wall' THEN recipient ELSE '' END, total(diamonds), total(count), max(id)
    {_ROWS} AND round IS NULL AND host IS NULL GROUP BY 1, 3, 4, 5
    ON CONFLICT (live, scope, number, part, who) DO UPDATE
    SET diamonds = diamonds + excluded.diamonds, gifts = gifts + excluded.gifts, entry = excluded.entry
    """
    for scope, number in (("live", "0"), ("quarter", _QUARTER))
]
# A saved round's hosts, when it began and whenever it had a gift; and any host credited, who may have left it early.
_ATTENDANCE = [
    f"""
    WITH moments AS (
        SELECT rounds.number AS round, max(opened_at, began_at) / 900000 * 900000 AS at
        FROM rounds JOIN lives ON lives.number = rounds.live
        UNION SELECT round, {_QUARTER} FROM report_timeline WHERE span = 5000 AND round > 0
    )
    INSERT OR IGNORE INTO pay_attendance
    SELECT rounds.live, moments.at, names.key
    FROM moments JOIN rounds ON rounds.number = moments.round, json_each(rounds.names) AS names
    WHERE rounds.live IS NOT NULL
    """,
    """
    INSERT OR IGNORE INTO pay_attendance
    SELECT live, number, who FROM report_shares WHERE scope = 'quarter' AND part = 'host'
    """,
]
_TEXT, _INTEGER = sa.Text(), sa.Integer()


def upgrade() -> None:
    _create_tables()
    op.execute("DELETE FROM report_shares WHERE part = 'outside' AND who = ''")
    for ids in stretches("total / totals"):
        for statement in (_EARNED, *_OUTSIDE):
            op.execute(sa.text(statement).bindparams(**ids))
    for statement in _ATTENDANCE:
        op.execute(statement)


def _create_tables() -> None:
    op.add_column("corrections", sa.Column("decision", sa.Text(), nullable=True))
    op.add_column("corrections", sa.Column("undoes", sa.Boolean(), nullable=False, server_default="0"))
    op.create_index(op.f("ix_corrections_decision"), "corrections", ["decision"])
    _create(
        "report_earned", 4, live=_INTEGER, at=_INTEGER, host=_TEXT, account=_TEXT, diamonds=_INTEGER, entry=_INTEGER
    )
    _create("pay_attendance", 3, live=_INTEGER, at=_INTEGER, host=_TEXT)
    _create("pay_day_edits", 2, day=_TEXT, host=_TEXT, worked=sa.Boolean())
    _create("pay_schemes", 2, host=_TEXT, since=_TEXT, json=_TEXT)
    op.create_table(
        "pay_adjustments",
        sa.Column("position", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("id", "host", "day", "note")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("rupiah", "diamonds")),
        sa.PrimaryKeyConstraint("position", name=op.f("pk_pay_adjustments")),
        sa.UniqueConstraint("id", name=op.f("uq_pay_adjustments_id")),
    )
    op.create_index(op.f("ix_pay_adjustments_day"), "pay_adjustments", ["day"])
    op.create_table(
        "pay_locks",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("number", "begins_at", "ends_at", "locked_at")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("first", "last", "edges", "locked_by")),
        sa.Column("unlocked_at", sa.Integer(), nullable=True),
        *(sa.Column(name, sa.Text(), nullable=True) for name in ("unlocked_by", "reason")),
        sa.Column("payroll", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_pay_locks")),
    )


def _create(table: str, key_length: int, **columns: sa.types.TypeEngine[Any]) -> None:
    op.create_table(
        table,
        *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
        sa.PrimaryKeyConstraint(*list(columns)[:key_length], name=op.f(f"pk_{table}")),
        sqlite_with_rowid=False,
    )
