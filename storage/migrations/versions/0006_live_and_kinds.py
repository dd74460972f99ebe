"""The latest live becomes a document of its own, a PK's state moves onto the wall, and combos are keyed anew."""

import json
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_SUPPORTERS_OF_SLOT = sa.text("""
    INSERT INTO slot_supporters
    SELECT slot, viewer, coalesce(nullif(viewer_name, ''), nullif(viewer_handle, ''), viewer),
           cast(total(diamonds) AS INTEGER), max(id)
    FROM ledger WHERE id > :after AND round = :round AND slot = :slot GROUP BY viewer
""")


def upgrade() -> None:
    op.create_table(
        "slot_supporters",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("slot", "viewer", "name")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("votes", "entry")),
        sa.PrimaryKeyConstraint("slot", "viewer", name=op.f("pk_slot_supporters")),
        sqlite_with_rowid=False,
    )
    op.execute("DELETE FROM picks WHERE viewer = '0'")
    _put_combo_ids_first()
    wall, book = _read("wall"), _read("pk")
    if wall and (live := wall["live"]):
        latest = {"number": live["number"], "room": live["room"] or None, "owner": live["owner"], "on": live["on"]}
        _write("live", latest)
    if wall and book:
        _move_pk(wall, book)
        _write("wall", wall)
    op.execute("DELETE FROM documents WHERE name = 'pk'")


def _put_combo_ids_first() -> None:
    db = op.get_bind()
    for key in db.scalars(sa.text("SELECT key FROM combos")).all():
        viewer, gift, combo, recipient = json.loads(key)
        new = msgspec.json.encode((combo, viewer, gift, recipient)).decode()
        db.exec_driver_sql("UPDATE combos SET key = ? WHERE key = ?", (new, key))


def _move_pk(wall: Any, book: Any) -> None:
    wall["of_kinds"] = {"pk": {"live": book["live"], "wins": book["streaks"]}}
    state = wall["round"]["state"]
    if not wall["card"] or wall["card"]["kind"] != "pk" or state == "ready":
        op.execute("DELETE FROM supporters")
        return
    result = book["result"] if state == "finished" else None
    wall["round"]["of_kind"] = {"last_clear_share": book["last_clear_share"], "result": result}
    if state != "finished":
        for slot, place in book["places"].items():
            op.execute(_SUPPORTERS_OF_SLOT.bindparams(after=place["after"], round=book["round"], slot=slot))


def _read(name: str) -> Any:
    stored = op.get_bind().scalar(sa.text("SELECT json FROM documents WHERE name = :name"), {"name": name})
    return json.loads(stored) if stored else None


def _write(name: str, value: object) -> None:
    statement = sa.text("INSERT OR REPLACE INTO documents (name, json) VALUES (:name, :json)")
    op.execute(statement.bindparams(name=name, json=json.dumps(value)))
