"""What viewers can do, and the passing of time. Walking, strikes, the banner and the result are Perang's own."""

from collections.abc import Callable
from math import isqrt

from games.siege import movement, timeline
from games.siege.blitz import field, tactics, turns
from games.siege.blitz.state import Blitz, Feat, FeatKind, Roll, Soldier, Viewer
from games.siege.blitz.times import Times
from games.siege.settings import SECOND
from games.siege.state import FULL_HEALTH, Kill, Killed, Side

MOST_HEALED_A_SECOND = 3  # Less than one strike, so that likes alone make nobody immortal.
SHORTEST_SHIELD, LONGEST_SHIELD = 3 * SECOND, 30 * SECOND
STREAK_TOLD_EVERY = 10


def begin(times: Times, roll: Roll, is_hidden: Callable[[str], bool] = lambda viewer: False) -> Blitz:
    times.check()
    blitz = Blitz(field.besieged_world(times), roll, is_hidden)
    turns.add_bots(blitz)
    return blitz


def enlist(blitz: Blitz, viewer: Viewer, side: Side, now: int) -> None:
    """For good: a second word changes nothing."""
    if viewer.id in blitz.soldiers:
        return
    army = blitz.armies[side]
    soldier = turns.new_soldier(blitz, side, viewer.id, viewer, army.enlisted, now)
    army.enlisted += 1
    if not blitz.is_hidden(viewer.id) and turns.take_a_free_place(blitz, soldier):
        _tell(blitz, "joined", soldier)
    else:
        army.recruits[viewer.id] = soldier
        _tell(blitz, "queued", soldier, figure=len(army.recruits))


def heal(blitz: Blitz, soldier: Soldier, likes: int) -> None:
    """One health a like, for the living."""
    player, now = soldier.player, blitz.world.now
    already = soldier.healed if soldier.healed_at == now else 0
    if player.alive and (gain := min(likes, MOST_HEALED_A_SECOND - already, FULL_HEALTH - player.health)) > 0:
        player.health += gain
        soldier.healed_at, soldier.healed = now, already + gain


def shield_for(diamonds: int) -> int:
    return min(LONGEST_SHIELD, SHORTEST_SHIELD + isqrt(3 * diamonds) * SECOND)


def reward_gift(blitz: Blitz, soldier: Soldier, diamonds: int) -> None:
    """A gift adds to the shield that is left."""
    now = blitz.world.now
    until = min(now + LONGEST_SHIELD, max(now, soldier.shielded_until) + shield_for(diamonds))
    _bring_back(blitz, soldier, until)
    _tell(blitz, "shield", soldier, figure=(until - now) // SECOND)


def reward_tap(blitz: Blitz, soldier: Soldier) -> None:
    """A combo's worth is known only when it ends, and nobody should lie dead until then."""
    _bring_back(blitz, soldier, max(soldier.shielded_until, blitz.world.now + SHORTEST_SHIELD))


def advance(blitz: Blitz, now: int) -> None:
    world, siege = blitz.world, blitz.siege
    while siege.winner is None and world.now + SECOND <= now:
        holder, timers = siege.holder, siege.timers
        timeline.advance(world, world.now + SECOND)
        for event in world.events:
            if isinstance(event, Killed):
                _note_kill(blitz, event.kill)
        world.events.clear()
        if siege.holder not in (None, holder):
            takers = [key for key, timer in timers.items() if siege.takes_banner_at(timer) <= world.now]
            _note_capture(blitz, [blitz.soldiers[key] for key in takers if world.players[key].alive])
        if siege.winner is None:
            turns.change_places(blitz)
            tactics.give_orders(blitz)


def _bring_back(blitz: Blitz, soldier: Soldier, shielded_until: int) -> None:
    world, player = blitz.world, soldier.player
    if blitz.is_hidden(player.key):
        return
    had_fallen, player.health, soldier.shielded_until = not player.alive, FULL_HEALTH, shielded_until
    world.respawns.pop(player.key, None)
    if player.key not in world.present:
        turns.jump_the_queue(blitz, soldier)
    elif had_fallen:
        turns.leave_home(blitz, soldier)
    # A shield is no rule of Perang's: enemies drop their orders against its bearer, and `tactics` gives no new ones.
    order = player.order
    movement.drop_out(world, player)
    player.order = order


def _note_kill(blitz: Blitz, kill: Kill) -> None:
    victim, killers = blitz.soldiers[kill.victim], [blitz.soldiers[key] for key in kill.killers]
    victim.fell_at, victim.streak = kill.at, 0
    blitz.armies[kill.scorer].kills += 1
    _tell(blitz, "kill", max(killers, key=lambda one: one.viewer is not None), victim)
    for killer in killers:
        killer.kills += 1
        killer.streak += killer.player.alive
        if killer.viewer and killer.player.alive and killer.streak % STREAK_TOLD_EVERY == 0:
            _tell(blitz, "streak", killer, figure=killer.streak)


def _note_capture(blitz: Blitz, takers: list[Soldier]) -> None:
    for taker in takers:
        taker.captures += 1
    _tell(blitz, "banner", max(takers, key=lambda one: one.viewer is not None))


def _tell(blitz: Blitz, what: FeatKind, who: Soldier, whom: Soldier | None = None, figure: int = 0) -> None:
    blitz.feats_told += 1
    blitz.feats[what].append(
        Feat(blitz.feats_told, what, who.side, who.player.key, whom.player.key if whom else None, figure)
    )
