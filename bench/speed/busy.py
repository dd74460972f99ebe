import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import siege_server
from bench.nametag_chat import full_house
from bench.siege_battle import Battle
from bench.speed.latency import delays, p95, summary
from bench.speed.load import on_air
from games.nametag.bots import NAMES
from tests.support.chromium import chromium
from tests.support.nametag import gather

ROOMS, SOLDIERS = 10, 50
CROWD_SECONDS, HEAD_START = 45, 6  # Together they span the gifts.


def measure(tiktok):
    with TemporaryDirectory() as folder:
        data = Path(folder, "data")
        logins, _ = siege_server.prepare(data, SOLDIERS)
        with on_air(tiktok, data) as program, chromium() as browser, ThreadPoolExecutor(1) as pool:
            rooms = [gather(program, *NAMES) for _ in range(ROOMS)]
            battle = Battle(program.port, logins)
            crowd = pool.submit(asyncio.run, _play(program, rooms, battle))
            time.sleep(HEAD_START)
            ours = delays(browser, program.url + program.wall()["overlay"], tiktok)
            assert not crowd.done(), "the crowd left before the last gift"
            lines = crowd.result()
    yield (
        f"{ROOMS} full rooms got {lines:,} chat lines, and {SOLDIERS} soldiers gave {len(battle.replies):,} orders",
        None,
    )
    yield f"Panggung meanwhile: {summary(ours)} (under 100 ms)", p95(ours) < 100


async def _play(program, rooms, battle):
    (lines, _, _), sockets = await asyncio.gather(full_house(program, rooms, CROWD_SECONDS), battle.run(CROWD_SECONDS))
    await asyncio.gather(*(socket.close() for socket in sockets))
    return len(lines)
