"""Stores the state by its differences from the copy that was stored last."""

from typing import TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select, text

from games.siege.grid import Cell
from games.siege.settings import SiegeSettings
from games.siege.state import Nation, PerangState, Player, Siege, Town
from storage.documents import Document, to_json
from storage.prepared import Prepared, prepared_upsert
from storage.siege.tables import entities, sieges

T = TypeVar("T", Player, Town, Nation, Siege)


class _Header(Struct):
    now: int = 0
    settings: SiegeSettings = SiegeSettings()
    present: list[str] = []
    respawns: dict[str, int] = {}
    latest_sieges: list[int] = []
    sieges_declared: int = 0
    chat_opens_at: int = 0


class _Land(Struct):
    blocks: list[tuple[Cell, str]] = []
    chests: list[tuple[Cell, dict[str, int]]] = []


_HEADER = Document("siege_world", _Header)
_LAND = Document("siege_land", _Land)
# One statement for all rows: each statement gives up the interpreter's lock, and in a battle many threads want it.
_PUT_ALL = Prepared(text("INSERT OR REPLACE INTO siege_entities SELECT :kind, key, value FROM json_each(:rows)"))
_PUT_SIEGE = prepared_upsert(sieges)
_DROP = Prepared(entities.delete().where(entities.c.kind == bindparam("kind"), entities.c.key == bindparam("key")))


def load(db: Connection) -> PerangState:
    header, land = _HEADER.read(db) or _Header(), _LAND.read(db) or _Land()
    players = {one.key: one for one in _read_all(db, "player", Player)}
    towns = {one.key: one for one in _read_all(db, "town", Town)}
    latest = db.scalars(select(sieges.c.json).where(sieges.c.number.in_(header.latest_sieges)))
    return PerangState(
        now=header.now,
        settings=header.settings,
        players=players,
        towns=towns,
        nations={one.key: one for one in _read_all(db, "nation", Nation)},
        sieges={siege.town: siege for siege in map(_decode_siege, latest)},
        claims={cell: town.key for town in towns.values() for cell in town.claims},
        blocks=dict(land.blocks),
        chests=dict(land.chests),
        present={key: players[key] for key in header.present},
        respawns=header.respawns,
        sieges_declared=header.sieges_declared,
        chat_opens_at=header.chat_opens_at,
    )


def save(db: Connection, state: PerangState, stored: PerangState) -> PerangState:
    """Returns a copy of `state` that shares with `stored` whatever did not change: `stored` itself if nothing did."""
    players = _save_entities(db, "player", state.players, stored.players)
    towns = _save_entities(db, "town", state.towns, stored.towns)
    nations = _save_entities(db, "nation", state.nations, stored.nations)
    latest, changed = _copy_changed(state.sieges, stored.sieges)
    for siege in changed.values():
        write_siege(db, siege)
    built = state.blocks != stored.blocks or state.chests != stored.chests
    if built:
        _LAND.write(db, _Land(list(state.blocks.items()), list(state.chests.items())))

    header = _header(state)
    same = players is stored.players and towns is stored.towns and nations is stored.nations and latest is stored.sieges
    if built or not same or msgspec.structs.replace(header, now=stored.now) != _header(stored):
        _HEADER.write(db, header)
    elif state.revision == stored.revision:
        return stored
    return PerangState(
        now=state.now,
        settings=state.settings,
        players=players,
        towns=towns,
        nations=nations,
        sieges=latest,
        claims=stored.claims if towns is stored.towns else dict(state.claims),
        blocks=dict(state.blocks) if built else stored.blocks,
        chests={cell: dict(items) for cell, items in state.chests.items()} if built else stored.chests,
        present={key: players[key] for key in state.present},
        respawns=dict(state.respawns),
        sieges_declared=state.sieges_declared,
        chat_opens_at=state.chat_opens_at,
        revision=state.revision,
    )


def write_siege(db: Connection, siege: Siege) -> None:
    _PUT_SIEGE(db, number=siege.number, json=to_json(siege))


def read_sieges(db: Connection, newest: int, count: int) -> list[Siege]:
    """Siege number `newest` and those before it, the newest first."""
    query = select(sieges.c.json).where(sieges.c.number <= newest).order_by(sieges.c.number.desc()).limit(count)
    return [_decode_siege(json) for json in db.scalars(query)]


def _decode_siege(json: str) -> Siege:
    return msgspec.json.decode(json, type=Siege)


def _header(state: PerangState) -> _Header:
    latest = sorted(siege.number for siege in state.sieges.values())
    return _Header(
        state.now,
        state.settings,
        list(state.present),
        state.respawns,
        latest,
        state.sieges_declared,
        state.chat_opens_at,
    )


def _read_all(db: Connection, kind: str, shape: type[T]) -> list[T]:
    rows = db.scalars(select(entities.c.json).where(entities.c.kind == kind))
    return [msgspec.json.decode(json, type=shape) for json in rows]


def _save_entities(db: Connection, kind: str, current: dict[str, T], stored: dict[str, T]) -> dict[str, T]:
    copies, changed = _copy_changed(current, stored)
    if changed:
        _PUT_ALL(db, kind=kind, rows=to_json(changed))
    for key in () if copies is stored else stored.keys() - copies.keys():
        _DROP(db, kind=kind, key=key)
    return copies


def _copy_changed(current: dict[str, T], stored: dict[str, T]) -> tuple[dict[str, T], dict[str, T]]:
    """Returns all entities, and the changed ones. Copying through JSON makes pages show what a restart would load."""
    if current == stored:
        return stored, {}
    changed = {
        key: msgspec.json.decode(msgspec.json.encode(entity), type=type(entity))
        for key, entity in current.items()
        if stored.get(key) != entity
    }
    return {key: changed.get(key) or stored[key] for key in current}, changed
