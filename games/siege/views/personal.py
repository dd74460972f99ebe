"""A player's own state, and what they can do from where they stand."""

from msgspec import Struct

from games.siege import chat, commands, fighting, grid, sides, war
from games.siege.checks import nation_led_by, own_town
from games.siege.grid import Cell
from games.siege.state import Attack, PerangState, Player, Side, Town, Walk
from games.siege.views.offers import CommandOffer, offer, offer_with_name
from games.siege.views.sieges import role_of

CHANNELS = ("g", "l", "msg", "tc", "nc", "ac")
DRASTIC = ("banner white", "t delete", "n delete", "t set mayor", "t kick", "n kick", "t leave", "n leave")


class PlayerStatus(Struct, frozen=True):
    """What a player is doing. Their cell and health reach the page with their figure, so a step needs no render."""

    walking_to: Cell | None
    attacking: str | None
    hindrance: str | None
    respawns_at: int | None
    takes_banner_at: int | None


class Belongings(Struct, frozen=True):
    name: str
    town: str | None
    nation: str | None
    role: str | None
    coins: int
    durability: int
    items: tuple[tuple[str, int], ...]
    repair: CommandOffer
    go_home: CommandOffer


class FirstSteps(Struct, frozen=True):
    steps: tuple[tuple[str, bool], ...]


class Underfoot(Struct, frozen=True):
    """What can be done to the cell where the player stands. A command that makes no sense there is None."""

    found: CommandOffer | None
    claim: CommandOffer | None
    unclaim: CommandOffer | None
    move_homeblock: CommandOffer | None


class Duty(Struct, frozen=True):
    town: str
    banner: Cell
    side: Side
    spawn: CommandOffer | None
    white_flag: CommandOffer | None


class WarOrders(Struct, frozen=True):
    declare: CommandOffer
    revolts: bool
    duties: tuple[Duty, ...]
    captures: tuple[tuple[str, int, CommandOffer], ...]  # the town, until when, and the command


class Channels(Struct, frozen=True):
    closed_until: int | None
    closes_at: int | None
    refusals: tuple[tuple[str, str | None], ...]


def status(state: PerangState, me: Player) -> PlayerStatus:
    timers = (siege.takes_banner_at(siege.timers[me.key]) for siege in state.in_session() if me.key in siege.timers)
    target = state.players[me.order.target] if isinstance(me.order, Attack) else None
    return PlayerStatus(
        walking_to=me.order.to if isinstance(me.order, Walk) else None,
        attacking=target.name if target else None,
        hindrance=fighting.hindrance(state, me, target) if target else None,
        respawns_at=state.respawns.get(me.key),
        takes_banner_at=min(timers, default=None),
    )


def belongings(state: PerangState, me: Player) -> Belongings:
    town, nation = state.town_of(me), state.nation_of(me)
    return Belongings(
        name=me.name,
        town=town.name if town else None,
        nation=nation.name if nation else None,
        role=role_of(state, me),
        coins=me.coins,
        durability=me.durability,
        items=tuple(sorted(me.items.items())),
        repair=offer(state, me, "/repair"),
        go_home=offer(state, me, "/t spawn"),
    )


def first_steps(state: PerangState, me: Player) -> FirstSteps:
    return FirstSteps(
        (
            ("walk", "go" in me.tried),
            ("town", me.town is not None),
            ("build", "place" in me.tried),
            ("chat", any(channel in me.tried for channel in CHANNELS)),
            ("nation", state.nation_of(me) is not None),
            ("rank", role_of(state, me) is not None and not state.towns[me.town or ""].peaceful),
        )
    )


def underfoot(state: PerangState, me: Player) -> Underfoot:
    town = state.town_of(me)
    if town is None:
        return Underfoot(offer_with_name(state, me, "/t new"), None, None, None)
    if town.mayor != me.key:
        return Underfoot(None, None, None, None)
    move = None if me.cell == town.homeblock else offer(state, me, "/t set homeblock")
    return Underfoot(None, offer(state, me, "/t claim"), offer(state, me, "/t unclaim"), move)


def war_orders(state: PerangState, me: Player) -> WarOrders:
    town, nation = state.town_of(me), state.nation_of(me)
    revolts = town is not None and town.occupied and town.mayor == me.key
    prizes = [one for one in state.towns.values() if nation and state.victor_over(one) == nation.key]
    return WarOrders(
        declare=_declaration(state, me, revolts),
        revolts=revolts,
        duties=tuple(_duties(state, me)),
        captures=tuple((one.name, one.capture_until, offer(state, me, f"/sw capture {one.name}")) for one in prizes),
    )


def question_before(state: PerangState, me: Player, text: str) -> tuple[str, str] | None:
    """What to ask before a command that cannot be taken back, and whom it names. Refuses as the command would."""
    command, arguments, _ = commands.prepare(state, me, text)
    subject = arguments[0] if arguments else None
    name = subject.name if isinstance(subject, Player | Town) else ""
    if command.verb == "sw town togglepeaceful":
        town = own_town(state, me)
        return None if town.peace_changes_at is not None else ("leave peace" if town.peaceful else "enter peace", "")
    if command.verb == "n kick" and isinstance(subject, Town) and subject.occupied:
        return "set free", name
    return (command.verb, name) if command.verb in DRASTIC else None


def channels(state: PerangState, me: Player) -> Channels:
    lines = {channel: f"/msg {me.name} ." if channel == "msg" else f"/{channel} ." for channel in CHANNELS}
    refusals = tuple((channel, offer(state, me, lines[channel]).refusal) for channel in CHANNELS)
    next_session = min((siege.turns_at for siege in state.under_way() if not siege.in_session), default=None)
    return Channels(chat.closed_until(state), next_session, refusals)


def _declaration(state: PerangState, me: Player, revolts: bool) -> CommandOffer:
    """Lasting obstacles are named first: leaving peace takes a week, so learning of it on Thursday is too late."""
    if not revolts and nation_led_by(state, me) is None:
        return CommandOffer("/banner", "not_leader")
    if (town := own_town(state, me)).peaceful:
        return CommandOffer("/banner", "peaceful", (("name", town.name),))
    return offer(state, me, "/banner")


def _duties(state: PerangState, me: Player) -> list[Duty]:
    duties = []
    for siege in state.under_way():
        fights_for, leads = sides.side_of(state, siege, me), war.side_led_by(state, siege, me)
        if side := fights_for or leads:
            # A white flag counts for whichever town it is planted beside, so it is offered only beside this one.
            beside = any(state.claims.get(cell) == siege.town for cell in grid.bordering(me.cell))
            flag = offer(state, me, "/banner white") if beside else CommandOffer("/banner white", "not_border")
            spawn = offer(state, me, f"/sw spawn {siege.town_name}") if fights_for else None
            duties.append(Duty(siege.town_name, siege.banner, side, spawn, flag if leads else None))
    return duties
