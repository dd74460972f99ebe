"""A show: the live, the hosts and the wall, in one world."""

from collections.abc import Callable
from typing import TypeVar, cast

from games.moderation import Moderation
from games.refusal import Refused
from games.wall.standing import standing_of
from runtime.service import Batch, Service
from services.hosts.roster import Roster
from services.hosts.sightings import Sightings
from services.live.services import LiveServices
from services.show.big_gifts import BigGifts
from services.show.comments import Comments
from services.show.follows import Follows
from services.show.moderation import MODERATION_TOPIC
from services.show.sounds import Sounds
from services.show.thanks import Thanks
from services.show.thanks_settings import THANKS_SETTINGS_TOPIC, ThanksSettings
from services.show.tonight import Tonight
from services.show.viewer_pictures import ViewerPictures
from services.stored_value import StoredValue
from services.wall.audience import Audience
from services.wall.card_step import CardStep
from services.wall.cards import Cards
from services.wall.corrections import Corrections
from services.wall.counter import Counter
from services.wall.supporters import SideSupporters
from services.wall.views import WallView
from services.world import World
from storage.pictures import PictureFolder

Game = TypeVar("Game", bound=Service)


class ShowServices(LiveServices):
    """`app.py` builds it, and says who hears the live's events and the counter's facts."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._games: dict[type[Service], Service] = {}
        self._pressed: dict[str, tuple[int, object]] = {}
        self.moderation = StoredValue(self.loop, MODERATION_TOPIC, Moderation())
        self.thanks_settings = StoredValue(self.loop, THANKS_SETTINGS_TOPIC, ThanksSettings())
        self.roster, self.cards, self.supporters = Roster(), Cards(), SideSupporters(lambda: self.moderation.working)
        self.counter = Counter(self.lives, self.roster, self.gift_list, self.cards)
        self.corrections = Corrections(self.counter, self.roster)
        self.sightings = Sightings(self.lives, self.roster, self.counter)
        self.pictures = PictureFolder(world.database.path.parent)
        for service in (self.roster, self.cards, self.counter, self.supporters, self.sightings):
            self.loop.add(service)
        self.audience = Audience(self.counter, self.supporters, self.roster, self.gift_list)
        self.loop.add(self.audience)
        self.viewer_pictures, self.sounds = ViewerPictures(), Sounds(self.loop)
        self.big_gifts = BigGifts(self.loop, self.lives, self.thanks_settings)
        self.thanks, self.tonight = Thanks(self), Tonight(self)
        self.follows, self.comments = Follows(self.lives, self.moderation), Comments(self.lives)
        for later in (self.sounds, self.big_gifts, self.thanks, self.tonight, self.follows, self.comments):
            self.loop.add(later)

    @property
    def view(self) -> WallView:
        return self.counter.view

    def add_game(self, game: Service) -> None:
        """Another game that this show's audience plays. The show knows nothing of it but its class."""
        self._games[type(game)] = game
        self.loop.add(game)

    def game(self, kind: type[Game]) -> Game:
        return cast(Game, self._games[kind])

    def put_card(self, step: CardStep) -> None:
        self.loop.call(lambda batch: self.counter.put_card_step(batch, step))

    def control(
        self,
        action: str,
        rounds_seen: int | None = None,
        debounce: int = 0,
        *,
        slot: str | None = None,
        seconds: float | None = None,
        turn_seen: int | None = None,
    ) -> None:
        def press(batch: Batch) -> None:
            if action == "rematch" and self.counter.wall.round.state != "finished":
                raise Refused("wrong_state")
            for step in self._rematch_steps() if action == "rematch" else [action]:
                self.counter.control(batch, step, slot, seconds)

        self.press_once(action, press, rounds_seen, debounce, turn_seen)

    def press_once(
        self,
        action: str,
        press: Callable[[Batch], None],
        rounds_seen: int | None = None,
        debounce: int = 0,
        turn_seen: int | None = None,
    ) -> None:
        """Three ways make a second quick press harmless.

        It is refused if a round was saved since `rounds_seen`, if the stage has changed hands since `turn_seen`, or if
        the same was done in the last `debounce` ms.
        """

        def job(batch: Batch) -> None:
            wall = self.counter.wall
            if rounds_seen is not None and rounds_seen != wall.rounds_saved:
                raise Refused("stale")
            if turn_seen is not None and turn_seen != standing_of(wall, batch.now).of_kind.get("turn"):
                raise Refused("stale")
            last_at, last_press = self._pressed.get(action, (0, press))  # Itself, when run again after a rollback.
            if last_press is not press and batch.now - last_at < debounce:
                raise Refused("too_soon")
            press(batch)
            self._pressed[action] = batch.now, press

        self.loop.call(job)

    def _rematch_steps(self) -> list[str]:
        card = self.counter.wall.card
        return ["reset", "start"] if card and card.mode == "timed" else ["reset"]


OpenShow = Callable[[World], ShowServices]
