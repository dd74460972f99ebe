import time
from statistics import median

from bench.speed.load import Storm, deliver, megabytes, on_air
from tests.support.chromium import OVERLAY, chromium

STARTS = 5
HOURS = 6
GIFTS_AN_HOUR = 36_000  # Ten a second, about the peak of a real live.


def measure(tiktok):
    with on_air(tiktok) as program, chromium() as browser:
        browser.new_page().goto(program.login_link())
        browser.new_page(viewport=OVERLAY).goto(program.url + program.wall()["overlay"])
        storm, memory = Storm(), []
        for _ in range(HOURS):
            for _ in range(10):
                frames = storm.frames(GIFTS_AN_HOUR // 10)
                deliver(program, tiktok, frames, storm.sent)
            memory.append(megabytes(program))
        start = median(_seconds_to_first_page(program) for _ in range(STARTS))

    yield f"Start to Beranda, with {storm.sent:,} gifts stored: {start:.2f} s (at most 2)", start <= 2
    by_hour = ", ".join(f"{value:.0f}" for value in memory)
    yield f"Memory of both processes after each hour: {by_hour} MB (at most 200)", max(memory) <= 200
    growth = memory[-1] - memory[1]
    yield f"Growth from the second hour to the last: {growth:+.1f} MB (under 5)", growth < 5


def _seconds_to_first_page(program):
    owner = program.owner()
    program.process.terminate()
    program.process.wait()
    began = time.perf_counter()
    program.start()
    owner.get("/").raise_for_status()
    return time.perf_counter() - began
