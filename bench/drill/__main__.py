"""uv run python -m bench.drill [--seed N] [--kills N] [DRILL...]"""

import resource
import signal
import sys
import time
import traceback
from functools import partial

import click

from bench.drill import comments, crashes, crowd, damage, disks, outages, payday, turns
from bench.drill.rig import Failed, Rig, Skipped, require

DRILLS = {
    "kills": crashes.kills,
    "turns": turns.turns,
    "corrections": payday.corrections,
    "pay-lock": payday.pay_lock,
    "comments": comments.comments,
    "ctrl-c": crashes.ctrl_c,
    "link": outages.link,
    "clock": outages.clock,
    "sleep": outages.sleep,
    "full-disk": disks.full_disk,
    "locked": disks.locked_database,
    "vanishing": damage.vanishing,
    "damaged": damage.damaged,
    "sockets": crowd.sockets,
    "crowds": crowd.crowds,
}


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--kills", default=100, type=click.IntRange(1, 1000), show_default=True)
@click.argument("names", nargs=-1, type=click.Choice(list(DRILLS)))
def main(seed, kills, names):
    """Run the named drills, or all of them."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would pass on a deaf ear.
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    drills = DRILLS | {"kills": partial(crashes.kills, count=kills)}
    verdicts = [_run(name, drills[name], seed) for name in names or drills]
    click.echo(", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in sorted(set(verdicts))))
    sys.exit("FAILED" in verdicts)


def _run(name, drill, seed):
    click.echo(name)
    began, verdict = time.monotonic(), "passed"
    try:
        with Rig(seed) as rig:
            for line in drill(rig):
                click.echo(f"  {line}")
            require(not rig.too_slow, "; ".join(rig.too_slow))
    except (Failed, Skipped) as reason:
        verdict = "FAILED" if isinstance(reason, Failed) else "skipped"
        click.echo(f"  {reason}")
    except Exception:
        verdict = "FAILED"
        traceback.print_exc()
    click.echo(f"  {verdict} in {time.monotonic() - began:.0f} s")
    return verdict


if __name__ == "__main__":
    main()
