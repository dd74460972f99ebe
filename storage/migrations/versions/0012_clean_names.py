"""Viewers' names that were stored as TikTok sent them are cleaned, as new ones are."""

from functools import lru_cache

from alembic import op

from games.names import clean_text
from storage.migrations.ledger_walk import stretches
from storage.prepared import driver_of

revision = "0012"
down_revision = "0011"

_LEDGER = """
    UPDATE ledger SET viewer_name = clean(viewer_name), viewer_handle = clean(viewer_handle),
        recipient_name = clean(recipient_name), plain_names = clean(plain_names)
    WHERE id BETWEEN :first AND :last AND viewer_name || viewer_handle || recipient_name GLOB '*[^ -~]*'
        AND (viewer_name, viewer_handle, recipient_name)
            != (clean(viewer_name), clean(viewer_handle), clean(recipient_name))
"""
_SUPPORTERS = """
    UPDATE {table} SET name = coalesce(
        nullif(clean(name), ''), (SELECT nullif(viewer_handle, '') FROM ledger WHERE id = entry), viewer
    )
"""
_COMBOS = "UPDATE combos SET json = json_replace(json, :path, clean(json_extract(json, :path)))"


def upgrade() -> None:
    db = op.get_bind()
    driver_of(db).create_function("clean", 1, lru_cache(65_536)(lambda name: name and clean_text(name)))
    for stretch in stretches("nama / names"):
        db.exec_driver_sql(_LEDGER, stretch)
    for table in ("supporters", "slot_supporters"):
        db.exec_driver_sql(_SUPPORTERS.format(table=table))
    for label in ("viewer", "handle", "recipient"):
        db.exec_driver_sql(_COMBOS, {"path": f"$.first.labels.{label}"})
