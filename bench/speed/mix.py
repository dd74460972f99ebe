"""A real live's mix of messages, 1% of them gifts, with the audience read.

uv run python -m bench.speed mix
"""

import random
import threading
import time
from contextlib import contextmanager
from functools import partial
from itertools import count, cycle
from statistics import median

from websockets.sync.client import connect

from bench.speed.latency import delays, p95, summary
from bench.speed.load import deliver, on_air
from bench.speed.stock import stock_client
from tests.support.chromium import chromium
from tests.support.tiktok_messages import chat, follow, frame, gift, join, like, padded_user, share, viewer_count
from tests.support.waiting import wait_until

# Of every 99 that are no gift, after three captures of April 2026. Kinds that nobody reads count as joins.
SHARES = {"join": 53, "like": 17, "chat": 13, "viewer_count": 13, "follow": 2, "share": 1}
MESSAGES_A_FRAME = 10
RUNS, OUR_MESSAGES, STOCK_MESSAGES = 3, 30_000, 1_000
OTHERS_A_SECOND = 500
OUR_GIFTS, STOCK_GIFTS_ALONE, STOCK_GIFTS_AMID = 200, 100, 40  # It may fall behind, and then takes long to catch up.
STOCK_PATIENCE = 120


class Mix:
    def __init__(self):
        self.gifts = self.likes = 0
        self._chance, self._ids = random.Random(1), count(6 * 10**18)

    def other(self):
        chance, id = self._chance, next(self._ids)
        viewer = padded_user(7 * 10**18 + chance.randrange(20_000))
        match chance.choices(list(SHARES), list(SHARES.values()))[0]:
            case "like":
                self.likes += 40
                return like(15, self.likes, viewer, id)
            case "chat":
                return chat("semangat terus kak 🔥", viewer, id)
            case "viewer_count":
                return viewer_count(chance.randrange(900, 1100), 5000, id, top=[viewer])
            case kind:
                return {"join": join, "follow": follow, "share": share}[kind](viewer, id)

    def frames(self, messages, with_gifts=True):
        """Every hundredth is a gift of one diamond, and so is the last."""
        is_gift = [with_gifts and n % 100 == 99 for n in range(messages)]
        self.gifts += sum(is_gift)
        made = [gift(next(self._ids), padded=True) if one else self.other() for one in is_gift]
        return [frame(*made[n : n + MESSAGES_A_FRAME]) for n in range(0, messages, MESSAGES_A_FRAME)]


def measure(tiktok):
    yield from _throughput(tiktok)
    yield from _latency(tiktok)


def _throughput(tiktok):
    mix, stock, ours = Mix(), [], []
    with (
        stock_client(tiktok, STOCK_MESSAGES // 100) as address,
        connect(f"ws://{address}/socket", proxy=None) as counts,
    ):
        for _ in range(RUNS):
            frames, began = mix.frames(STOCK_MESSAGES), time.perf_counter()
            tiktok.send(*frames)
            counts.recv(STOCK_PATIENCE)
            stock.append(STOCK_MESSAGES / (time.perf_counter() - began))
    mix = Mix()
    with on_air(tiktok) as program:
        for _ in range(RUNS):
            frames, began = mix.frames(OUR_MESSAGES), time.perf_counter()
            deliver(program, tiktok, frames, mix.gifts)
            wait_until(lambda: program.api.get("/api/v1/live").json()["likes"] == mix.likes)
            ours.append(OUR_MESSAGES / (time.perf_counter() - began))
    ratio = median(ours) / median(stock)
    yield f"Stock client, counting only: {median(stock):,.0f} messages/s", None
    yield f"Panggung, gifts committed and the last like shown: {median(ours):,.0f} messages/s", None
    yield f"That is {ratio:.1f} times as many (at least 20)", ratio >= 20


def _latency(tiktok):
    others = partial(_meanwhile, tiktok, Mix().frames(OTHERS_A_SECOND * 24, with_gifts=False))
    with chromium() as browser:
        with stock_client(tiktok) as address:
            calm = delays(browser, f"http://{address}/", tiktok, STOCK_GIFTS_ALONE)
        with stock_client(tiktok) as address:
            stock = delays(browser, f"http://{address}/", tiktok, STOCK_GIFTS_AMID, others)
        with on_air(tiktok) as program:
            ours = delays(browser, program.url + program.wall()["overlay"], tiktok, OUR_GIFTS, others)
    yield f"Stock client, gifts alone: {summary(calm)}", None
    yield f"Stock client amid {OTHERS_A_SECOND} other messages a second: {summary(stock)}", None
    yield f"Panggung amid the same: {summary(ours)} (no worse)", p95(ours) <= p95(stock)


@contextmanager
def _meanwhile(tiktok, frames):
    """Sends them at OTHERS_A_SECOND until the block ends, and round again if need be."""
    done, began = threading.Event(), time.perf_counter()

    def send():
        for n, data in enumerate(cycle(frames)):
            if done.wait(began + n * MESSAGES_A_FRAME / OTHERS_A_SECOND - time.perf_counter()):
                return
            tiktok.send(data)

    sender = threading.Thread(target=send)
    sender.start()
    try:
        yield
    finally:
        done.set()
        sender.join()
