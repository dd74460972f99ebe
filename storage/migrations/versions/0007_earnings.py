"""Who earns each entry, corrections, favourites, and who was out in a round."""

import json
from functools import lru_cache
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

from storage.migrations.ledger_walk import stretches

revision = "0007"
down_revision = "0006"

# The slot's host, else the one host who now has the account that was tapped.
_EARNERS = sa.text("""
    UPDATE ledger SET earner = coalesce(host, (SELECT host FROM sole_holders WHERE account = ledger.recipient))
    WHERE id BETWEEN :first AND :last AND (host IS NOT NULL OR recipient IS NOT NULL)
""")
_SLOT_CHANGED = sa.text("""
    SELECT id, live, at, viewer, gift, recipient FROM ledger
    WHERE id BETWEEN :first AND :last AND route = 'slot_changed'
""")
_CARDS = sa.text("""SELECT step FROM journal WHERE live = :live AND instr(step, :do) ORDER BY id""")
_PICK = sa.text("""
    SELECT slot FROM ledger NOT INDEXED
    WHERE id BETWEEN :id - 50000 AND :id AND live = :live AND viewer = :viewer AND route = 'sticker'
    ORDER BY id DESC LIMIT 1
""")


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
    cards_of = lru_cache(maxsize=1)(_cards_of)
    for ids in stretches("pendapatan / earnings"):
        op.execute(_EARNERS.bindparams(**ids))
        for entry in op.get_bind().execute(_SLOT_CHANGED, ids).all():
            if host := _former_host(entry, cards_of(entry.live)):
                op.execute(
                    sa.text("UPDATE ledger SET earner = :host WHERE id = :id").bindparams(host=host, id=entry.id)
                )
    op.execute("INSERT INTO documents SELECT 'last_live_without_earners', coalesce(max(number), 0) FROM lives")
    op.execute("DROP TABLE sole_holders")
    _update_the_wall()


def _cards_of(live: int) -> list[Any]:
    return [json.loads(step) for step in op.get_bind().scalars(_CARDS, {"live": live, "do": ',"do":"card",'})]


def _former_host(entry: Any, cards: list[Any]) -> Any:
    """Of a combo that had lost its slot. The ledger does not name that slot, but the journal has every card."""
    picked = op.get_bind().scalar(_PICK, entry._asdict())
    for before, after in reversed(list(pairwise(card for card in cards if round(card["at"] * 1000) <= entry.at))):
        kept = {(slot["id"], slot.get("host")) for slot in after["slots"] if after["id"] == before["id"]}
        lost = [slot for slot in before["slots"] if (slot["id"], slot.get("host")) not in kept]
        for key, value in (("gift", entry.gift), ("account", entry.recipient), ("id", picked)):
            if bound_for := [slot for slot in before["slots"] if value is not None and slot.get(key) == value]:
                lost = [slot for slot in bound_for if slot in lost]
                break
        if len(lost) == 1:
            return lost[0].get("host")
    return None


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
