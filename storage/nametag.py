"""Rip the Name Tag's rooms. A room is one small document; its log is rows, so a chat line writes only itself."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace
from sqlalchemy import Column, Connection, Integer, Table, Text, bindparam, delete, select

from games.nametag.room import LOG_LENGTH, LogEntry, Room
from storage.documents import Document, to_json
from storage.prepared import Prepared, prepared_upsert
from storage.schema import metadata

rooms = Table(
    "nametag_rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("json", Text, nullable=False),
)

log = Table(
    "nametag_log",
    metadata,
    Column("room", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("json", Text, nullable=False),
    sqlite_with_rowid=False,
)

# The code of the room that the overlay shows, or "".
on_air = Document("nametag_on_air", str)

_SAVE_ROOM = prepared_upsert(rooms)
_SAVE_ENTRY = prepared_upsert(log)
_TRIM_LOG = Prepared(delete(log).where(log.c.room == bindparam("room"), log.c.number <= bindparam("number")))


def load_rooms(db: Connection) -> dict[str, Room]:
    found = {row.code: msgspec.json.decode(row.json, type=Room) for row in db.execute(select(rooms))}
    for row in db.execute(select(log).order_by(log.c.room, log.c.number)):
        found[row.room].log.append(msgspec.json.decode(row.json, type=LogEntry))
    return found


def save_room(db: Connection, room: Room, new_entries: Sequence[LogEntry]) -> None:
    _SAVE_ROOM(db, code=room.code, json=to_json(replace(room, log=[])))
    for entry in new_entries:
        _SAVE_ENTRY(db, room=room.code, number=entry.number, json=to_json(entry))
    if new_entries:
        _TRIM_LOG(db, room=room.code, number=new_entries[-1].number - LOG_LENGTH)


def delete_room(db: Connection, code: str) -> None:
    db.execute(delete(log).where(log.c.room == code))
    db.execute(delete(rooms).where(rooms.c.code == code))
