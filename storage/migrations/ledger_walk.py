"""For migrations that must visit every row of the ledger, which can take a while."""

import logging
from collections.abc import Iterator

from alembic import op

log = logging.getLogger(__name__)

ROWS_A_STRETCH = 100_000


def stretches(doing: str) -> Iterator[dict[str, int]]:
    """`first` and `last` ids. Over a long ledger, it says how far it is."""
    db = op.get_bind()
    first, last = (db.exec_driver_sql(f"SELECT {end}(id) FROM ledger").scalar() or 0 for end in ("min", "max"))
    starts = range(first, last + 1, ROWS_A_STRETCH)
    for done, start in enumerate(starts, 1):
        yield {"first": start, "last": start + ROWS_A_STRETCH - 1}
        if len(starts) > 1:
            log.warning("Memperbarui data / Updating data (%s): %d%%", doing, 100 * done // len(starts))
