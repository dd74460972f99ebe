"""A live's audience and when it was last known to be on; when a recovered gift was sent, and an odd one's flags."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

# A live whose last gap lasted until its end, and for over a minute, was last known to be on when that gap began.
_LAST_ON = """
    UPDATE lives SET last_on_at = (
        SELECT max(began_at) FROM outages
        WHERE live = lives.number AND outages.ended_at = lives.ended_at AND outages.ended_at - outages.began_at > 60000
    )
"""


def upgrade() -> None:
    for name in ("last_on_at", "peak_viewers", "likes", "follows", "shares"):
        op.add_column("lives", sa.Column(name, sa.Integer(), nullable=True))
    op.execute(_LAST_ON)
    op.add_column("gift_list", sa.Column("sendable", sa.Boolean(), nullable=False, server_default="1"))
    op.add_column("gift_list", sa.Column("by_hand", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("ledger", sa.Column("sent", sa.Integer(), nullable=True))
    op.add_column("ledger", sa.Column("flags", sa.Text(), nullable=True))
    op.create_index("ix_ledger_flagged", "ledger", ["live"], sqlite_where=sa.text("flags IS NOT NULL"))
    op.create_table(
        "counted_viewers",
        sa.Column("key", sa.Integer(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_counted_viewers")),
    )
    op.create_table(
        "odd_gifts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("json", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_odd_gifts")),
    )
