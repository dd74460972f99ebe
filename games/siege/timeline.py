"""Moves the state on, from one second in which something happens to the next."""

from games.siege import banner, fighting, movement, settings, towns, war
from games.siege.settings import HOUR, SECOND, WEEK
from games.siege.state import PerangState, Walk

RESULT_SHOWN = HOUR


def next_due(state: PerangState) -> int | None:
    if any(fighting.strikes(state)):
        return state.now + SECOND
    times = [player.order.lands_at for player in state.present.values() if isinstance(player.order, Walk)]
    times += state.respawns.values()
    for siege in state.under_way():
        times += [siege.turns_at, *banner.due_times(siege)]
    times += (due for town in state.towns.values() if (due := towns.peace_due_at(state, town)) is not None)
    return min(times, default=None)


def next_expiry(state: PerangState) -> int:
    """When something next expires. The rules check the time themselves, but pages must be redrawn then."""
    times = [settings.next_midnight(state.settings, state.now), state.chat_opens_at]
    for town in state.towns.values():
        times += [town.immune_until, town.capture_until, town.founded_at + WEEK]
    times += (siege.ended_at + RESULT_SHOWN for siege in state.sieges.values() if siege.ended_at is not None)
    return min(time for time in times if time > state.now)


def advance(state: PerangState, now: int) -> None:
    """Play everything that falls due up to and including `now`, each at its own time."""
    now -= now % SECOND
    while state.now < now:
        due = next_due(state)
        if due is None or due > now:
            state.now = now
        else:
            state.now = due
            _play_second(state)


def _play_second(state: PerangState) -> None:
    movement.land_steps(state)
    fighting.respawn(state)
    fighting.land_strikes(state)
    banner.update_timers(state)
    for siege in state.in_session():
        banner.pay_minute(state, siege)
        banner.change_hands(state, siege)
    war.end_sessions(state)
    towns.change_peace(state)
    war.begin_sessions(state)
    banner.update_timers(state)
