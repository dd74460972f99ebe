"""Where each of the wall's facts is stored."""

from collections.abc import Mapping

from msgspec.structs import replace
from sqlalchemy import Connection

from games.wall.state import ComboChanged, CountedAsZero, Fact, Picked, RoundSaved, Settled, SlotVacated
from storage.hosts.roster import Host
from storage.wall import history, memory


def store_fact(db: Connection, fact: Fact, hosts: Mapping[str, Host]) -> Fact:
    """Returns it as listeners hear it: a settlement then has its row."""
    match fact:
        case Settled():
            return replace(fact, row=_add_entry(db, fact, hosts))
        case CountedAsZero():
            _add_entry(db, fact.would_be, hosts)
        case ComboChanged():
            memory.save_combo(db, fact.combo)
        case Picked():
            memory.save_pick(db, fact)
        case SlotVacated():
            memory.save_former_host(db, fact)
        case RoundSaved():
            history.add_round(db, fact, {s.host: hosts[s.host].name for s in fact.card.slots if s.host})
    return fact


def _add_entry(db: Connection, settled: Settled, hosts: Mapping[str, Host]) -> int | None:
    slot = settled.slot
    return history.add_entry(db, settled, hosts[slot.host].name if slot and slot.host else None)
