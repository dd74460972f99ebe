"""A host gets a sticker, a team and attendance, and a photo from TikTok remembers whose it is."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("hosts", sa.Column("sticker", sa.Integer()))
    op.add_column("hosts", sa.Column("team", sa.Text(), nullable=False, server_default=""))
    op.add_column("hosts", sa.Column("away", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("hosts", sa.Column("avatar_account", sa.Text()))
