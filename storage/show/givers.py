"""What viewers have given in a whole live, from the reports' running totals."""

from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from games.wall.state import UNNAMED_VIEWER
from storage.prepared import Prepared
from storage.reports.totals import WHOLE_LIVE, givers
from storage.wall.tables import ledger

_c = givers.c
_TOTAL = Prepared(
    select(_c.diamonds, _c.entry).where(
        _c.live == bindparam("live"), _c.round == bindparam("round"), _c.viewer == bindparam("viewer")
    )
)


class Giver(Struct, frozen=True):
    viewer: str
    name: str
    diamonds: int
    entry: int  # Their latest ledger row. Among equals, the earlier is ahead.


def giver(db: Connection, live: int, viewer: str, name: str) -> Giver | None:
    row = _TOTAL(db, live=live, round=WHOLE_LIVE, viewer=viewer).fetchone()
    return Giver(viewer, name, int(row[0]), row[1]) if row else None


def top_givers(db: Connection, live: int, most: int) -> list[Giver]:
    of_live = select(givers).where(_c.live == live, _c.round == WHOLE_LIVE, _c.viewer != UNNAMED_VIEWER)
    top = of_live.order_by(_c.diamonds.desc(), _c.entry).limit(most).subquery()
    named = select(top, ledger.c.viewer_name, ledger.c.viewer_handle).join(ledger, ledger.c.id == top.c.entry)
    return [Giver(r.viewer, r.viewer_name or r.viewer_handle, int(r.diamonds), r.entry) for r in db.execute(named)]
