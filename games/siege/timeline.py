"""Moves the world on, from one second in which something happens to the next."""

from games.siege import banner, fighting, movement, settings, towns, war
from games.siege.settings import HOUR, SECOND, WEEK
from games.siege.state import Walk, World

RESULT_SHOWN = HOUR


def next_due(world: World) -> int | None:
    if any(fighting.strikes(world)):
        return world.now + SECOND
    times = [player.order.lands_at for player in world.present.values() if isinstance(player.order, Walk)]
    times += world.respawns.values()
    for siege in world.under_way():
        times += [siege.turns_at, *banner.due_times(siege)]
    times += (due for town in world.towns.values() if (due := towns.peace_due_at(world, town)) is not None)
    return min(times, default=None)


def next_expiry(world: World) -> int:
    """When time alone next changes what is allowed or shown. The rules need no waking for it; pages do."""
    times = [settings.next_midnight(world.settings, world.now), world.chat_opens_at]
    for town in world.towns.values():
        times += [town.immune_until, town.capture_until, town.founded_at + WEEK]
    times += (siege.ended_at + RESULT_SHOWN for siege in world.sieges.values() if siege.ended_at is not None)
    return min(time for time in times if time > world.now)


def advance(world: World, now: int) -> None:
    """Play everything that falls due up to and including `now`, each at its own time."""
    now -= now % SECOND
    while world.now < now:
        due = next_due(world)
        if due is None or due > now:
            world.now = now
        else:
            world.now = due
            _play_second(world)


def _play_second(world: World) -> None:
    movement.land_steps(world)
    fighting.respawn(world)
    fighting.land_strikes(world)
    banner.update_timers(world)
    for siege in world.in_session():
        banner.pay_minute(world, siege)
        banner.change_hands(world, siege)
    war.end_sessions(world)
    towns.change_peace(world)
    war.begin_sessions(world)
    banner.update_timers(world)
