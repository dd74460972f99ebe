"""What the roster's and the backup's work costs a live, each beside a live without it.

uv run python -m bench.roster_and_backup [--gifts N]
"""

import argparse
import statistics
import threading
import time
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from app import open_show
from runtime.folder import DATABASE_NAME
from runtime.hub import Hub
from runtime.service import Batch
from services.live.events import GiftInfo, GiftMessage, LiveBegan, Person
from services.pictures.fetcher import PictureFetcher
from services.show.services import ShowServices
from services.wall.card_step import CardStep, SlotStep
from services.world import World
from storage.backup import write_backup
from tests.support.pictures import encoded

PICTURES = 300
GIFT = GiftInfo(1, "Gift", 1, combo=False)
HOST = Person("801", "Ayu", "ayu")
_serials = count(1)


def tap(services: ShowServices, batch: Batch, *, noted: bool = True) -> None:
    message = GiftMessage(str(next(_serials)), Person("11"), GIFT.id, GIFT, 1, None, True, HOST)
    if noted:
        services.sightings.see_recipient(batch, message)
    services.counter.receive_message(batch, message)


def cpu_per_tap(services: ShowServices, gifts: int, *, noted: bool) -> float:
    began = time.process_time()
    services.loop.post(*[lambda batch: tap(services, batch, noted=noted)] * gifts)
    services.loop.sync()
    return (time.process_time() - began) / gifts


def report_delays(services: ShowServices, during: str, work: Callable[[], object]) -> None:
    working, delays, began = threading.Thread(target=work), [], time.perf_counter()
    working.start()
    while working.is_alive() or len(delays) < 2:
        sent = time.perf_counter()
        services.loop.call(lambda batch: tap(services, batch))
        delays.append((time.perf_counter() - sent) * 1000)
        time.sleep(0.01)
    p50, p99 = (statistics.quantiles(delays, n=100, method="inclusive")[n] for n in (49, 98))
    print(f"Gift to view, {during} ({time.perf_counter() - began:.1f} s): p50 {p50:.1f} ms, p99 {p99:.1f} ms")


def fetch_pictures(services: ShowServices) -> None:
    fetcher = PictureFetcher(services, lambda url: encoded(Image.effect_noise((200, 200), 40)))
    listed = [GiftInfo(id, "Gift", id, False, "url") for id in range(2, 2 + PICTURES)]
    services.loop.call(lambda batch: [services.gift_list.learn(batch, info) for info in listed])
    while fetcher.fetch_some():
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gifts", type=int, default=100_000)
    gifts = parser.parse_args().gifts
    with TemporaryDirectory() as folder, closing(World(Path(folder, DATABASE_NAME), Hub())) as world:
        services = open_show(world)
        services.put_card(CardStep("Malam", [SlotStep("a", 5655, "Ayu", HOST.id)], mode="unlimited"))
        services.play(LiveBegan("1"))
        world.loop.start()
        for noted in (False, True, False, True):
            spent = cpu_per_tap(services, gifts // 4, noted=noted) * 1e6
            print(f"CPU a tap, {'with' if noted else 'without'} linking: {spent:.1f} µs")
        report_delays(services, "idle", lambda: time.sleep(3))
        report_delays(services, f"while {PICTURES} pictures are stored", lambda: fetch_pictures(services))
        report_delays(services, "during a backup", lambda: write_backup(Path(folder), Path(folder, "backup")))


if __name__ == "__main__":
    main()
