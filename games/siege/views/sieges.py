"""A siege as everyone sees it: on the map's scoreboard, on its own page and on the overlay."""

from msgspec import Struct

from games.siege import sides
from games.siege.grid import Cell
from games.siege.state import SIDES, Kill, PerangState, Player, Side, Siege
from games.siege.timeline import RESULT_SHOWN
from games.siege.views.land import colour_of

KILLS_SHOWN = 3


class Army(Struct, frozen=True):
    side: Side
    name: str
    colour: int | None
    points: int
    takes_banner_at: int | None  # if its longest-standing soldier stays at the banner


class SiegeScore(Struct, frozen=True):
    number: int
    kind: str
    town: str
    banner: Cell
    declared_at: int
    attack: Army
    defence: Army
    sessions_begun: int
    in_session: bool
    turns_at: int | None
    holder: Side | None
    winner: Side | None
    surrendered: bool
    captured: bool

    def army(self, side: Side) -> Army:
        return self.attack if side == "attack" else self.defence


class SiegeSession(Struct, frozen=True):
    number: int
    starts_at: int
    ends_at: int
    state: str  # over, on, coming, or cancelled by a white flag
    attack: int | None
    defence: int | None


class Soldier(Struct, frozen=True):
    name: str
    role: str | None = None
    health: int | None = None  # None while away
    takes_banner_at: int | None = None


class Report(Struct, frozen=True, cache_hash=True):
    score: SiegeScore
    sessions: tuple[SiegeSession, ...]
    attackers: tuple[Soldier, ...]
    defenders: tuple[Soldier, ...]
    kills: tuple[Kill, ...]
    kill_points: int
    minute_points: int
    capture_until: int | None


def score(state: PerangState, siege: Siege) -> SiegeScore:
    attack, defence = (_army(state, siege, side) for side in SIDES)
    return SiegeScore(
        number=siege.number,
        kind=siege.kind,
        town=siege.town_name,
        banner=siege.banner,
        declared_at=siege.declared_at,
        attack=attack,
        defence=defence,
        sessions_begun=len(siege.scores),
        in_session=siege.in_session,
        turns_at=None if siege.winner else siege.turns_at,
        holder=siege.holder,
        winner=siege.winner,
        surrendered=siege.surrendered,
        captured=siege.captured,
    )


def scores_under_way(state: PerangState) -> tuple[SiegeScore, ...]:
    return tuple(score(state, siege) for siege in sorted(state.under_way(), key=lambda siege: siege.number))


def fresh_results(state: PerangState) -> tuple[SiegeScore, ...]:
    fresh = (one for one in state.sieges.values() if one.ended_at and state.now < one.ended_at + RESULT_SHOWN)
    return tuple(score(state, siege) for siege in sorted(fresh, key=lambda siege: siege.number))


def session_kills(siege: Siege) -> tuple[Kill, ...]:
    """The last few of the session that is on, the newest first."""
    if siege.session is None:
        return ()
    began = siege.starts[siege.session - 1]
    return tuple(kill for kill in reversed(siege.kills[-KILLS_SHOWN:]) if kill.at > began)


def latest_kills(state: PerangState) -> tuple[Kill, ...]:
    kills = (kill for siege in state.in_session() for kill in session_kills(siege))
    return tuple(sorted(kills, key=lambda kill: -kill.at)[:KILLS_SHOWN])


def report(state: PerangState, siege: Siege) -> Report:
    attackers, defenders = (_soldiers(state, siege, side) for side in SIDES)
    town = state.towns[siege.town] if state.sieges.get(siege.town) is siege else None
    return Report(
        score=score(state, siege),
        sessions=tuple(_session(siege, index) for index in range(len(siege.starts))),
        attackers=attackers,
        defenders=defenders,
        kills=tuple(reversed(siege.kills)),
        kill_points=siege.kill_points,
        minute_points=siege.minute_points,
        capture_until=town.capture_until if town and state.victor_over(town) else None,
    )


def role_of(state: PerangState, player: Player) -> str | None:
    """The player's highest title."""
    town = state.town_of(player)
    if town is not None and town.mayor == player.key:
        return "king" if state.is_capital(town) else "general" if player.rank == "general" else "mayor"
    return player.rank or ("guard" if player.guard else None)


def _army(state: PerangState, siege: Siege, side: Side) -> Army:
    takes_at = min(
        (siege.takes_banner_at(timer) for timer in siege.timers.values() if timer.side == side), default=None
    )
    return Army(side, siege.names[side], colour_of(state, siege.leaders[side]), siege.points(side), takes_at)


def _session(siege: Siege, index: int) -> SiegeSession:
    start = siege.starts[index]
    if index >= len(siege.scores):
        return SiegeSession(
            index + 1, start, start + siege.pace.session, "cancelled" if siege.winner else "coming", None, None
        )
    progress = "on" if siege.session == index + 1 else "over"
    points = siege.scores[index]
    return SiegeSession(index + 1, start, start + siege.pace.session, progress, points["attack"], points["defence"])


def _soldiers(state: PerangState, siege: Siege, side: Side) -> tuple[Soldier, ...]:
    if siege.winner:
        return tuple(Soldier(name) for name in siege.veterans[side])
    return tuple(
        Soldier(
            one.name,
            role_of(state, one),
            one.health if one.key in state.present else None,
            siege.takes_banner_at(siege.timers[one.key]) if one.key in siege.timers else None,
        )
        for one in sorted(sides.soldiers(state, siege, side), key=lambda one: one.key not in state.present)
    )
