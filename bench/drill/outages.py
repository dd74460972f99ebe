"""The link to TikTok, the system clock, and sleep."""

import time

from bench.drill.rig import require, wait_for

HOUR = 3600
LINK_LOST = "Not connected to TikTok!"


def link(rig):
    rig.go_on_air()
    tiktok = rig.tiktok
    for name, fault in {
        "cut": tiktok.drop,
        "closed": lambda: tiktok.drop(clean=True),
        "silent": tiktok.go_silent,
    }.items():
        fault()
        yield f"{name}: votes again after {rig.wait_for_votes():.1f} s"
    for name, fault in {"refused": tiktok.refuse, "blocked": lambda: (tiktok.block(), tiktok.drop())}.items():
        fault()
        rig.wait_for_beranda(LINK_LOST)
        time.sleep(3)
        tiktok.restore()
        yield f"{name}: Beranda says so; votes again {rig.wait_for_votes():.1f} s after it ends"
    rig.wait_for_beranda(LINK_LOST, shown=False)
    yield rig.check_ledger()


def clock(rig):
    """The countdown follows a jump forward. After a jump back it runs on, through a reconnect and a restart too."""
    rig.go_on_air(mode="timed", duration=HOUR)
    for seconds_off, skipped in ((600, 600), (-24 * HOUR, 0), (0, 0)):
        before, began = rig.program.wall()["remaining"], time.monotonic()
        rig.set_clock(seconds_off)
        time.sleep(2)
        rig.tiktok.drop()
        rig.wait_for_votes()
        passed, counted = time.monotonic() - began, before - rig.program.wall()["remaining"]
        require(abs(counted - passed - skipped) < 1.5, f"the countdown lost {counted:.1f} s in {passed:.1f} s")
        require(rig.owner.get("/").is_success, "the owner was logged out")
        yield f"{seconds_off:+} s off: the countdown lost {counted:.1f} s in {passed:.1f} s"
    before = rig.program.wall()["remaining"]
    rig.program.kill()
    rig.set_clock(-HOUR)
    rig.program.start()
    require(0 < rig.program.wall()["remaining"] < before + 1.5, "a restart on an earlier clock moved the countdown")
    yield rig.check_ledger()


def sleep(rig):
    """Both processes freeze, TikTok forgets the socket without closing it, and the clock is hours on at waking."""
    rig.go_on_air()
    processes = rig.processes()
    for process in processes:
        process.suspend()
    try:
        rig.tiktok.go_silent()
        time.sleep(12)  # Longer than a hung child is given.
        rig.set_clock(8 * HOUR)
        rig.tiktok.clock_ahead = 8 * HOUR * 1000
    finally:
        for process in processes:
            process.resume()
    yield f"votes again {rig.wait_for_votes():.1f} s after waking"
    require(rig.processes() == processes, "the sleep was taken for a hang")
    wait_for("the link", lambda: rig.program.wall()["connection"] == "connected")
    yield rig.check_ledger()
