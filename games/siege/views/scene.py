"""One stored moment of a world, and its views, each built once for everyone who sees the same thing."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar, cast

from games.siege.state import Kill, Player, World
from games.siege.views import civic, land, personal, sieges

T = TypeVar("T")


class Scene:
    """`world` is a copy that nothing changes, so any thread may read it."""

    def __init__(self, world: World, before: "Scene | None" = None) -> None:
        self.world = world
        self._own: dict[Hashable, Any] = {}
        self._civic: dict[Hashable, Any] = before._civic if before and before.world.revision == world.revision else {}
        self._built: dict[Hashable, Any] = before._built if before and before.world.blocks is world.blocks else {}

    @property
    def territories(self) -> tuple[land.Territory, ...]:
        return _once(self._civic, "territories", lambda: land.territories(self.world))

    @property
    def bands(self) -> tuple[land.Band, ...]:
        return _once(self._built, "bands", lambda: land.bands(self.world))

    @cached_property
    def fronts(self) -> tuple[land.Front, ...]:
        return land.fronts(self.world)

    @cached_property
    def figures(self) -> frozenset[land.Figure]:
        return land.figures(self.world)

    @cached_property
    def scores(self) -> tuple[sieges.Score, ...]:
        return sieges.scores_under_way(self.world)

    @cached_property
    def headlines(self) -> tuple[sieges.Score, ...]:
        return self.scores + sieges.fresh_results(self.world)

    @cached_property
    def latest_kills(self) -> tuple[Kill, ...]:
        return sieges.latest_kills(self.world)

    def report(self, number: int) -> sieges.Report | None:
        """For a town's latest siege. Older ones are in the store."""
        siege = next((siege for siege in self.world.sieges.values() if siege.number == number), None)
        return _once(self._own, number, lambda: sieges.report(self.world, siege)) if siege else None

    def town_panel(self, me: Player) -> civic.TownPanel | civic.Invitations:
        return _once(self._civic, ("town", self._standing(me)), lambda: civic.town_panel(self.world, me))

    def nation_panel(self, me: Player) -> civic.NationPanel | civic.Invitations:
        return _once(self._civic, ("nation", self._standing(me)), lambda: civic.nation_panel(self.world, me))

    def channels(self, me: Player) -> personal.Channels:
        return _once(self._civic, ("channels", self._standing(me)), lambda: personal.channels(self.world, me))

    def headlines_for(self, me: Player) -> tuple[sieges.Score, ...]:
        """The player's own sieges first: a phone has room for only one."""
        if len(self.headlines) < 2:
            return self.headlines
        mine = {duty.town for duty in self.war_orders(me).duties}
        return tuple(sorted(self.headlines, key=lambda score: score.town not in mine))

    def war_orders(self, me: Player) -> personal.WarOrders:
        """A leader's depend on where they stand. Everyone else's are those of their comrades in the same state."""
        leads = me.rank == "general" or self._standing(me) == me.key
        key = me.key if leads else (me.town, me.rank is not None, me.guard, me.alive)
        return _once(self._own, key, lambda: personal.war_orders(self.world, me))

    def _standing(self, me: Player) -> Hashable:
        """A town's ordinary residents all see the same panels."""
        town = self.world.town_of(me)
        return ("resident", town.key) if town and town.mayor != me.key else me.key


def _once(memo: dict[Any, Any], key: Hashable, build: Callable[[], T]) -> T:
    if key not in memo:
        memo[key] = build()
    return cast(T, memo[key])
