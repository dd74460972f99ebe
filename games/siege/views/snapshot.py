"""The state as one commit left it, and its views. Each is built once for everyone who sees the same thing."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar, cast

from games.siege.state import Kill, PerangState, Player
from games.siege.views import civic, land, personal, sieges

T = TypeVar("T")


class Snapshot:
    """`state` is a copy that nothing changes, so any thread may read it."""

    def __init__(self, state: PerangState, before: "Snapshot | None" = None) -> None:
        self.state = state
        self._own: dict[Hashable, Any] = {}
        self._civic: dict[Hashable, Any] = before._civic if before and before.state.revision == state.revision else {}
        self._built: dict[Hashable, Any] = before._built if before and before.state.blocks is state.blocks else {}

    @property
    def territories(self) -> tuple[land.Territory, ...]:
        return _once(self._civic, "territories", lambda: land.territories(self.state))

    @property
    def bands(self) -> tuple[land.Band, ...]:
        return _once(self._built, "bands", lambda: land.bands(self.state))

    @cached_property
    def fronts(self) -> tuple[land.Front, ...]:
        return land.fronts(self.state)

    @cached_property
    def figures(self) -> frozenset[land.Figure]:
        return land.figures(self.state)

    @cached_property
    def scores(self) -> tuple[sieges.SiegeScore, ...]:
        return sieges.scores_under_way(self.state)

    @cached_property
    def headlines(self) -> tuple[sieges.SiegeScore, ...]:
        return self.scores + sieges.fresh_results(self.state)

    @cached_property
    def latest_kills(self) -> tuple[Kill, ...]:
        return sieges.latest_kills(self.state)

    def report(self, number: int) -> sieges.Report | None:
        """For a town's latest siege. Older ones are in the store."""
        siege = next((siege for siege in self.state.sieges.values() if siege.number == number), None)
        return _once(self._own, number, lambda: sieges.report(self.state, siege)) if siege else None

    def town_panel(self, me: Player) -> civic.TownPanel | civic.Invitations:
        return _once(self._civic, ("town", self._standing(me)), lambda: civic.town_panel(self.state, me))

    def nation_panel(self, me: Player) -> civic.NationPanel | civic.Invitations:
        return _once(self._civic, ("nation", self._standing(me)), lambda: civic.nation_panel(self.state, me))

    def channels(self, me: Player) -> personal.Channels:
        return _once(self._civic, ("channels", self._standing(me)), lambda: personal.channels(self.state, me))

    def headlines_for(self, me: Player) -> tuple[sieges.SiegeScore, ...]:
        """The player's own sieges first: a phone has room for only one."""
        if len(self.headlines) < 2:
            return self.headlines
        mine = {duty.town for duty in self.war_orders(me).duties}
        return tuple(sorted(self.headlines, key=lambda score: score.town not in mine))

    def war_orders(self, me: Player) -> personal.WarOrders:
        """A leader's orders depend on their cell. Others share theirs with like players of their town."""
        leads = me.rank == "general" or self._standing(me) == me.key
        key = me.key if leads else (me.town, me.rank is not None, me.guard, me.alive)
        return _once(self._own, key, lambda: personal.war_orders(self.state, me))

    def _standing(self, me: Player) -> Hashable:
        """A town's ordinary residents all see the same panels."""
        town = self.state.town_of(me)
        return ("resident", town.key) if town and town.mayor != me.key else me.key


def _once(memo: dict[Any, Any], key: Hashable, build: Callable[[], T]) -> T:
    if key not in memo:
        memo[key] = build()
    return cast(T, memo[key])
