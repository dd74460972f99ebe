"""Perang Kilat under a crowd: uv run python -m bench.blitz_crowd [--seconds N]

The real program follows the stand-in for TikTok, and headless Chromium draws the portrait overlay at 1080 x 1920
without a GPU. 2,000 viewers enlist. Then they send 200 comments and 20 likes a second, while five a second of those in
the queue send a gift. Gift to screen runs from the stand-in's send until the giver's shielded soldier is in the page.
CPU is that of all Chromium's processes, as a share of one core.
"""

import argparse
import random
import sys
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bench.overlay_cpu import cpu_seconds
from bench.speed.latency import p95, summary
from tests.support.chromium import chromium
from tests.support.overlay import card_of
from tests.support.show import Program
from tests.support.tiktok_messages import chat, frame, gift, like
from tests.support.tiktok_stand_in import StandIn
from tests.support.waiting import wait_until

ENLISTED, FIRST_ID = 2000, 10_000
FRAMES_A_SECOND, COMMENTS_A_FRAME, LIKES_A_FRAME, FRAMES_A_GIFT = 10, 20, 2, 2
MOST_DELAY, MOST_CPU = 50, 30
COMMENTS = ("merah", "biru", "serbu!!", "JAGA 🛡️", "ayo merah semangat", "wkwkwk", "kak sapa aku dong 🙏")
WATCH = """() => {
  window.seen = {};
  window.moves = 0;
  new MutationObserver(() => moves++).observe(document.querySelector(".troops"), { subtree: true, attributes: true });
  new MutationObserver(() => {
    for (const { dataset } of document.querySelectorAll(".soldier.shielded")) {
      seen[dataset.viewer] ??= performance.timeOrigin + performance.now();
    }
  }).observe(document.querySelector(".troops"), { childList: true, subtree: true, attributeFilter: ["class"] });
}"""
_ids = count(1)


def enlist(show, tiktok):
    for first in range(0, ENLISTED, 100):
        tiktok.push(*(chat(COMMENTS[n % 2], FIRST_ID + n, next(_ids)) for n in range(first, first + 100)))
        time.sleep(0.5)
    wait_until(lambda: sum(state(show)[side]["enlisted"] for side in ("attack", "defence")) == ENLISTED)


def state(show):
    return show.api.get("/api/v1/blitz").json()


def frames_for(seconds):
    """Each is when to send it, its bytes, and who gives in it. A gift falls at any moment between two others."""
    chance, givers = random.Random(1), count(FIRST_ID + ENLISTED - 1, -1)

    def anyone():
        return FIRST_ID + chance.randrange(ENLISTED)

    for n in range(seconds * FRAMES_A_SECOND):
        comments = [chat(chance.choice(COMMENTS), anyone(), next(_ids)) for _ in range(COMMENTS_A_FRAME)]
        likes = [like(15, 15 * n, anyone(), next(_ids)) for _ in range(LIKES_A_FRAME)]
        yield n / FRAMES_A_SECOND, frame(*comments, *likes), None
        if n % FRAMES_A_GIFT == 0:
            giver = next(givers)
            yield (n + chance.random()) / FRAMES_A_SECOND, frame(gift(next(_ids), giver, 7934, padded=True)), giver


def send(tiktok, frames):
    began, sent = time.monotonic(), {}
    for at, data, giver in frames:
        time.sleep(max(0, began + at - time.monotonic()))
        if giver:
            sent[str(giver)] = time.time() * 1000
        tiktok.send(data)
    return sent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=45, help="up to 170, the length of a session")
    frames = list(frames_for(parser.parse_args().seconds))
    with (
        TemporaryDirectory() as scratch,
        StandIn() as tiktok,
        Program(Path(scratch, "data"), tiktok_url=tiktok.url) as show,
        chromium() as browser,
    ):
        tiktok.go_live()
        show.connect()
        show.put_card(card_of(4, duration=3600))
        show.press("start")
        show.api.post("/api/v1/blitz", json={"attack": "Ayu", "defence": "Bima"}).raise_for_status()
        page = browser.new_page(viewport={"width": 1080, "height": 1920})
        page.goto(show.url + show.wall()["overlay"] + "/stage")
        enlist(show, tiktok)
        wait_until(lambda: state(show)["phase"] == "session")
        page.evaluate(WATCH)
        tools, server = browser.new_browser_cdp_session(), psutil.Process(show.process.pid)
        spent, began, _ = cpu_seconds(tools), time.monotonic(), server.cpu_percent()
        sent = send(tiktok, frames)
        cpu, server_cpu = 100 * (cpu_seconds(tools) - spent) / (time.monotonic() - began), server.cpu_percent()
        moves = page.evaluate("moves") / (time.monotonic() - began)
        page.wait_for_timeout(1000)
        seen = page.evaluate("seen")
        delays = [seen.get(giver, float("inf")) - left for giver, left in sent.items()]
        kills = sum(state(show)[side]["kills"] for side in ("attack", "defence"))
    print(f"Gift to screen, {len(delays)} gifts: {summary(delays)} (target: p95 under {MOST_DELAY} ms)")
    print(f"The page: {cpu:.1f}% of a core (target: under {MOST_CPU}%), moving {moves:.0f} times a second")
    print(f"The server: {server_cpu:.0f}% of a core. Kills: {kills}")
    sys.exit(0 if p95(delays) < MOST_DELAY and cpu < MOST_CPU else "Off target")


if __name__ == "__main__":
    main()
