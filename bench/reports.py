"""Reports with a long history: spread over a year of lives, and all in one.

uv run python -m bench.reports [--gifts N] [--lives N]... [--keep DIR]
"""

import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import median

import click
import psutil
from websockets.sync.client import connect

from bench.reports_history import fill
from bench.speed.latency import p95
from tests.support.show import Program, card
from tests.support.tiktok_messages import gift
from tests.support.tiktok_stand_in import StandIn

PAGE_MS, RESTART_SECONDS = 500, 3
DELAY_ALLOWED_MS = 10  # Added to the overlay's 95th percentile.
QUIET_SECONDS, GAP = 8, 0.1
ALL_DATES = "from=1970-01-02&to=2999-12-31"
PAGES = {
    "latest month": "",
    "all dates": f"?{ALL_DATES}",
    "a live": "/lives/1",
    "a round": "/rounds/1",
    "ledger": "/gifts",
    "search, many found": "/gifts?q=sari",
    "search, none found": "/gifts?q=nobody",
}
_ids = count(1)


@click.command()
@click.option("--gifts", default=1_000_000, show_default=True)
@click.option("--lives", "spreads", multiple=True, default=(365, 1), show_default=True)
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the histories here, and use them again.")
def main(gifts, spreads, keep):
    missed = False
    for lives in spreads:
        print(f"{gifts:,} gifts, lives: {lives}")
        with tempfile.TemporaryDirectory() as folder:
            for line, met in measure(Path(folder, "data"), gifts, lives, keep):
                print(f"  {line}{'  MISSED' if met is False else ''}", flush=True)
                missed |= met is False
    sys.exit(missed)


def measure(data, gifts, lives, keep):
    history = keep / f"{gifts}-in-{lives}" if keep else data
    if not history.exists():
        began = time.perf_counter()
        fill(history, gifts, lives, until=round(time.time() * 1000))
        yield f"counted and stored: {gifts / (time.perf_counter() - began):,.0f} gifts a second", None
    if keep:
        shutil.copytree(history, data)
    with StandIn() as tiktok, Program(data, tiktok_url=tiktok.url) as program:
        program.kill()
        seconds = timed(program.start)
        yield f"restart: {seconds:.2f} s", seconds <= RESTART_SECONDS
        owner = program.owner()
        del owner.headers["HX-Request"]
        for name, path in PAGES.items():
            times = [1000 * timed(lambda p=path: owner.get(f"/reports{p}").raise_for_status()) for _ in range(5)]
            yield f"page, {name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms", max(times) <= PAGE_MS
        yield from during_a_live(program, owner, tiktok)


def during_a_live(program, owner, tiktok):
    program.put_card(card(mode="unlimited"))
    tiktok.go_live()
    program.connect()
    tiktok.wait_for_client()
    with connect(f"ws://127.0.0.1:{program.port}{program.wall()['overlay']}/socket", proxy=None) as overlay:
        _, quiet = overlay_delays(overlay, tiktok, lambda: time.sleep(QUIET_SECONDS))
        yield f"overlay, with nothing else going on: {summary(quiet)}", None
        works = {
            "XLSX": lambda: export(program, owner, f"/reports/report.xlsx?{ALL_DATES}&ticket=x"),
            "CSV": lambda: export(program, owner, f"/reports/gifts.csv?{ALL_DATES}&ticket=x"),
            "log": lambda: export(program, owner, "/reports/lives/1/log.jsonl?ticket=x"),
            "deleting": lambda: delete_a_live(owner),
        }
        for name, work in works.items():
            said, delays = overlay_delays(overlay, tiktok, work)
            yield f"{name}: {said}", None
            yield f"  overlay meanwhile: {summary(delays)}", p95(delays) <= p95(quiet) + DELAY_ALLOWED_MS


def overlay_delays(overlay, tiktok, work):
    """What `work` returns, and meanwhile the milliseconds from each gift's sending to the overlay's update."""
    delays = []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done() or len(delays) < 2:
            time.sleep(GAP)
            drain(overlay)
            began = time.perf_counter()
            tiktok.push(gift(id=next(_ids)))
            overlay.recv(timeout=30)
            delays.append(1000 * (time.perf_counter() - began))
        return working.result(), delays


def drain(overlay):
    try:
        while True:
            overlay.recv(timeout=0)
    except TimeoutError:
        pass


def export(program, owner, address):
    server, began = psutil.Process(program.process.pid), time.perf_counter()
    others, first_byte, next_look, size, memory, shown = set(server.children()), None, 0, 0, 0, set()
    with owner.stream("GET", address) as response:
        writers = set(server.children()) - others
        for piece in response.raise_for_status().iter_raw():
            size, seconds = size + len(piece), time.perf_counter() - began
            first_byte = first_byte or seconds
            if seconds >= next_look:
                next_look = seconds + 0.5
                shown.add(owner.get("/reports/downloads/x").text)
                memory = max(memory, megabytes(writers))
    return (
        f"{size / 1e6:.0f} MB in {time.perf_counter() - began:.1f} s, first byte after {first_byte:.1f} s, "
        f"{len(shown)} steps of progress, its process {memory:.0f} MB, the server {megabytes([server]):.0f} MB"
    )


def delete_a_live(owner):
    began = time.perf_counter()
    owner.delete("/reports/lives/1").raise_for_status()
    answered = time.perf_counter() - began
    while "still being erased" in owner.get("/reports/settings?lang=en").text:
        time.sleep(1)
    return f"out of the reports in {1000 * answered:.0f} ms, erased in {time.perf_counter() - began:.1f} s"


def megabytes(processes):
    try:
        return sum(process.memory_info().rss for process in processes) / 1e6
    except psutil.NoSuchProcess:
        return 0


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def summary(values):
    return f"p50 {median(values):.1f} ms, p95 {p95(values):.1f} ms, slowest {max(values):.0f} ms"


if __name__ == "__main__":
    main()
