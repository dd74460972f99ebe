"""After a repair: nothing may point at a row that was lost with a damaged page."""

from sqlalchemy import Connection, func, select, union

from storage.hosts.roster import Host, load_hosts, save_host
from storage.live.lives import LATEST
from storage.live.tables import lives
from storage.pay.tables import adjustments, attendance
from storage.reports.erasure import unfinished
from storage.show.tables import big_gifts
from storage.wall.cards import load_cards
from storage.wall.corrections import correction_of
from storage.wall.memory import load_wall
from storage.wall.tables import corrections, former_hosts, ledger


def forget_lost_entries(db: Connection) -> None:
    """A new gift may get the id of a ledger row that was lost."""
    for row in (corrections.c.row, big_gifts.c.id):
        db.execute(row.table.delete().where(row.not_in(select(ledger.c.id))))


def add_lost_hosts(db: Connection) -> None:
    """Under their ids, which were their first names. Or their slots would take no gift, and they would get no pay."""
    wall = load_wall(db)
    slots = [slot for stored in load_cards(db) for slot in stored.card.slots]
    slots += [*(removed.slot for removed in wall.removed.values()), *wall.slots]
    columns = ledger.c.host, ledger.c.earner, former_hosts.c.host, attendance.c.host, adjustments.c.host
    accounts: dict[str | None, str | None] = dict.fromkeys(db.scalars(union(*map(select, columns))))
    for row in db.execute(select(corrections).group_by(corrections.c.hosts)):
        accounts |= dict.fromkeys(correction_of(row).hosts or ())
    accounts |= {slot.host: slot.account for slot in slots}
    known = {host.id for host in load_hosts(db)}
    for id, account in accounts.items():
        if id and id not in known:
            save_host(db, Host(id, id, account=account))


def add_lost_lives(db: Connection) -> None:
    """From their first gift to their last. Or they would pass for deleted, and leave the reports and the pay."""
    latest, known = LATEST.read(db), {*db.scalars(select(lives.c.number)), *unfinished(db)}
    spans = select(ledger.c.live, func.min(ledger.c.at), func.max(ledger.c.at)).where(ledger.c.live > 0)
    for number, first, last in db.execute(spans.group_by(ledger.c.live)).all():
        if number not in known:
            room, is_on = (latest.room, latest.on) if latest and latest.number == number else ("", False)
            db.execute(
                lives.insert().values(number=number, room=room, began_at=first, ended_at=None if is_on else last)
            )
