"""How a soldier fights by itself. It gives the orders that a player could, and keeps a cell to itself."""

from games.siege import fighting, movement
from games.siege.blitz import field
from games.siege.blitz.state import Blitz, Soldier
from games.siege.grid import Cell
from games.siege.state import SIDES, Attack, Rule, Side, other

SIDESTEPS = 0.4  # How often a soldier whose way is blocked tries to go around.


def give_orders(blitz: Blitz) -> None:
    """Once a second, and in a random order, so that neither side has the first pick of the cells."""
    living = sorted((one for one in blitz.fielded() if one.player.alive), key=lambda one: blitz.roll())
    taken = {one.player.cell for one in living}
    targets: dict[Side, dict[Cell, Soldier]] = {side: {} for side in SIDES}
    for one in living if blitz.siege.in_session else ():
        if one.shielded_until <= blitz.world.now:
            targets[other(one.side)][one.player.cell] = one
    for one in living:
        _order(blitz, one, targets[one.side], taken)


def _order(blitz: Blitz, soldier: Soldier, targets: dict[Cell, Soldier], taken: set[Cell]) -> None:
    me = soldier.player
    near = [targets[cell] for cell in field.NEIGHBOURS[soldier.side][me.cell] if cell in targets]
    goal = None if near and soldier.stance == "charge" else _goal(blitz, soldier, targets)
    if goal and (step := _step(blitz, soldier, goal, taken, may_sidestep=not near and blitz.siege.in_session)):
        taken.discard(me.cell)
        taken.add(step)
        _obey(movement.go(blitz.world, me, step))
    elif not near:
        me.order = None
    elif not (isinstance(me.order, Attack) and any(foe.player.key == me.order.target for foe in near)):
        target = min(near, key=lambda foe: (foe.player.health, blitz.roll()))
        _obey(fighting.attack(blitz.world, me, target.player))


def _goal(blitz: Blitz, soldier: Soldier, targets: dict[Cell, Soldier]) -> Cell | None:
    cell = soldier.player.cell
    across = cell[1] - field.BANNER[1]
    if not blitz.siege.in_session:
        return field.cell_at(soldier.side, -2, across)
    if soldier.stance == "guard":
        return None if cell in field.POSTS else field.cell_at(soldier.side, -1, max(-1, min(1, across)))
    return min(targets, key=field.APART[cell].__getitem__, default=field.cell_at(soldier.side, 2, across))


def _step(blitz: Blitz, soldier: Soldier, goal: Cell, taken: set[Cell], may_sidestep: bool) -> Cell | None:
    here, apart = soldier.player.cell, field.APART[goal]
    free = (cell for cell in field.STEPS[soldier.side][here] if cell not in taken)
    best = min(free, key=apart.__getitem__, default=None)
    if best is None or here == goal:
        return None
    return best if apart[best] < apart[here] or (may_sidestep and blitz.roll() < SIDESTEPS) else None


def _obey(rule: Rule) -> None:
    for _ in rule:
        pass
