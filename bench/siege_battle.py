"""A battle of 200 players over real sockets, and an idle week.

    uv run python -m bench.siege_battle [--players 200] [--seconds 40]

The server runs in a process of its own on a durable database. A screen has a second when its socket has received that
second's moves and the score that follows them; the browser's drawing is not included.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from bench import siege_server
from bench.siege_server import BANNER, PACER, percentiles

SECONDS_BETWEEN_ORDERS = 3
_PACER_AT = re.compile(rf'\["{PACER}",\[(\d+),')


class Battle:
    def __init__(self, port, logins):
        self.port, self.logins = port, logins
        self.figures = {}
        self.shown_at = defaultdict(dict)  # by the pacer's column, then by player
        self.replies, self.bytes = [], 0
        self.posting = ThreadPoolExecutor(16)

    async def watch(self, name, socket):
        column = None
        async for message in socket:
            self.bytes += len(message)
            if message.startswith('{"figures"'):
                found = _PACER_AT.search(message)
                column = int(found[1]) if found else None
                if name == PACER:
                    self.figures.update({figure[0]: figure for figure in json.loads(message)["figures"]})
            elif 'id="scores"' not in message:
                continue
            if column is not None:
                self.shown_at[column][name] = time.monotonic()

    async def fight(self, name, rng):
        await asyncio.sleep(rng.uniform(0, SECONDS_BETWEEN_ORDERS))
        while True:
            if order := self.choose(name, rng):
                await self.send(name, order)
            await asyncio.sleep(SECONDS_BETWEEN_ORDERS)

    def choose(self, name, rng):
        _, (x, y), health, _, sides = self.figures[name]
        near = (one for one in self.figures.values() if max(abs(one[1][0] - x), abs(one[1][1] - y)) <= 1)
        enemies = [one[0] for one in near if one[2] and one[4] and one[4] != sides]
        if enemies and health and rng.random() < 0.5:
            return f"/attack {rng.choice(enemies)}"
        return f"/go {BANNER[0] + rng.randint(0, 6)} {BANNER[1] + rng.randint(-4, 4)}" if health else None

    async def send(self, name, text):
        await asyncio.get_running_loop().run_in_executor(self.posting, self._post, name, text)

    def _post(self, name, text):
        began, http = time.monotonic(), HTTPConnection("127.0.0.1", self.port)
        headers = {**self.logins[name], "Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        http.request("POST", "/perang/command", urlencode({"word": text}), headers)
        response = http.getresponse()
        assert response.status in (200, 409), response.read()
        http.close()
        self.replies.append(time.monotonic() - began)

    async def run(self, seconds):
        tasks, sockets = [], []
        for name, headers in self.logins.items():
            address = f"ws://127.0.0.1:{self.port}/perang/ws"
            sockets.append(await connect(address, additional_headers=headers, proxy=None, open_timeout=60))
            tasks.append(asyncio.create_task(self.watch(name, sockets[-1])))
        while len(self.figures) < len(self.logins):
            await asyncio.sleep(0.1)
        await asyncio.sleep(3)
        self.bytes = 0
        await self.send(PACER, f"/go {seconds} 0")
        fighters = (name for name in self.logins if name != PACER)
        tasks += [asyncio.create_task(self.fight(name, random.Random(name))) for name in fighters]
        done, _ = await asyncio.wait(tasks, timeout=seconds + 1, return_when=asyncio.FIRST_EXCEPTION)
        for task in done:
            task.result()
        for task in tasks:
            task.cancel()
        return sockets


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=40, choices=range(3, 48), metavar="3..47")
    options = parser.parse_args()

    with TemporaryDirectory() as folder:
        ours, theirs = multiprocessing.Pipe()
        arguments = (theirs, Path(folder), options.players)
        server = multiprocessing.get_context("spawn").Process(target=siege_server.serve, args=arguments, daemon=True)
        server.start()
        theirs.close()
        battle = Battle(*ours.recv())

        async def play():
            sockets = await battle.run(options.seconds)
            ours.send("stop")
            result = await asyncio.to_thread(ours.recv)
            await asyncio.gather(*(socket.close() for socket in sockets))
            return result

        measured = asyncio.run(play())
        server.join()

    lags, missed = [], 0
    for column, due in measured["due_at"].items():
        # A skipped second counts as shown when the next one arrives.
        later = [battle.shown_at[one] for one in sorted(battle.shown_at) if one >= column]
        arrivals = [next((shown[name] for shown in later if name in shown), None) for name in battle.logins]
        missed += arrivals.count(None)
        lags.append(max((at for at in arrivals if at), default=float("inf")) - due)
    print(f"{options.players} players, {len(lags)} seconds, {len(battle.replies)} commands, {measured['kills']} kills")
    print(f"baseline, one row committed:     {percentiles(measured['bare_commits'])}")
    print(f"a second computed and stored:    {percentiles(measured['seconds'])}   (target: p95 ≤ 50 ms)")
    print(f"a second on the last screen:     {percentiles(lags)}   (target: 500 ms; never arrived: {missed})")
    print(f"a command answered:              {percentiles(battle.replies)}")
    print(f"text to one screen:              {battle.bytes / len(battle.logins) / options.seconds / 1000:.1f} kB/s")
    print(f"server CPU in the battle:        {measured['cpu'] * 1000 / len(lags):.0f} ms a second")
    print(f"an idle week loaded and played:  {measured['idle_week'] * 1000:.0f} ms   (target: under 1 s)")


if __name__ == "__main__":
    main()
