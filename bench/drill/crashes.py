"""kill -9 and Ctrl-C."""

import signal
import time
from collections import Counter
from contextlib import ExitStack, suppress

import psutil

from bench.drill.crowd import idle_connections, stalled_socket
from bench.drill.rig import is_gone, require, wait_for

EXIT_SECONDS = 2


def kills(rig, count):
    """One in five lands while the server is starting, or the child is connecting and reading its backlog."""
    rig.go_on_air()
    done, slowest = Counter(), 0
    while done.total() < count:
        if rig.chance.random() < 0.8:
            rig.wait_for_votes()
        time.sleep(rig.chance.uniform(0, 1))
        victim = rig.chance.choice(["server", "child"])
        if victim == "child":
            wait_for("a child", lambda: any(not is_gone(child) for child in rig.processes()[1:]))
        children = rig.processes()[1:]
        rig.program.kill() if victim == "server" else children[-1].kill()
        slowest = max(slowest, wait_for("the child to end", lambda: all(map(is_gone, children))))  # noqa: B023
        wait_for("the stand-in to notice", lambda: not rig.tiktok.clients)
        if victim == "server":
            rig.check_crashed_ledger()
            rig.program.launch()
        done[victim] += 1
    yield f"{done['server']} of the server, {done['child']} of the child; no child lasted over {slowest:.2f} s more"
    yield rig.check_ledger()


def ctrl_c(rig):
    rig.go_on_air()
    yield f"in a storm: {_interrupt(rig):.2f} s"
    rig.check_crashed_ledger()
    for _ in range(6):
        rig.program.launch()
        time.sleep(after := rig.chance.uniform(0.2, 2.5))
        yield f"{after:.1f} s into the start: {_interrupt(rig):.2f} s"
    rig.program.start()
    rig.wait_for_votes()
    with ExitStack() as held:
        idle_connections(held, rig.program.port, 100)
        for _ in range(8):
            held.enter_context(stalled_socket(rig.program.port, f"{rig.overlay}/socket"))
        time.sleep(3)
        yield f"with stalled sockets: {_interrupt(rig):.2f} s"
    rig.program.start()
    rig.wait_for_votes()
    rig.processes()[-1].suspend()
    yield f"with a hung child: {_interrupt(rig):.2f} s"
    rig.program.start()
    yield rig.check_ledger()
    yield f"idle: {_interrupt(rig):.2f} s"


def _interrupt(rig):
    """Returns the seconds until both processes are gone."""
    processes = rig.processes()
    processes[0].send_signal(signal.SIGINT)

    def all_gone():
        with suppress(psutil.NoSuchProcess):
            processes.extend(set(processes[0].children()) - set(processes))
        return all(map(is_gone, processes))

    took = wait_for("both processes to end", all_gone, step=0.02)
    rig.program.process.wait()
    rig.in_time(took, EXIT_SECONDS)
    require("Traceback" not in rig.window(), f"a traceback in the window:\n{rig.window()}")
    return took
