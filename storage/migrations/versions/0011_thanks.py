"""The live's big gifts, and the owner's sounds."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "big_gifts",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.Integer(), nullable=False),
        sa.Column("viewer", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("gift", sa.Integer(), nullable=False),
        sa.Column("gift_name", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("diamonds", sa.Integer(), nullable=False),
        sa.Column("host", sa.Text()),
        sa.Column("combo", sa.Integer()),
        sa.Column("ticked_at", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_big_gifts")),
        sa.UniqueConstraint("combo", name=op.f("uq_big_gifts_combo")),
    )
    op.create_index(op.f("ix_big_gifts_ticked_at"), "big_gifts", ["ticked_at"])
    op.create_table(
        "sounds",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("cue", "file_name", "digest")),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("cue", name=op.f("pk_sounds")),
    )
