"""A full disk and a locked database."""

import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

from bench.drill.crashes import EXIT_SECONDS
from bench.drill.rig import PATIENCE, Skipped, require, wait_for
from tests.support.show import run

FULL = "The disk is full"
LOCKED = "Another program has locked"


def full_disk(rig):
    """The data folder, with keys.json and the log, is a small tmpfs."""
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=24m", "drill", rig.data], capture_output=True).returncode:
        raise Skipped("needs Linux and the right to mount a tmpfs")
    rig.callback(subprocess.run, ["umount", "--lazy", rig.data])
    filler = rig.data / "filler"

    def fill():
        with suppress(OSError), filler.open("ab", buffering=0) as file:
            while file.write(bytes(65536)):
                pass
        return True

    fill()
    yield f"at the first start: {_refusal_to_start(rig, FULL)}"
    filler.unlink()
    rig.go_on_air()
    wait_for("the disk to stay full", lambda: fill() and FULL in rig.window())
    rig.wait_for_beranda(FULL)
    _require_refusal(rig, FULL)
    pairing = rig.program.client().get(rig.program.login_link(), params={"lang": "en"})
    require(FULL in pairing.text, f"pairing a device gave {pairing.status_code}")
    time.sleep(3)
    filler.unlink()
    yield f"on air: Beranda, the API and pairing say so; votes again {rig.wait_for_votes():.1f} s after it has room"
    rig.wait_for_beranda(FULL, shown=False)

    wait_for("the disk to stay full", lambda: fill() and rig.window().count(FULL) > 1)
    yield f"at Ctrl-C: {_interrupt_while_holding(rig)}"
    fill()
    said = len(rig.window())
    rig.program.launch()
    wait_for("a word on the full disk", lambda: FULL in rig.window()[said:])
    yield "at a later start: the window says so"
    rig.program.kill()
    filler.unlink()
    rig.program.start()
    yield rig.check_ledger()


def locked_database(rig):
    rig.go_on_air()
    with closing(sqlite3.connect(rig.database, timeout=PATIENCE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        rig.wait_for_beranda(LOCKED)
        _require_refusal(rig, LOCKED)
        time.sleep(3)
        other.execute("ROLLBACK")
        yield f"on air: Beranda and the API say so; votes again {rig.wait_for_votes():.1f} s after it is free"
        rig.wait_for_beranda(LOCKED, shown=False)

        other.execute("BEGIN IMMEDIATE")
        rig.wait_for_beranda(LOCKED)
        yield f"at Ctrl-C: {_interrupt_while_holding(rig)}"
        other.execute("ROLLBACK")
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        yield f"at start-up, even for reading: {_refusal_to_start(rig, LOCKED)}"
    with closing(sqlite3.connect(rig.database, timeout=PATIENCE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        rig.program.start()
        rig.wait_for_beranda(LOCKED)
    yield "at start-up, for writing: it starts, and Beranda says so"
    yield rig.check_ledger()


def _require_refusal(rig, words):
    answer = rig.program.api.post("/api/v1/wall/reset?lang=en")
    require(answer.status_code == 409 and words in answer.text, f"a command gave {answer.status_code}: {answer.text}")


def _refusal_to_start(rig, words):
    result = run("--data", rig.data, "--port", 0, "--no-browser")
    require(result.returncode and result.stderr.count("\n") == 1 and words in result.stderr, result.stderr)
    return result.stderr.strip()


def _interrupt_while_holding(rig):
    said = len(rig.window())
    rig.program.process.send_signal(signal.SIGINT)
    took = wait_for("the server to end", lambda: rig.program.process.poll() is not None)
    rig.in_time(took, EXIT_SECONDS)
    require("counted at the next start" in rig.window()[said:], "it did not say that held gifts were kept")
    rig.check_crashed_ledger()
    return f"gone in {took:.2f} s, saying: {rig.window().splitlines()[-1]}"
