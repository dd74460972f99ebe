"""The town and nation panels."""

from msgspec import Struct

from games.siege import towns
from games.siege.state import Nation, Player, Town, World
from games.siege.views.land import Territory, territory
from games.siege.views.offers import Offer, offer, offer_with_name


class Resident(Struct, frozen=True):
    number: int
    name: str
    mayor: bool
    guard: bool
    rank: str | None
    toggle_guard: Offer | None = None
    make_mayor: Offer | None = None
    kick: Offer | None = None


class TownPanel(Struct, frozen=True, cache_hash=True):
    town: Territory
    mayor: str
    i_am_mayor: bool
    residents: tuple[Resident, ...]
    invited: tuple[str, ...]
    peace_changes_at: int | None
    changes_at_once: bool
    immune_until: int | None
    toggle_peace: Offer
    leave: Offer
    delete: Offer


class Invitations(Struct, frozen=True):
    """For a player with no town, or a town with no nation."""

    found: Offer | None
    offers: tuple[tuple[str, Offer], ...]


class MemberTown(Struct, frozen=True):
    town: Territory
    kick: Offer | None


class Subject(Struct, frozen=True):
    number: int
    name: str
    rank: str | None
    give_rank: Offer | None


class Neighbour(Struct, frozen=True):
    name: str
    colour: int
    we_added: bool
    they_added: bool
    toggle: Offer | None


class NationPanel(Struct, frozen=True, cache_hash=True):
    name: str
    colour: int
    king: str
    i_am_king: bool
    towns: tuple[MemberTown, ...]
    subjects: tuple[Subject, ...]
    neighbours: tuple[Neighbour, ...]
    free_towns: tuple[tuple[str, bool], ...]  # each with whether it has been invited
    leave: Offer
    delete: Offer


def town_panel(world: World, me: Player) -> TownPanel | Invitations:
    town = world.town_of(me)
    if town is None:
        inviting = (one.name for one in world.towns.values() if me.key in one.invited)
        return Invitations(None, tuple((name, offer(world, me, f"/t join {name}")) for name in inviting))
    return TownPanel(
        town=territory(world, town),
        mayor=world.players[town.mayor].name,
        i_am_mayor=town.mayor == me.key,
        residents=tuple(_resident(world, me, town, one) for one in world.residents_of(town)),
        invited=tuple(world.players[key].name for key in town.invited) if town.mayor == me.key else (),
        peace_changes_at=town.peace_changes_at,
        changes_at_once=towns.is_new(world, town),
        immune_until=town.immune_until if world.now < town.immune_until else None,
        toggle_peace=offer(world, me, "/sw town togglepeaceful"),
        leave=offer(world, me, "/t leave"),
        delete=offer(world, me, "/t delete"),
    )


def nation_panel(world: World, me: Player) -> NationPanel | Invitations:
    nation = world.nation_of(me)
    if nation is None:
        inviting = (one.name for one in world.nations.values() if me.town in one.invited)
        offers = tuple((name, offer(world, me, f"/n join {name}")) for name in inviting)
        return Invitations(offer_with_name(world, me, "/n new"), offers)
    reigns = world.king_of(nation) is me

    def royal(command: str) -> Offer | None:
        return offer(world, me, command) if reigns else None

    members = world.towns_of(nation)
    people = (one for town in members for one in world.residents_of(town) if reigns or one.rank)
    others = (one for one in world.nations.values() if one is not nation)
    free = (town for town in world.towns.values() if reigns and town.nation is None)
    return NationPanel(
        name=nation.name,
        colour=nation.colour,
        king=world.king_of(nation).name,
        i_am_king=reigns,
        towns=tuple(MemberTown(territory(world, town), royal(f"/n kick {town.name}")) for town in members),
        subjects=tuple(
            Subject(one.number, one.name, one.rank, royal(f"/n rank add {one.name} private")) for one in people
        ),
        neighbours=tuple(_neighbour(nation, one, royal(_ally_command(nation, one))) for one in others),
        free_towns=tuple((town.name, town.key in nation.invited) for town in free),
        leave=offer(world, me, "/n leave"),
        delete=offer(world, me, "/n delete"),
    )


def _resident(world: World, me: Player, town: Town, one: Player) -> Resident:
    if town.mayor != me.key or one is me:
        return Resident(one.number, one.name, town.mayor == one.key, one.guard, one.rank)
    guard = f"/t rank {'remove' if one.guard else 'add'} {one.name} guard"
    offers = (offer(world, me, command) for command in (guard, f"/t set mayor {one.name}", f"/t kick {one.name}"))
    return Resident(one.number, one.name, False, one.guard, one.rank, *offers)


def _ally_command(ours: Nation, theirs: Nation) -> str:
    return f"/n ally {'remove' if theirs.key in ours.friends else 'add'} {theirs.name}"


def _neighbour(ours: Nation, theirs: Nation, toggle: Offer | None) -> Neighbour:
    return Neighbour(theirs.name, theirs.colour, theirs.key in ours.friends, ours.key in theirs.friends, toggle)
