"""The reports' running totals, and names for searching."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _create("report_givers", ("live", "round", "viewer"), ("diamonds", "entry"))
    _create("report_shares", ("live", "scope", "number", "part", "who"), ("diamonds", "gifts", "entry"))
    _create("report_timeline", ("live", "span", "at", "round"), ("credited", "unallocated", "outside"))
    op.add_column("ledger", sa.Column("plain_names", sa.Text(), nullable=True))


def _create(table: str, key: tuple[str, ...], values: tuple[str, ...]) -> None:
    texts = ("viewer", "scope", "part", "who")
    columns = [sa.Column(name, sa.Text() if name in texts else sa.Integer(), nullable=False) for name in key + values]
    op.create_table(table, *columns, sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}")), sqlite_with_rowid=False)
