"""A storm of comments and likes beside the gifts."""

import threading
import time
from itertools import cycle

from bench.drill.rig import require, wait_for
from bench.drill.storm import HOSTS
from tests.support.tiktok_messages import chat, frame, like

FRAMES_A_SECOND, COMMENTS_A_FRAME = 20, 100
SECONDS = 4  # Before the kill, and after it.
PROMPT_SECONDS = 2
PRIVATE = "kata-rahasia"


def comments(rig):
    """Some name a host and so make a pick, and the rest are words of Perang Kilat, or talk that must not be kept."""
    rig.go_on_air(comments=True)
    rig.program.api.post("/api/v1/blitz").raise_for_status()
    over, frames = threading.Event(), [_frame(rig.chance) for _ in range(40)]
    flood = threading.Thread(target=_flood, args=[rig.tiktok, frames, over], daemon=True)
    rig.callback(over.set)
    flood.start()
    yield f"{FRAMES_A_SECOND * COMMENTS_A_FRAME} comments and as many likes a second: {_slowest(rig)}"
    rig.program.kill()
    wait_for("the stand-in to notice", lambda: not rig.tiktok.clients)
    rig.check_crashed_ledger()
    rig.program.start()
    rig.wait_for_votes()
    yield f"after a kill: {_slowest(rig)}"
    require(PRIVATE in rig.owner.get("/mc").text, "the MC sees no comment")
    ((picks,),) = rig.query("SELECT count(*) FROM picks WHERE cast(viewer AS INTEGER) >= 1000000")
    require(picks, "no comment made a pick")
    yield rig.check_ledger()
    over.set()
    flood.join()
    rig.stop()
    files = [path for path in (*rig.data.rglob("*"), rig.program.output) if path.is_file()]
    holding = [path.name for path in files if PRIVATE.encode() in path.read_bytes()]
    require(not holding, f"a comment was written to {holding}")
    yield f"{picks} viewers picked a host by name, and no comment is in any file"


def _frame(chance):
    texts = [*HOSTS.values(), "merah", "biru", "serbu", "jaga", *[f"{PRIVATE} {'🌹' * n}" for n in range(0, 320, 10)]]
    viewers = [1_000_000 + chance.randrange(20_000) for _ in range(COMMENTS_A_FRAME)]
    return frame(*(one for id in viewers for one in (chat(chance.choice(texts), id), like(5, 0, id))))


def _flood(tiktok, frames, over):
    for one in cycle(frames):
        if over.wait(1 / FRAMES_A_SECOND):
            return
        tiktok.send(one)


def _slowest(rig):
    rig.owner.get("/")  # Its first drawing compiles the templates.
    gifts, beranda, end = 0, 0, time.monotonic() + SECONDS
    while time.monotonic() < end:
        gifts = max(gifts, rig.wait_for_messages())
        beranda = max(beranda, rig.owner.get("/").raise_for_status().elapsed.total_seconds())
        time.sleep(0.2)
    rig.in_time(max(gifts, beranda), PROMPT_SECONDS)
    return f"gifts stored within {gifts:.2f} s, Beranda within {beranda:.2f} s"
