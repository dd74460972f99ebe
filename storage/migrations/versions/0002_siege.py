"""Perang."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "siege_entities",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("json", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "key", name=op.f("pk_siege_entities")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "siege_sieges",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("json", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_siege_sieges")),
    )
    op.create_table(
        "siege_accounts",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("json", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_siege_accounts")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "siege_chat",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("json", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_siege_chat")),
    )
    op.create_table(
        "siege_outbox",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("json", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_siege_outbox")),
        sqlite_autoincrement=True,
    )
