"""What the overlays cost the streaming PC.

uv run python bench/overlay_cpu.py [--seconds N] [--only TEXT] [--all] [--memory]

Headless Chromium draws the real page without a GPU, while 10 gifts a second go to random slots; one in fifty is large
enough to be thanked on the portrait overlay, which has every layer on. CPU is that of all Chromium's processes, as a
share of one core. The run fails if a case takes more than its target, or if its memory grows.
"""

import argparse
import random
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, get_args

import psutil

from games.wall.card import Frame, Style
from games.wall.kinds import KINDS
from tests.support.chromium import OVERLAY, chromium
from tests.support.overlay import card_of_kind, overlay_url, votes_for
from tests.support.portrait import FRAME, portrait_url, switch_on_every_layer
from tests.support.show import Program
from tests.support.tiktok_stand_in import StandIn

GIFTS_A_SECOND = 10
DIAMONDS = (*(1, 1, 1, 5, 30) * 20, 299, 1000)
WARM_UP = 2
MOST_CPU = {"small": 15, "portrait": 20}
MEMORY_MINUTES = 10
MOST_HEAP_GROWTH = 500_000
MOST_NODE_GROWTH = 400  # The portrait's count swings by about 300 with what is on show. A leak adds thousands.


class Case(NamedTuple):
    overlay: str
    step: dict

    def __str__(self):
        return " ".join((self.overlay, *(self.step[key] for key in ("kind", "style", "frame"))))


def cases_of(looks):
    def full(kind, style, frame):
        return card_of_kind(kind, KINDS[kind].max_slots, style=style, frame=frame, duration=86_400, how_to=True)

    small = [Case("small", full(kind, *look)) for kind in ("wall", "pk", "arena") for look in looks]
    return small + [Case("portrait", full(kind, *look)) for kind in KINDS for look in looks]


def send_gifts(tiktok, slots, seconds, rng):
    began = time.monotonic()
    for n in range(seconds * GIFTS_A_SECOND):
        tiktok.push(votes_for(rng.randrange(slots), rng.choice(DIAMONDS), rng.randint(1, 500)))
        time.sleep(max(0, began + (n + 1) / GIFTS_A_SECOND - time.monotonic()))


def cpu_seconds(browser_tools):
    return sum(process["cpuTime"] for process in browser_tools.send("SystemInfo.getProcessInfo")["processInfo"])


def memory(browser_tools, page_tools):
    """The script heap, the number of DOM nodes, and the renderers' resident size."""
    page_tools.send("HeapProfiler.collectGarbage")
    resident = 0
    for process in browser_tools.send("SystemInfo.getProcessInfo")["processInfo"]:
        with suppress(psutil.NoSuchProcess):
            resident += psutil.Process(process["id"]).memory_info().rss if process["type"] == "renderer" else 0
    return (
        page_tools.send("Runtime.getHeapUsage")["usedSize"],
        page_tools.send("Memory.getDOMCounters")["nodes"],
        resident,
    )


def measure(show, tiktok, case, seconds, times=1):
    """Prints a line for each stretch of `seconds`, and returns whether all were within the targets."""
    show.put_card(case.step | {"name": str(case)})
    show.press("start")
    is_portrait, slots, rng, is_within = case.overlay == "portrait", len(case.step["slots"]), random.Random(1), True
    with chromium() as browser:
        page = browser.new_page(viewport=FRAME if is_portrait else OVERLAY)
        page.goto(portrait_url(show) if is_portrait else overlay_url(show))
        tools = browser.new_browser_cdp_session(), page.context.new_cdp_session(page)
        send_gifts(tiktok, slots, WARM_UP, rng)
        heap, nodes, resident = memory(*tools)
        for _ in range(times):
            spent, began = cpu_seconds(tools[0]), time.monotonic()
            send_gifts(tiktok, slots, seconds, rng)
            cpu = 100 * (cpu_seconds(tools[0]) - spent) / (time.monotonic() - began)
            heap_after, nodes_after, resident_after = memory(*tools)
            print(
                f"{case!s:36} CPU {cpu:5.1f}% (target {MOST_CPU[case.overlay]})   "
                f"heap {heap / 1e6:.2f} to {heap_after / 1e6:.2f} MB   nodes {nodes} to {nodes_after}   "
                f"renderers {resident / 1e6:.0f} to {resident_after / 1e6:.0f} MB",
                flush=True,
            )
            is_flat = heap_after - heap <= MOST_HEAP_GROWTH and nodes_after - nodes <= MOST_NODE_GROWTH
            is_within = is_within and is_flat and cpu <= MOST_CPU[case.overlay]
    return is_within


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=7, help="for each case; 30 is one turn of the wall's pages")
    parser.add_argument("--only", default="", metavar="TEXT", help="the cases whose names hold this")
    parser.add_argument("--all", action="store_true", help="also the other styles and frames")
    parser.add_argument("--memory", action="store_true", help="ten minutes of the portrait Arena, a line a minute")
    options = parser.parse_args()
    looks = list(zip(get_args(Style), get_args(Frame) * 2, strict=True))[: None if options.all else 1]
    only = options.only or ("portrait arena" if options.memory else "")
    stretches = (60, MEMORY_MINUTES) if options.memory else (options.seconds, 1)

    with (
        TemporaryDirectory() as scratch,
        StandIn() as tiktok,
        Program(Path(scratch, "data"), tiktok_url=tiktok.url) as show,
    ):
        tiktok.go_live()
        show.connect()
        owner = show.owner()
        for kind in KINDS:
            switch_on_every_layer(owner, kind)
        chosen = [case for case in cases_of(looks) if only in str(case)]
        over = [str(case) for case in chosen if not measure(show, tiktok, case, *stretches)]
    sys.exit(f"Over the target: {'; '.join(over)}" if over else 0)


if __name__ == "__main__":
    main()
