"""The wall's services in one world."""

from services.wall.card_step import CardStep
from services.wall.cards import Cards
from services.wall.counter import Counter
from services.wall.gift_list import GiftList
from services.wall.pk import Referee
from services.wall.roster import Roster
from services.wall.views import WallView
from services.world import World


class Studio:
    def __init__(self, world: World) -> None:
        self.world, self.loop, self.clock = world, world.loop, world.clock
        self.roster, self.gift_list, self.cards = Roster(), GiftList(), Cards()
        self.counter = Counter(self.roster, self.gift_list, self.cards)
        self.referee = Referee(self.counter)
        for service in (self.roster, self.gift_list, self.cards, self.counter, self.referee):
            self.loop.add(service)

    @property
    def view(self) -> WallView:
        return self.counter.view

    def put_card(self, step: CardStep) -> None:
        self.loop.call(lambda batch: self.counter.put_card_step(batch, step))

    def control(self, action: str, rounds_seen: int | None = None) -> None:
        self.loop.call(lambda batch: self.counter.control(batch, action, rounds_seen))
