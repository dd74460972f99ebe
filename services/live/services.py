"""The live's services in one world."""

from runtime.listeners import Listeners
from services.live.counts import LiveCounts
from services.live.events import Follow, LiveEvent, RoomLikes, Share, StillOn, ViewerCount
from services.live.gift_list import GiftList
from services.live.lives import Lives
from services.world import World


class LiveServices:
    def __init__(self, world: World) -> None:
        self.world, self.loop, self.clock = world, world.loop, world.clock
        self.events: Listeners[LiveEvent] = Listeners()
        self.lives, self.gift_list = Lives(), GiftList()
        self.counts = LiveCounts(self.lives, self.events)
        for service in (self.lives, self.gift_list, self.counts):
            self.loop.add(service)
        self.events.add(StillOn, self.lives.see_still_on)
        self.events.add(ViewerCount, self.counts.see_viewers)
        self.events.add(RoomLikes, self.counts.see_likes)
        self.events.add(Follow, self.counts.see_follow)
        self.events.add(Share, self.counts.see_share)

    def play(self, event: LiveEvent) -> None:
        """Tell one event and wait for its commit. Raises what a listener refused it with."""
        self.loop.call(lambda batch: self.events.tell(batch, event))
