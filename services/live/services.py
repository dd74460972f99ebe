"""The live's services in one world."""

from runtime.listeners import Listeners
from services.live.events import LiveEvent
from services.live.gift_list import GiftList
from services.live.lives import Lives
from services.world import World


class LiveServices:
    def __init__(self, world: World) -> None:
        self.world, self.loop, self.clock = world, world.loop, world.clock
        self.events: Listeners[LiveEvent] = Listeners()
        self.lives, self.gift_list = Lives(), GiftList()
        self.loop.add(self.lives)
        self.loop.add(self.gift_list)

    def play(self, event: LiveEvent) -> None:
        """Tell one event and wait for its commit. Raises what a listener refused it with."""
        self.loop.call(lambda batch: self.events.tell(batch, event))
