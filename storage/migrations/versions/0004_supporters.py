"""A PK's supporters."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "supporters",
        sa.Column("side", sa.Text(), nullable=False),
        sa.Column("viewer", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("votes", sa.Integer(), nullable=False),
        sa.Column("entry", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("side", "viewer", name=op.f("pk_supporters")),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_supporters_rank", "supporters", ["side", sa.text("votes DESC"), "entry"])
