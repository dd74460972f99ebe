"""Chat channels. Who hears a line is settled as it is said, so joining a town later reveals nothing."""

from collections.abc import Iterable

from games.refusal import Refused
from games.siege import grid
from games.siege.checks import own_nation, own_town
from games.siege.state import PerangState, Player, Rule, Said
from games.siege.war import QUIET_AFTER_SESSION

EARSHOT = 8


def closed_until(state: PerangState) -> int | None:
    """When the open channels open again, or None while they are open."""
    opens_at = max([state.chat_opens_at, *(siege.turns_at + QUIET_AFTER_SESSION for siege in state.in_session())])
    return opens_at if state.in_session() or state.now < opens_at else None


def to_everyone(state: PerangState, me: Player, text: str) -> Rule:
    _require_open(state)
    yield
    state.events.append(Said(state.now, "g", me.name, text, None, None))


def to_those_near(state: PerangState, me: Player, text: str) -> Rule:
    _require_open(state)
    yield
    near = (one.key for one in state.present.values() if grid.distance(one.cell, me.cell) <= EARSHOT)
    _say(state, "l", me, text, near)


def to_player(state: PerangState, me: Player, addressee: Player, text: str) -> Rule:
    _require_open(state)
    yield
    _say(state, "msg", me, text, {me.key, addressee.key}, addressee.name)


def to_town(state: PerangState, me: Player, text: str) -> Rule:
    town = own_town(state, me)
    yield
    _say(state, "tc", me, text, town.residents)


def to_nation(state: PerangState, me: Player, text: str) -> Rule:
    nation = own_nation(state, me)
    yield
    _say(state, "nc", me, text, _hearers_in(state, me, {nation.key}))


def to_allies(state: PerangState, me: Player, text: str) -> Rule:
    nation = own_nation(state, me)
    yield
    allies = {friend for friend in nation.friends if state.are_allies(nation.key, friend)}
    _say(state, "ac", me, text, _hearers_in(state, me, {nation.key, *allies}))


def _hearers_in(state: PerangState, me: Player, nations: set[str]) -> Iterable[str]:
    """A town in revolt hears only itself, and nobody else hears it."""
    rebels = {siege.town for siege in state.under_way() if siege.kind == "revolt"}
    if me.town in rebels:
        return own_town(state, me).residents
    towns = (town for town in state.towns.values() if town.nation in nations and town.key not in rebels)
    return (key for town in towns for key in town.residents)


def _say(
    state: PerangState, channel: str, me: Player, text: str, hearers: Iterable[str], to: str | None = None
) -> None:
    state.events.append(Said(state.now, channel, me.name, text, to, tuple(sorted(hearers))))


def _require_open(state: PerangState) -> None:
    if (until := closed_until(state)) is not None:
        raise Refused("chat_closed", until=until)
