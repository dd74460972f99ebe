"""A Perang Kilat at one moment. Only `viewers` holds names, which have yet to pass the owner's moderation."""

from heapq import nlargest
from itertools import islice
from typing import Literal

from msgspec import Struct

from games.siege.blitz import field
from games.siege.blitz.state import Blitz, Feat, Soldier, Viewer
from games.siege.grid import Cell
from games.siege.state import SIDES, Attack, Side, Walk

BEST_SHOWN = 3
NEXT_IN_TURN = 4  # Of each side, so that their pictures are there when they come on.
CAPTURE_IN_KILLS = 5

Phase = Literal["muster", "session", "break", "result"]


class SoldierView(Struct, frozen=True):
    key: str
    side: Side
    cell: Cell  # Counted from the banner. For one who walks, where the step will land.
    health: int
    guards: bool
    strikes: Cell | None
    shield: int  # What is left of it.
    is_capturing: bool


class ArmyView(Struct, frozen=True):
    points: int
    kills: int
    enlisted: int
    waiting: int
    takes_banner_in: int | None


class Merit(Struct, frozen=True):
    viewer: str
    side: Side
    kills: int
    captures: int


class BlitzView(Struct, frozen=True):
    now: int  # The siege's own time.
    phase: Phase
    session: int  # The one that is on, or comes next, or was the last.
    sessions: int
    remaining: int  # Of the phase.
    holder: Side | None
    kill_points: int
    winner: Side | None
    attack: ArmyView
    defence: ArmyView
    soldiers: tuple[SoldierView, ...]
    feats: tuple[Feat, ...]
    best: tuple[Merit, ...]
    viewers: tuple[Viewer, ...]  # All who are named above, and the next in turn. Any other key is a bot's.


def view_of(blitz: Blitz, best: tuple[Merit, ...]) -> BlitzView:
    siege, now = blitz.siege, blitz.world.now
    begun = len(siege.scores)
    phase: Phase = "result" if siege.winner else "session" if siege.in_session else "break" if begun else "muster"
    attack, defence = (_army(blitz, side) for side in SIDES)
    feats = sorted((feat for kept in blitz.feats.values() for feat in kept), key=lambda feat: feat.serial)
    keys = [*(key for feat in feats for key in (feat.who, feat.whom) if key), *(merit.viewer for merit in best)]
    named = [*blitz.fielded(), *(blitz.soldiers[key] for key in keys)]
    named += (one for army in blitz.armies.values() for one in islice(army.waiting(), NEXT_IN_TURN))
    return BlitzView(
        now=now,
        phase=phase,
        session=begun + (phase in ("muster", "break")),
        sessions=len(siege.starts),
        remaining=0 if siege.winner else siege.turns_at - now,
        holder=siege.holder,
        kill_points=siege.kill_points,
        winner=siege.winner,
        attack=attack,
        defence=defence,
        soldiers=tuple(_soldier(blitz, one) for one in blitz.fielded()),
        feats=tuple(feats),
        best=best,
        viewers=tuple(one.viewer for one in dict.fromkeys(named) if one.viewer),
    )


def best_of(blitz: Blitz) -> tuple[Merit, ...]:
    """It looks at everyone enlisted, so it is not for every change."""
    is_over = blitz.siege.winner is not None
    played = [
        Merit(one.viewer.id, one.side, one.kills, one.captures)
        for one in blitz.soldiers.values()
        if one.viewer and (is_over or one.kills or one.captures) and not blitz.is_hidden(one.viewer.id)
    ]
    return tuple(nlargest(BEST_SHOWN, played, key=lambda one: one.kills + CAPTURE_IN_KILLS * one.captures))


def _army(blitz: Blitz, side: Side) -> ArmyView:
    army, siege = blitz.armies[side], blitz.siege
    takes_at = min((siege.takes_banner_at(one) for one in siege.timers.values() if one.side == side), default=None)
    return ArmyView(
        points=siege.points(side),
        kills=army.kills,
        enlisted=army.enlisted,
        waiting=len(army.recruits) + len(army.veterans),
        takes_banner_in=None if takes_at is None else takes_at - blitz.world.now,
    )


def _soldier(blitz: Blitz, soldier: Soldier) -> SoldierView:
    player, order = soldier.player, soldier.player.order
    return SoldierView(
        key=player.key,
        side=soldier.side,
        cell=_from_banner(order.to if isinstance(order, Walk) else player.cell),
        health=player.health,
        guards=soldier.stance == "guard",
        strikes=_from_banner(blitz.world.players[order.target].cell) if isinstance(order, Attack) else None,
        shield=max(0, soldier.shielded_until - blitz.world.now),
        is_capturing=player.key in blitz.siege.timers,
    )


def _from_banner(cell: Cell) -> Cell:
    return cell[0] - field.BANNER[0], cell[1] - field.BANNER[1]
