from contextlib import closing

import pytest

from app import open_show
from games.refusal import Refused
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.live.events import GiftInfo
from services.pictures import fetcher as picture_fetcher
from services.pictures.fetcher import PictureFetcher
from services.wall.card_step import CardStep, SlotStep
from services.world import World
from tests.support.pictures import opened, photo


class Fetching:
    def __init__(self, world):
        self.services, self.asked, self.problem = open_show(world), [], None
        self.fetcher = PictureFetcher(self.services, self.download)

    def download(self, url):
        self.asked.append(url)
        if self.problem:
            raise Refused(self.problem)
        return photo((len(self.asked), 0, 0), (32, 32))

    def list_gifts(self, ids, signature=""):
        infos = [GiftInfo(id, f"Gift {id}", id, False, f"{id}{signature}") for id in ids]
        self.services.loop.call(lambda batch: [self.services.gift_list.learn(batch, info) for info in infos])

    def after(self, seconds):
        self.services.clock.move_to(self.services.clock.now() + seconds * 1000)
        while self.fetcher.fetch_some():
            self.services.loop.sync()


@pytest.fixture
def fetching(monkeypatch):
    monkeypatch.setattr(picture_fetcher, "BREATH_SECONDS", 0)
    with closing(World(None, Hub(), ScriptedClock())) as world:
        yield Fetching(world)


def test_stickers_on_air_come_first_then_other_cards_then_the_rest_and_each_only_once(fetching):
    fetching.list_gifts(range(1, 21))
    fetching.services.put_card(CardStep("Lama", [SlotStep("a", 12)]))
    fetching.services.put_card(CardStep("Tayang", [SlotStep("a", 17), SlotStep("b", 15)]))

    fetching.after(0)
    fetching.after(100_000)

    assert fetching.asked[:5] == ["17", "15", "12", "1", "2"]
    assert len(fetching.asked) == 20
    sticker = fetching.services.view.layout.slots[0].gift
    assert opened(fetching.services.pictures.read(sticker.picture)).format == "WEBP"


def test_a_failing_picture_is_tried_ever_more_rarely_however_its_url_changes(fetching):
    fetching.problem = "picture_unavailable"
    for minute in range(60):
        fetching.list_gifts([7], f"?signed={minute}")
        fetching.after(60)
    assert fetching.asked == ["7?signed=0", "7?signed=1", "7?signed=11"]

    fetching.problem = None
    fetching.after(3600)
    assert fetching.services.gift_list.view[7].picture


def test_with_no_internet_one_picture_a_minute_is_tried_not_the_whole_list(fetching):
    fetching.problem = "no_internet"
    fetching.list_gifts(range(1, 301))

    for _ in range(12):
        fetching.after(10)

    assert len(fetching.asked) == 2


def test_a_sticker_comes_soon_after_the_internet_does_however_long_it_was_away(fetching):
    fetching.problem = "no_internet"
    fetching.list_gifts([7])
    for _ in range(5):
        fetching.after(6 * 3600)

    fetching.problem = None
    fetching.after(600)

    assert fetching.services.gift_list.view[7].picture
