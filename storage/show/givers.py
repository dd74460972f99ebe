"""What viewers have given in a whole live, from the reports' running totals."""

from collections.abc import Mapping

from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, select

from games.wall.state import UNNAMED_VIEWER
from storage.documents import to_json
from storage.prepared import Prepared
from storage.reports.totals import WHOLE_LIVE, givers
from storage.wall.tables import ledger

_c = givers.c
_AMONG = Prepared(
    select(_c.viewer, _c.diamonds, _c.entry).where(
        _c.live == bindparam("live"),
        _c.round == bindparam("round"),
        _c.viewer.in_(select(func.json_each(bindparam("viewers")).table_valued("value"))),
        _c.diamonds >= bindparam("least"),
    )
)


class Giver(Struct, frozen=True):
    viewer: str
    name: str
    diamonds: int
    entry: int  # Their latest ledger row. Among equals, the earlier is ahead.


def givers_among(db: Connection, live: int, names: Mapping[str, str], least: int) -> list[Giver]:
    """Those of these viewers who have given at least so much."""
    rows = _AMONG(db, live=live, round=WHOLE_LIVE, viewers=to_json(list(names)), least=least)
    return [Giver(viewer, names[viewer], int(diamonds), entry) for viewer, diamonds, entry in rows]


def top_givers(db: Connection, live: int, most: int) -> list[Giver]:
    of_live = select(givers).where(_c.live == live, _c.round == WHOLE_LIVE, _c.viewer != UNNAMED_VIEWER)
    top = of_live.order_by(_c.diamonds.desc(), _c.entry).limit(most).subquery()
    named = select(top, ledger.c.viewer_name, ledger.c.viewer_handle).join(ledger, ledger.c.id == top.c.entry)
    return [Giver(r.viewer, r.viewer_name or r.viewer_handle, int(r.diamonds), r.entry) for r in db.execute(named)]
