"""The real command on air against the stand-in, with an overlay and the API watching it."""

import json
import random
import shutil
import sqlite3
import struct
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
from msgspec.structs import replace
from websockets.exceptions import WebSocketException

from bench.drill.storm import HOSTS, STICKERS, Storm
from services.world import DATABASE_NAME
from storage.keys import KeyFile
from tests.support.pay import earned_on, page_of, payroll_on
from tests.support.show import Program, card
from tests.support.tiktok_stand_in import StandIn, listed_gift

PATIENCE = 90


class Failed(Exception):
    pass


class Skipped(Exception):
    pass


def require(holds, otherwise):
    if not holds:
        raise Failed(otherwise)


def wait_for(what, condition, step=0.05):
    """Returns how many seconds it took."""
    began = time.monotonic()
    while not condition():
        require(time.monotonic() - began < PATIENCE, f"waited {PATIENCE} s for {what}")
        time.sleep(step)
    return time.monotonic() - began


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Rig(ExitStack):
    def __init__(self, seed):
        super().__init__()
        self.chance = random.Random(seed)
        self.shown = Counter()  # The most votes that the overlay or the API has shown, by slot.
        self.updates = 0  # That the overlay has had.
        self.too_slow = []
        self.corrected = {}  # By the ledger's row: the host whom it was given to, or None for nobody.
        today, margin = datetime.now(UTC).date(), timedelta(days=3)  # Some drills move the clock.
        self.dates = {"from": str(today - margin), "to": str(today + margin)}
        self.folder = Path(self.enter_context(TemporaryDirectory(prefix="panggung-drill-")))
        self.data = self.folder / "data"
        self.data.mkdir()
        self.database = self.data / DATABASE_NAME
        self.tiktok = self.enter_context(StandIn())
        self.tiktok.gifts = [listed_gift(id, slot, price) for slot, (id, price) in STICKERS.items()]
        self.storm = Storm(self.tiktok, random.Random(seed))
        self._closing = threading.Event()
        self._skew = self.folder / "skew"
        self._skew.write_bytes(bytes(8))

    def go_on_air(self, **settings):
        KeyFile(self.data).change(lambda keys: replace(keys, sign_api_key="drill"))  # So that no quota applies.
        environment = {"PYTHONPATH": str(Path(__file__).with_name("skew")), "DRILL_SKEW": str(self._skew)}
        self.program = self.enter_context(Program(self.data, tiktok_url=self.tiktok.url, environment=environment))
        self.callback(self.storm.stop)
        self.callback(self._closing.set)
        self.tiktok.go_live()
        self.program.put_card(card(*HOSTS.values(), "Eka", name="Earlier"))
        self.program.put_card(card(*HOSTS.values(), **({"mode": "unlimited"} | settings)))
        self.program.connect()
        if settings.get("mode") == "timed":
            self.program.press("start")
        self.overlay = self.program.wall()["overlay"]
        self.owner = self.program.owner()
        self.storm.start()
        for watch in (self._watch_overlay, self._watch_api):
            threading.Thread(target=self._keep, args=[watch], daemon=True).start()
        self.wait_for_votes()

    def processes(self):
        """The server, then its child if it has one."""
        server = psutil.Process(self.program.process.pid)
        return [server, *server.children(recursive=True)]

    def stop(self):
        self.program.process.terminate()
        self.program.process.wait(PATIENCE)

    def kill_during(self, request, within, once=lambda: True):
        """Kills the server in a request, within so many seconds of a condition, and restarts it. Returns any answer."""
        with ThreadPoolExecutor(1) as pool:
            asked = pool.submit(request)
            wait_for("the moment to kill", lambda: once() or asked.done(), step=0.001)
            time.sleep(self.chance.uniform(0, within))
            self.program.kill()
        wait_for("the stand-in to notice", lambda: not self.tiktok.clients)
        self.check_crashed_ledger()
        self.program.start()
        with suppress(httpx.TransportError):
            return asked.result()

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute(sql, values).fetchall()

    def wait_for_messages(self):
        """Until all that the storm has sent so far is stored. Returns how many seconds it took."""
        sent = self.storm.messages
        return wait_for("every message", lambda: self.query("SELECT count(*) FROM seen_messages")[0][0] >= sent)

    def in_time(self, seconds, allowed):
        """Fails the drill only at its end, so that the ledger is still checked on a busy machine."""
        if seconds > allowed:
            self.too_slow.append(f"{seconds:.2f} s is over {allowed} s")

    def set_clock(self, seconds_off):
        with self._skew.open("r+b") as file:
            file.write(struct.pack("q", seconds_off))

    def window(self):
        return self.program.output.read_text("utf-8")

    def wait_for_beranda(self, words, shown=True):
        return wait_for(
            f"Beranda on {words!r}", lambda: (words in self.owner.get("/?lang=en").text) == shown, step=0.25
        )

    def wait_for_votes(self):
        """Until the link is up and the overlay moves again. Returns how many seconds it took."""
        took, updates = wait_for("the link", lambda: self.tiktok.clients), self.updates
        return took + wait_for("votes on the overlay", lambda: self.updates > updates + 2)

    def check_crashed_ledger(self):
        """On a copy, so that recovering the real file is left to the server."""
        shown, copy = self.shown.copy(), self.folder / "copy.db"
        for suffix in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{self.database}{suffix}", f"{copy}{suffix}")
        ledger = _sound_ledger(copy)
        require(not shown - _by_slot(ledger), f"shown but not stored: {shown - _by_slot(ledger)}")
        require(not ledger - self.storm.truth(), f"stored but never sent: {ledger - self.storm.truth()}")

    def check_ledger(self):
        """Ends the storm and the round. Each gift must be stored once, for its slot and earner, and all sums agree."""
        self.wait_for_votes()
        self.storm.stop()
        with suppress(Failed):  # The comparison below says more.
            self.wait_for_messages()
        self.program.press("end")
        ledger, truth, wall = _sound_ledger(self.database), self.storm.truth(), self.program.wall()
        require(
            ledger == truth, f"lost {(truth - ledger).total()} diamonds, and counted {(ledger - truth).total()} extra"
        )
        credited = {HOSTS[slot]: diamonds for slot, diamonds in _by_slot(truth).items() if slot}
        require(wall["hosts"] == credited, f"the API says {wall['hosts']}, not {credited}")
        self.check_earnings()
        require("Traceback" not in self.window(), f"a traceback in the window:\n{self.window()}")
        sizes = f"{self.storm.messages} messages, {len(truth)} gifts, {truth.total()} diamonds"
        return f"ledger and earnings exact: {sizes}"

    def check_earnings(self):
        """After the storm. The API, Laporan and Gaji each keep or read sums of their own."""
        earned = Counter()
        for (_, _, earner), diamonds in self.storm.truth().items():
            earned[earner] += diamonds
        for row, earner, diamonds in self.query("SELECT id, earner, diamonds FROM ledger"):
            earned[earner] -= diamonds
            earned[self.corrected.get(row, earner)] += diamonds
        wall, payroll = self.program.wall(), payroll_on(page_of(self.owner, "/pay", **self.dates))
        told = {
            "the API": wall["earned"] | {None: wall["unowned"]},
            "Laporan": earned_on(page_of(self.owner, "/reports/lives/1")),
            "Gaji": {host: figures["diamonds"] for host, figures in payroll.items()} | {None: earned[None]},
        }
        for where, figures in told.items():
            require(Counter(figures) == earned, f"{where} gives earnings of {figures}, not {dict(earned)}")

    def _keep(self, watch):
        while not self._closing.wait(0.1):
            with suppress(OSError, RuntimeError, httpx.HTTPError, WebSocketException):  # The server is down.
                watch()

    def _watch_overlay(self):
        with self.program.socket(f"{self.overlay}/socket") as ws:
            for text in ws:
                if text.startswith("{"):
                    self._note({slot["id"]: int(slot["votes"]) for slot in json.loads(text)["slots"]})
                    self.updates += 1

    def _watch_api(self):
        self._note(self.program.wall()["votes"])

    def _note(self, votes):
        self.shown |= Counter(votes)


def _sound_ledger(path):
    with closing(sqlite3.connect(path)) as db:
        verdict = db.execute("PRAGMA integrity_check").fetchall()
        require(verdict == [("ok",)], f"integrity_check: {verdict}")
        sums = "SELECT viewer, slot, earner, sum(diamonds) FROM ledger WHERE outside IS NULL GROUP BY 1, 2, 3"
        return Counter({(viewer, slot, earner): diamonds for viewer, slot, earner, diamonds in db.execute(sums)})


def _by_slot(diamonds):
    totals = Counter()
    for (_, slot, _), amount in diamonds.items():
        totals[slot] += amount
    return totals
