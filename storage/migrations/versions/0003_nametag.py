"""Rip the Name Tag."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "nametag_log",
        sa.Column("room", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("json", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("room", "number", name=op.f("pk_nametag_log")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "nametag_rooms",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("json", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("code", name=op.f("pk_nametag_rooms")),
    )
