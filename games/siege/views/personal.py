"""A player's own state, and what they can do from where they stand."""

from msgspec import Struct

from games.siege import chat, commands, fighting, grid, sides, war
from games.siege.banner import TIME_TO_TAKE
from games.siege.checks import nation_led_by, own_town
from games.siege.grid import Cell
from games.siege.state import Attack, Player, Side, Walk, World
from games.siege.views.offers import Offer, offer, offer_with_name
from games.siege.views.sieges import role_of

CHANNELS = ("g", "l", "msg", "tc", "nc", "ac")


class Status(Struct, frozen=True):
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
    repair: Offer
    go_home: Offer


class FirstSteps(Struct, frozen=True):
    steps: tuple[tuple[str, bool], ...]


class Underfoot(Struct, frozen=True):
    """What can be done to the cell where the player stands. A command that makes no sense there is None."""

    found: Offer | None
    claim: Offer | None
    unclaim: Offer | None
    move_homeblock: Offer | None


class Duty(Struct, frozen=True):
    town: str
    banner: Cell
    side: Side
    spawn: Offer | None
    white_flag: Offer | None


class WarOrders(Struct, frozen=True):
    declare: Offer
    revolts: bool
    duties: tuple[Duty, ...]
    captures: tuple[tuple[str, int, Offer], ...]  # the town, until when, and the command


class Channels(Struct, frozen=True):
    closed_until: int | None
    closes_at: int | None
    refusals: tuple[tuple[str, str | None], ...]


def status(world: World, me: Player) -> Status:
    timers = (siege.timers[me.key].since for siege in world.in_session() if me.key in siege.timers)
    since = min(timers, default=None)
    target = world.players[me.order.target] if isinstance(me.order, Attack) else None
    return Status(
        walking_to=me.order.to if isinstance(me.order, Walk) else None,
        attacking=target.name if target else None,
        hindrance=fighting.hindrance(world, me, target) if target else None,
        respawns_at=world.respawns.get(me.key),
        takes_banner_at=None if since is None else since + TIME_TO_TAKE,
    )


def belongings(world: World, me: Player) -> Belongings:
    town, nation = world.town_of(me), world.nation_of(me)
    return Belongings(
        name=me.name,
        town=town.name if town else None,
        nation=nation.name if nation else None,
        role=role_of(world, me),
        coins=me.coins,
        durability=me.durability,
        items=tuple(sorted(me.items.items())),
        repair=offer(world, me, "/repair"),
        go_home=offer(world, me, "/t spawn"),
    )


def first_steps(world: World, me: Player) -> FirstSteps:
    return FirstSteps(
        (
            ("walk", "go" in me.tried),
            ("town", me.town is not None),
            ("build", "place" in me.tried),
            ("chat", any(channel in me.tried for channel in CHANNELS)),
            ("nation", world.nation_of(me) is not None),
            ("rank", role_of(world, me) is not None and not world.towns[me.town or ""].peaceful),
        )
    )


def underfoot(world: World, me: Player) -> Underfoot:
    town = world.town_of(me)
    if town is None:
        return Underfoot(offer_with_name(world, me, "/t new"), None, None, None)
    if town.mayor != me.key:
        return Underfoot(None, None, None, None)
    move = None if me.cell == town.homeblock else offer(world, me, "/t set homeblock")
    return Underfoot(None, offer(world, me, "/t claim"), offer(world, me, "/t unclaim"), move)


def war_orders(world: World, me: Player) -> WarOrders:
    town, nation = world.town_of(me), world.nation_of(me)
    revolts = town is not None and town.occupied and town.mayor == me.key
    prizes = [one for one in world.towns.values() if nation and world.victor_over(one) == nation.key]
    return WarOrders(
        declare=_declaration(world, me, revolts),
        revolts=revolts,
        duties=tuple(_duties(world, me)),
        captures=tuple((one.name, one.capture_until, offer(world, me, f"/sw capture {one.name}")) for one in prizes),
    )


def question_before(world: World, me: Player, text: str) -> str | None:
    """What to ask before a command that cannot be taken back. Refuses as the command would."""
    verb = commands.prepare(world, me, text)[0].verb
    if verb == "sw town togglepeaceful":
        town = own_town(world, me)
        return None if town.peace_changes_at is not None else "leave peace" if town.peaceful else "enter peace"
    return verb if verb in ("banner white", "t delete", "n delete", "t set mayor") else None


def channels(world: World, me: Player) -> Channels:
    lines = {channel: f"/msg {me.name} ." if channel == "msg" else f"/{channel} ." for channel in CHANNELS}
    refusals = tuple((channel, offer(world, me, lines[channel]).refusal) for channel in CHANNELS)
    next_session = min((siege.turns_at for siege in world.under_way() if not siege.in_session), default=None)
    return Channels(chat.closed_until(world), next_session, refusals)


def _declaration(world: World, me: Player, revolts: bool) -> Offer:
    """The reasons that last come before the day and the place: leaving peace takes a week, so Thursday is too late."""
    if not revolts and nation_led_by(world, me) is None:
        return Offer("/banner", "not_leader")
    if (town := own_town(world, me)).peaceful:
        return Offer("/banner", "peaceful", (("name", town.name),))
    return offer(world, me, "/banner")


def _duties(world: World, me: Player) -> list[Duty]:
    duties = []
    for siege in world.under_way():
        fights_for, leads = sides.side_of(world, siege, me), war.side_led_by(world, siege, me)
        if side := fights_for or leads:
            # A white flag counts for whichever town it is planted beside, so it is offered only beside this one.
            beside = any(world.claims.get(cell) == siege.town for cell in grid.bordering(me.cell))
            flag = offer(world, me, "/banner white") if beside else Offer("/banner white", "not_border")
            spawn = offer(world, me, f"/sw spawn {siege.town_name}") if fights_for else None
            duties.append(Duty(siege.town_name, siege.banner, side, spawn, flag if leads else None))
    return duties
