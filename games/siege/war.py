"""The course of a siege: its declaration, its sessions, its end and what follows."""

from games.refusal import Refused
from games.siege import fighting, grid, nations, settings, sides, towns
from games.siege.checks import nation_led_by, own_town, require_alive, require_not_peaceful
from games.siege.goods import BANNED_BLOCKS
from games.siege.settings import MINUTE, WEEK
from games.siege.state import FULL_HEALTH, SIDES, Nation, News, PerangState, Player, Rule, Side, Siege, Town, other

BANNER_COLOURS = ("red", "blue", "green", "yellow", "purple", "black")
QUIET_AFTER_SESSION = 10 * MINUTE


def declare(state: PerangState, me: Player, colour: str = "red") -> Rule:
    require_thursday(state)
    town = _town_beside(state, me)
    if state.siege_of(town):
        raise Refused("besieged", name=town.name)
    is_revolt = town.occupied and town.mayor == me.key
    attacker = None if is_revolt else _conqueror(state, me, town)
    require_not_peaceful(town)
    yield
    state.sieges_declared += 1
    state.sieges[town.key] = siege = Siege(
        number=state.sieges_declared,
        kind="revolt" if is_revolt else "conquest",
        town=town.key,
        town_name=town.name,
        leaders={"attack": attacker.key if attacker else None, "defence": town.nation},
        names={
            "attack": attacker.name if attacker else town.name,
            "defence": state.nations[town.nation].name if town.nation else town.name,
        },
        banner=me.cell,
        colour=colour,
        declared_at=state.now,
        starts=settings.session_starts(state.settings, state.now),
        kill_points=state.settings.kill_points,
        minute_points=state.settings.minute_points,
    )
    town.victor = None
    state.blocks.pop(siege.banner, None)
    for cell in grid.around(siege.banner, sides.WAR_ZONE):
        if cell not in state.claims and state.blocks.get(cell) in BANNED_BLOCKS:
            del state.blocks[cell]
    state.events.append(News("declared", siege.copy()))


def surrender(state: PerangState, me: Player) -> Rule:
    town = _town_beside(state, me)
    siege = state.siege_of(town)
    if siege is None:
        raise Refused("no_siege", name=town.name)
    side = side_led_by(state, siege, me)
    if side is None:
        raise Refused("not_leader", cause="white_flag")
    yield
    if siege.in_session:
        _end_session(state, siege)
    siege.surrendered = True
    _end_siege(state, siege, other(side))
    towns.change_peace(state)


def capture(state: PerangState, me: Player, town: Town) -> Rule:
    nation = nation_led_by(state, me)
    if nation is None:
        raise Refused("not_leader")
    if state.is_capital(town):
        raise Refused("capital", name=town.name)
    if state.victor_over(town) != nation.key:
        raise Refused("not_won", name=town.name)
    yield
    nations.release(state, town)
    town.nation, town.occupied, town.victor = nation.key, True, None
    siege = state.sieges[town.key]
    siege.captured = True
    state.events.append(News("captured", siege.copy()))


def require_thursday(state: PerangState) -> None:
    if not settings.is_thursday(state.settings, state.now):
        raise Refused("not_thursday", until=settings.next_thursday(state.settings, state.now))


def side_led_by(state: PerangState, siege: Siege, player: Player) -> Side | None:
    """The side for which this player may give up."""
    nation = nation_led_by(state, player)
    for side in SIDES:
        leader = siege.leaders[side]
        if leader is None and state.towns[siege.town].mayor == player.key:
            return side
        if nation is not None and leader == nation.key:
            return side
    return None


def end_sessions(state: PerangState) -> None:
    ending = [siege for siege in state.in_session() if siege.turns_at <= state.now]
    for siege in sorted(ending, key=lambda siege: siege.number):
        _end_session(state, siege)
        if len(siege.scores) == len(siege.starts):
            _end_siege(state, siege, "attack" if siege.points("attack") > siege.points("defence") else "defence")


def begin_sessions(state: PerangState) -> None:
    for siege in state.under_way():
        if not siege.in_session and siege.turns_at <= state.now:
            siege.in_session = True
            siege.scores.append({"attack": 0, "defence": 0})
            state.revision += 1
            for side in SIDES:
                for soldier in sides.soldiers(state, siege, side):
                    if soldier.alive:
                        soldier.health = FULL_HEALTH


def _end_session(state: PerangState, siege: Siege) -> None:
    siege.in_session, siege.holder, siege.timers = False, None, {}
    fighting.call_off_attacks(state)
    state.chat_opens_at = state.now + QUIET_AFTER_SESSION
    state.revision += 1
    state.events.append(News("session_ended", siege.copy()))


def _end_siege(state: PerangState, siege: Siege, winner: Side) -> None:
    siege.winner, siege.ended_at = winner, state.now
    siege.veterans = {side: tuple(one.name for one in sides.soldiers(state, siege, side)) for side in SIDES}
    town = state.towns[siege.town]
    if winner == siege.town_side:
        town.immune_until = state.now + WEEK
        if siege.kind == "revolt":
            nations.release(state, town)
    elif siege.kind == "conquest" and not state.is_capital(town):
        town.victor, town.capture_until = siege.leaders["attack"], state.now + WEEK
    state.events.append(News("ended", siege.copy()))


def _town_beside(state: PerangState, me: Player) -> Town:
    """The town beside the player's wilderness cell. Towns lie too far apart for there to be two."""
    require_alive(me)
    beside = [state.claims[cell] for cell in grid.bordering(me.cell) if cell in state.claims]
    if me.cell in state.claims or not beside:
        raise Refused("not_border")
    return state.towns[beside[0]]


def _conqueror(state: PerangState, me: Player, town: Town) -> Nation:
    nation = nation_led_by(state, me)
    if nation is None:
        raise Refused("not_leader")
    require_not_peaceful(own_town(state, me))
    if any(siege.leaders["attack"] == nation.key for siege in state.under_way()):
        raise Refused("already_attacking")
    if town.nation is not None and (town.nation == nation.key or state.are_allies(nation.key, town.nation)):
        raise Refused("friendly", name=town.name)
    if state.now < town.immune_until:
        raise Refused("immune", name=town.name, until=town.immune_until)
    return nation
