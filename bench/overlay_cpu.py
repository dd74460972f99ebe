"""What the overlay costs the streaming PC: uv run python bench/overlay_cpu.py [--seconds N] [--all]

Headless Chromium draws the real overlay without a GPU, while 10 gifts a second go to random slots. CPU is that of all
Chromium's processes, as a share of one core. The baseline is the same browser on a blank page. The run fails if the
24-slot wall takes more than 15%, or if its memory grows.
"""

import argparse
import random
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import psutil

from games.wall.card import Frame, Style
from tests.support.chromium import OVERLAY, chromium
from tests.support.overlay import card_of, overlay_url, pk_of, votes_for
from tests.support.show import Program
from tests.support.tiktok_stand_in import StandIn

GIFTS_A_SECOND = 10
WARM_UP = 5
MOST_CPU = 15
MOST_HEAP_GROWTH = 500_000


def send_gifts(tiktok, slots, seconds):
    rng, began = random.Random(1), time.monotonic()
    for n in range(seconds * GIFTS_A_SECOND):
        tiktok.push(votes_for(rng.randrange(slots), rng.choice((1, 1, 1, 5, 30)), rng.randint(1, 500)))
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


def measure(name, url, tiktok, slots, seconds):
    """Prints a line, and returns whether it is within the budget."""
    with chromium() as browser:
        page = browser.new_page(viewport=OVERLAY)
        page.goto(url)
        tools = browser.new_browser_cdp_session(), page.context.new_cdp_session(page)
        send_gifts(tiktok, slots, WARM_UP)
        heap, nodes, resident = memory(*tools)
        spent, began = cpu_seconds(tools[0]), time.monotonic()
        send_gifts(tiktok, slots, seconds)
        cpu = 100 * (cpu_seconds(tools[0]) - spent) / (time.monotonic() - began)
        heap_after, nodes_after, resident_after = memory(*tools)
    print(
        f"{name:28} CPU {cpu:5.1f}%   heap {heap / 1e6:.2f} to {heap_after / 1e6:.2f} MB   "
        f"nodes {nodes} to {nodes_after}   renderers {resident / 1e6:.0f} to {resident_after / 1e6:.0f} MB"
    )
    # A slot's first gift adds one text node.
    return cpu <= MOST_CPU and heap_after - heap <= MOST_HEAP_GROWTH and nodes_after - nodes <= slots


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, help="for each case; 30 is one turn of the three pages")
    parser.add_argument("--all", action="store_true", help="also the other styles and frames, a PK and an Arena")
    options = parser.parse_args()
    looks = list(zip(get_args(Style), get_args(Frame) * 2, strict=True))[: None if options.all else 1]
    cases = {f"wall, {style}, {frame}": card_of(24, style=style, frame=frame) for style, frame in looks}
    others = {"pk, 4 against 4": pk_of("llllrrrr"), "arena, 24": card_of(24, kind="arena")} if options.all else {}

    with (
        TemporaryDirectory() as scratch,
        StandIn() as tiktok,
        Program(Path(scratch, "data"), tiktok_url=tiktok.url) as show,
    ):
        tiktok.go_live()
        show.connect()
        measure("blank page", "about:blank", tiktok, 24, min(options.seconds, 10))
        over = []
        for name, step in (cases | others).items():
            show.put_card(step | {"name": name, "duration": 86_400})
            show.press("start")
            if not measure(name, overlay_url(show), tiktok, len(step["slots"]), options.seconds) and name in cases:
                over.append(name)
    sys.exit(f"Over the budget: {'; '.join(over)}" if over else 0)


if __name__ == "__main__":
    main()
