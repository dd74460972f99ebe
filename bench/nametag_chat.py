"""How long a chat line takes from its sender's request to each socket in the room, in a full house.

uv run python -m bench.nametag_chat [--rooms N] [--seconds N]

The server is the real command. Games are running, so their lines and timers are part of the load. One room alone is
measured first, as the baseline. All games start within 4 s, which is the hard case: every room then redraws its twelve
screens at nearly the same moment.
"""

import argparse
import asyncio
import gc
import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

from bench.speed.latency import p95, summary
from games.nametag.bots import NAMES
from tests.support.nametag import gather
from tests.support.show import Program

CHAT_EVERY_SECONDS = 5
TARGET_MS = 50
START_EVERY_SECONDS = 0.1
STAMP = re.compile(r"sent at ([\d.]+)")


async def listen(socket, delays):
    async for frame in socket:
        delays += [(time.perf_counter() - float(stamp)) * 1000 for stamp in STAMP.findall(frame)]


async def post(port, guest, deed, body=""):
    """The bare request. An HTTP library would cost more than the server's answer, on the cores that both share."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        f"POST {guest.room}/{deed} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: {guest.cookie}\r\nHX-Request: true\r\n"
        f"X-CSRFToken: {guest.client.headers['X-CSRFToken']}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n{body}".encode()
    )
    answer = (await reader.read()).decode()
    writer.close()
    refused = re.search(r"X-Refused: (\w+)", answer)
    return refused[1] if refused else answer.split()[1]


async def chat(port, guest, offset, seconds, answers):
    began = time.perf_counter()
    for moment in range(0, seconds, CHAT_EVERY_SECONDS):
        await asyncio.sleep(began + offset + moment - time.perf_counter())
        answers[await post(port, guest, "say", f"text=sent+at+{time.perf_counter():.6f}")] += 1


async def start_games(port, rooms):
    for room in rooms:
        assert await post(port, room[0], "start") == "204"
        await asyncio.sleep(START_EVERY_SECONDS)


async def full_house(program, rooms, seconds):
    guests, chance = [guest for room in rooms for guest in room], random.Random(1)
    base, delays, answers = program.url.replace("http", "ws", 1), [], Counter()
    sockets = [
        await connect(f"{base}{guest.room}/ws", additional_headers={"Cookie": guest.cookie}, proxy=None)
        for guest in guests
    ]
    listeners = [asyncio.create_task(listen(socket, delays)) for socket in sockets]
    gc.freeze()  # Or this process's own collections would be counted as the server's delay.
    server = psutil.Process(program.process.pid)
    server.cpu_percent()
    await asyncio.gather(
        start_games(program.port, rooms),
        *(chat(program.port, guest, chance.uniform(0, CHAT_EVERY_SECONDS), seconds, answers) for guest in guests),
    )
    cost = f"{server.cpu_percent():.0f}% of a core and {server.memory_info().rss / 1e6:.0f} MB"
    await asyncio.sleep(1)
    await asyncio.gather(*(socket.close() for socket in sockets), *listeners)
    return delays, answers, cost


def measure(count, seconds):
    with tempfile.TemporaryDirectory() as folder, Program(Path(folder, "data")) as program:
        rooms = [gather(program, *NAMES) for _ in range(count)]
        delays, answers, cost = asyncio.run(full_house(program, rooms, seconds))
    due = answers["204"] * len(NAMES)
    met = p95(delays) <= TARGET_MS and len(delays) == due and set(answers) <= {"204", "chat_closed"}
    print(
        f"{count:2} × {len(NAMES)} players: {summary(delays)}, {len(delays)} of {due} lines delivered, "
        f"answers {dict(answers)}, server {cost}{'' if met else '  MISSED'}",
        flush=True,
    )
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=40)
    parser.add_argument("--seconds", type=int, default=70)
    options = parser.parse_args()
    measure(1, min(options.seconds, 15))
    return 0 if measure(options.rooms, options.seconds) else 1


if __name__ == "__main__":
    sys.exit(main())
