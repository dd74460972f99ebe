"""The town and nation panels."""

from msgspec import Struct

from games.siege import towns
from games.siege.state import Nation, PerangState, Player, Town
from games.siege.views.land import Territory, territory
from games.siege.views.offers import CommandOffer, offer, offer_with_name


class Resident(Struct, frozen=True):
    number: int
    name: str
    mayor: bool
    guard: bool
    rank: str | None
    toggle_guard: CommandOffer | None = None
    make_mayor: CommandOffer | None = None
    kick: CommandOffer | None = None


class TownPanel(Struct, frozen=True, cache_hash=True):
    town: Territory
    mayor: str
    i_am_mayor: bool
    residents: tuple[Resident, ...]
    invited: tuple[str, ...]
    peace_changes_at: int | None
    changes_at_once: bool
    immune_until: int | None
    toggle_peace: CommandOffer
    leave: CommandOffer
    delete: CommandOffer


class Invitations(Struct, frozen=True):
    """For a player with no town, or a town with no nation."""

    found: CommandOffer | None
    offers: tuple[tuple[str, CommandOffer], ...]


class MemberTown(Struct, frozen=True):
    town: Territory
    kick: CommandOffer | None


class Subject(Struct, frozen=True):
    number: int
    name: str
    rank: str | None
    give_rank: CommandOffer | None


class Neighbour(Struct, frozen=True):
    name: str
    colour: int
    we_added: bool
    they_added: bool
    toggle: CommandOffer | None


class NationPanel(Struct, frozen=True, cache_hash=True):
    name: str
    colour: int
    king: str
    i_am_king: bool
    towns: tuple[MemberTown, ...]
    subjects: tuple[Subject, ...]
    neighbours: tuple[Neighbour, ...]
    free_towns: tuple[tuple[str, bool], ...]  # each with whether it has been invited
    leave: CommandOffer
    delete: CommandOffer


def town_panel(state: PerangState, me: Player) -> TownPanel | Invitations:
    town = state.town_of(me)
    if town is None:
        inviting = (one.name for one in state.towns.values() if me.key in one.invited)
        return Invitations(None, tuple((name, offer(state, me, f"/t join {name}")) for name in inviting))
    return TownPanel(
        town=territory(state, town),
        mayor=state.players[town.mayor].name,
        i_am_mayor=town.mayor == me.key,
        residents=tuple(_resident(state, me, town, one) for one in state.residents_of(town)),
        invited=tuple(state.players[key].name for key in town.invited) if town.mayor == me.key else (),
        peace_changes_at=town.peace_changes_at,
        changes_at_once=towns.is_new(state, town),
        immune_until=town.immune_until if state.now < town.immune_until else None,
        toggle_peace=offer(state, me, "/sw town togglepeaceful"),
        leave=offer(state, me, "/t leave"),
        delete=offer(state, me, "/t delete"),
    )


def nation_panel(state: PerangState, me: Player) -> NationPanel | Invitations:
    nation = state.nation_of(me)
    if nation is None:
        inviting = (one.name for one in state.nations.values() if me.town in one.invited)
        offers = tuple((name, offer(state, me, f"/n join {name}")) for name in inviting)
        return Invitations(offer_with_name(state, me, "/n new"), offers)
    reigns = state.king_of(nation) is me

    def royal(command: str) -> CommandOffer | None:
        return offer(state, me, command) if reigns else None

    members = state.towns_of(nation)
    people = (one for town in members for one in state.residents_of(town) if reigns or one.rank)
    others = (one for one in state.nations.values() if one is not nation)
    free = (town for town in state.towns.values() if reigns and town.nation is None)
    return NationPanel(
        name=nation.name,
        colour=nation.colour,
        king=state.king_of(nation).name,
        i_am_king=reigns,
        towns=tuple(MemberTown(territory(state, town), royal(f"/n kick {town.name}")) for town in members),
        subjects=tuple(
            Subject(one.number, one.name, one.rank, royal(f"/n rank add {one.name} private")) for one in people
        ),
        neighbours=tuple(_neighbour(nation, one, royal(_ally_command(nation, one))) for one in others),
        free_towns=tuple((town.name, town.key in nation.invited) for town in free),
        leave=offer(state, me, "/n leave"),
        delete=offer(state, me, "/n delete"),
    )


def _resident(state: PerangState, me: Player, town: Town, one: Player) -> Resident:
    if town.mayor != me.key or one is me:
        return Resident(one.number, one.name, town.mayor == one.key, one.guard, one.rank)
    guard = f"/t rank {'remove' if one.guard else 'add'} {one.name} guard"
    offers = (offer(state, me, command) for command in (guard, f"/t set mayor {one.name}", f"/t kick {one.name}"))
    return Resident(one.number, one.name, False, one.guard, one.rank, *offers)


def _ally_command(ours: Nation, theirs: Nation) -> str:
    return f"/n ally {'remove' if theirs.key in ours.friends else 'add'} {theirs.name}"


def _neighbour(ours: Nation, theirs: Nation, toggle: CommandOffer | None) -> Neighbour:
    return Neighbour(theirs.name, theirs.colour, theirs.key in ours.friends, ours.key in theirs.friends, toggle)
