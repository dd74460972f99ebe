"""Who earns each entry, corrections, favourites, and who was out in a round."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# The slot's host; for a combo that had lost its slot, the host that its earlier part had; else the one host who now
# has the account that was tapped.
_EARNERS = """
    UPDATE ledger SET earner = coalesce(
        host,
        CASE WHEN route = 'slot_changed' THEN (
            SELECT earlier.host FROM ledger AS earlier
            WHERE earlier.live = ledger.live AND earlier.id < ledger.id AND earlier.slot IS NOT NULL
              AND earlier.viewer = ledger.viewer AND earlier.gift = ledger.gift
              AND earlier.recipient IS ledger.recipient
            ORDER BY earlier.id DESC LIMIT 1
        ) END,
        (SELECT host FROM sole_holders WHERE account = ledger.recipient)
    )
    WHERE host IS NOT NULL OR recipient IS NOT NULL OR route = 'slot_changed'
"""


def upgrade() -> None:
    op.add_column("ledger", sa.Column("earner", sa.Text(), nullable=True))
    op.add_column("rounds", sa.Column("marks", sa.Text(), nullable=True))
    op.add_column("picks", sa.Column("favourite", sa.Text(), nullable=True))
    op.create_table(
        "former_hosts",
        sa.Column("slot_key", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("slot_key", name=op.f("pk_former_hosts")),
    )
    op.create_table(
        "corrections",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("id", "live", "row", "at")),
        sa.Column("hosts", sa.Text(), nullable=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("reason", "made_by")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_corrections")),
    )
    op.create_index(op.f("ix_corrections_live"), "corrections", ["live"])
    op.create_index(op.f("ix_corrections_row"), "corrections", ["row"])

    op.execute("CREATE TEMP TABLE sole_holders (account TEXT PRIMARY KEY, host TEXT)")
    op.execute("""
        INSERT INTO sole_holders SELECT account, min(id) FROM hosts
        WHERE account IS NOT NULL AND NOT deleted GROUP BY account HAVING count(*) = 1
    """)
    op.execute(_EARNERS)
    op.execute("DROP TABLE sole_holders")
    _update_the_wall()


def _update_the_wall() -> None:
    db = op.get_bind()
    stored = db.scalar(sa.text("SELECT json FROM documents WHERE name = 'wall'"))
    if stored is None:
        return
    wall = json.loads(stored)
    for slot in wall["card"]["slots"] if wall["card"] else ():
        picked = {"host": slot.get("host"), "seat": wall["tallies"][slot["id"]]["seat"]}
        db.execute(sa.text("UPDATE picks SET favourite = :host WHERE seat = :seat"), picked)
    if live := wall["live"]:
        earned: dict[str, int] = live.setdefault("earned", {})
        entries = sa.text("SELECT earner, diamonds FROM ledger WHERE live = :number AND earner IS NOT NULL")
        for earner, diamonds in db.execute(entries, {"number": live["number"]}):
            earned[earner] = earned.get(earner, 0) + diamonds
    db.execute(sa.text("UPDATE documents SET json = :json WHERE name = 'wall'"), {"json": json.dumps(wall)})
