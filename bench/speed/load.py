"""Panggung on air, and the gifts sent to it."""

import random
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.show import Program, card
from tests.support.tiktok_messages import frame, gift

HOSTS = [f"Host {n}" for n in range(1, 9)]
GIFTS_A_FRAME = 10
COMBOS_AT_ONCE = 20


@contextmanager
def on_air(tiktok, data=None):
    with (
        tempfile.TemporaryDirectory() as folder,
        Program(data or Path(folder, "data"), tiktok_url=tiktok.url) as program,
    ):
        program.put_card(card(*HOSTS, mode="unlimited"))
        program.connect()
        tiktok.wait_for_client()
        yield program
    tiktok.drop()


class Storm:
    """Gifts of real size, mostly in combos, from ever more viewers. Each message adds one diamond."""

    def __init__(self):
        self.sent = 0
        self._chance = random.Random(1)
        self._stickers = [slot["gift"] for slot in card(*HOSTS)["slots"]]

    def frames(self, gifts):
        """Every combo that begins in them also ends in them."""
        messages = []
        while len(messages) < gifts:
            messages += self._interleaved_combos(min(gifts - len(messages), 4 * COMBOS_AT_ONCE))
        return [frame(*messages[n : n + GIFTS_A_FRAME]) for n in range(0, gifts, GIFTS_A_FRAME)]

    def _interleaved_combos(self, gifts):
        chance, taps = self._chance, []
        while len(taps) < gifts:
            length = min(chance.choice((1, 1, 2, 4, 12)), gifts - len(taps))
            viewer = 7 * 10**18 + chance.randrange(1 + self.sent // 5) * 7919
            combo = {
                "viewer": viewer,
                "gift": chance.choice([*self._stickers, 9001, 9002]),
                "group": self.sent + len(taps) + 1,
            }
            taps += [combo | {"count": n, "end": n == length} for n in range(1, length + 1)]
        taps.sort(key=lambda tap: tap["count"])
        first, self.sent = 7 * 10**18 + self.sent, self.sent + gifts
        return [gift(id=first + n, padded=True, **tap) for n, tap in enumerate(taps)]


def deliver(program, tiktok, frames, total):
    """Seconds until the API, which shows only what is committed, has them all."""
    began = time.perf_counter()
    tiktok.send(*frames)
    while (received := program.wall()["received"]) < total:
        assert time.perf_counter() - began < 300, f"only {received} of {total} arrived"
        time.sleep(0.02)
    assert received == total, f"{received} counted of {total} sent"
    return time.perf_counter() - began


def processes(program):
    server = psutil.Process(program.process.pid)
    return [server, *server.children(recursive=True)]


def megabytes(program):
    """Resident memory of the server and its child, added up, so shared libraries count twice."""
    total = 0
    for process in processes(program):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6
