"""A month's pay from a long history, and the update that gives that history its earnings.

uv run python -m bench.pay [--gifts N] [--hosts N] [--keep DIR]

Counting a million made-up gifts takes a few minutes. `--keep` spares that on later runs.
"""

import logging
import shutil
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path
from statistics import median

import click

from bench.reports import timed
from bench.reports_history import fill
from runtime.folder import DATABASE_NAME
from storage.migrate import migrate
from tests.support.older_data import copy_as_0005
from tests.support.pay import SCHEME, earned_on, give, lock, page_of, payroll_on, undo
from tests.support.show import Program

PAGE_MS, UPDATE_SECONDS = 500, 30
MONTH = {"from": "2026-01-01", "to": "2026-01-31"}
LAST_LIVE_ENDS = round(datetime.fromisoformat("2026-02-01T01:00+07:00").timestamp() * 1000)


class Progress(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.times = []

    def emit(self, record):
        self.times.append(time.perf_counter())
        print(f"  {record.getMessage()}", flush=True)


@click.command()
@click.option("--gifts", default=1_000_000, show_default=True)
@click.option("--hosts", default=50, show_default=True, type=click.IntRange(2, 56))
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the history here, and use it again.")
def main(gifts, hosts, keep):
    print(f"{gifts:,} gifts and {hosts} hosts in the 31 lives of one month")
    missed = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        old, data = (keep or folder) / f"pay-{gifts}-{hosts}.db", folder / "data"
        if not old.exists():
            fill(folder / "today", gifts, 31, until=LAST_LIVE_ENDS, hosts=hosts)
            copy_as_0005(folder / "today" / DATABASE_NAME, old)
            shutil.rmtree(folder / "today")
        data.mkdir()
        shutil.copyfile(old, data / DATABASE_NAME)
        for line, met in (*update(data), *payday(data, hosts)):
            print(f"{line}{'  MISSED' if met is False else ''}")
            missed |= met is False
    sys.exit(missed)


def update(data):
    logging.getLogger("storage").addHandler(progress := Progress())
    began = time.perf_counter()
    migrate(data / DATABASE_NAME)
    times = [began, *progress.times, time.perf_counter()]
    seconds, silence = times[-1] - began, max(map(float.__sub__, times[1:], times))
    yield f"update, with its backup: {seconds:.1f} s (target {UPDATE_SECONDS} s)", seconds <= UPDATE_SECONDS
    yield f"  {len(progress.times)} lines of progress, at most {silence:.1f} s apart", None


def payday(data, hosts):
    with Program(data) as program:
        owner = program.owner()
        owner.timeout = 300
        owner.post("/reports/zone", data={"zone": "Asia/Jakarta"}).raise_for_status()
        owner.post("/pay/schemes", data=SCHEME | {"since": MONTH["from"]}).raise_for_status()
        yield opening(owner, "the month's pay", "/pay", **MONTH)
        yield opening(owner, "a host's pay", "/pay/host", host="Ayu", **MONTH)
        yield opening(owner, "the month's report", "/reports", **MONTH)
        yield opening(owner, "its top supporters, which load after it", "/reports/supporters", None, **MONTH)
        yield opening(owner, "the XLSX", "/pay/pay.xlsx", None, **MONTH)

        paid = {host: figures["diamonds"] for host, figures in payroll_on(page_of(owner, "/pay", **MONTH)).items()}
        earned = earned_on(page_of(owner, "/reports", **MONTH | {"to": "2026-02-01"}))
        agrees = len(paid) == hosts and paid == {host: earned[host] for host in earned if host}
        yield f"{len(paid)} hosts are paid for {sum(paid.values()):,} diamonds, as the report has it", agrees

        began = time.perf_counter()
        given = give(owner, {"live": 1}, "Ayu", "Bima").raise_for_status()
        yield f"correcting every gift of a live: {time.perf_counter() - began:.1f} s", None
        yield f"undoing that: {timed(lambda: undo(owner, given).raise_for_status()):.1f} s", None
        lock(owner, MONTH).raise_for_status()
        yield opening(owner, "the locked month", "/pay", **MONTH)


def opening(owner, name, path, target=PAGE_MS, **query):
    times = [1000 * timed(lambda: page_of(owner, path, **query)) for _ in range(5)]
    line = f"{name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms"
    return (f"{line} (target {target} ms)", max(times) <= target) if target else (line, None)


if __name__ == "__main__":
    main()
