import time
from statistics import median

from websockets.sync.client import connect

from bench.speed.load import Storm, deliver, on_air
from bench.speed.stock import stock_client

RUNS = 3
OUR_GIFTS = 20_000
STOCK_GIFTS = 1_500


def measure(tiktok):
    storm, stock, ours = Storm(), [], []
    with stock_client(tiktok, every=STOCK_GIFTS) as address, connect(f"ws://{address}/socket", proxy=None) as counts:
        for _ in range(RUNS):
            frames = storm.frames(STOCK_GIFTS)
            began = time.perf_counter()
            tiktok.send(*frames)
            counts.recv(120)
            stock.append(STOCK_GIFTS / (time.perf_counter() - began))
    storm = Storm()
    with on_air(tiktok) as program:
        for _ in range(RUNS):
            frames = storm.frames(OUR_GIFTS)
            ours.append(OUR_GIFTS / deliver(program, tiktok, frames, storm.sent))
    ratio = median(ours) / median(stock)
    yield f"Stock client, counting only: {median(stock):,.0f} gifts/s", None
    yield f"Panggung, committed: {median(ours):,.0f} gifts/s, {ratio:.1f} times as many (at least 10)", ratio >= 10
