"""Whether Perang Kilat is fair: uv run python bench/blitz_balance.py [--sieges N] [--quiet]

Plays whole seeded sieges at the default times, on every core: N between equal crowds, and N in which one side has
twice the viewers. Every viewer behaves alike: they enlist in the first minutes, and now and then give an order, like
or send a gift. With --quiet they only enlist. The default of 1,000 takes several minutes.
"""

import argparse
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from typing import NamedTuple

from games.siege.blitz import play
from games.siege.blitz.state import Viewer
from games.siege.blitz.times import Times
from games.siege.settings import SECOND
from games.siege.state import SIDES, other

CROWDS = (4, 8, 15, 30, 100)  # Of the smaller side, in turn.
# What a viewer does in a second, by chance.
ORDERS, LIKES, GIFTS = 1 / 60, 1 / 10, 1 / 400
WORTHS = (1, 1, 1, 1, 1, 5, 10, 30, 99, 500)


class Outcome(NamedTuple):
    winner: str
    captures: int
    lead_changes: int
    played: float


def siege(seed, crowds, quiet):
    chance, times = random.Random(seed), Times()
    blitz = play.begin(times, chance.random)
    coming = [(chance.expovariate(1 / 30) * SECOND, side) for side in SIDES for _ in range(crowds[side])]
    coming.sort(reverse=True)
    viewers, captures, lead_changes, leader = [], 0, 0, 0
    for now in range(0, times.length + 1, SECOND):
        holder = blitz.siege.holder
        play.advance(blitz, now)
        captures += blitz.siege.holder not in (None, holder)
        lead = blitz.siege.points("attack") - blitz.siege.points("defence")
        lead_changes, leader = lead_changes + (lead * leader < 0), lead or leader
        while coming and coming[-1][0] <= now:
            play.enlist(blitz, Viewer(str(len(viewers))), coming.pop()[1], now)
            viewers.append(blitz.soldiers[str(len(viewers))])
        for soldier in () if quiet else viewers:
            act(blitz, soldier, chance)
    return Outcome(blitz.siege.winner, captures, lead_changes, mean(one.entered_at is not None for one in viewers))


def act(blitz, soldier, chance):
    roll = chance.random()
    if roll < GIFTS:
        play.reward_gift(blitz, soldier, chance.choice(WORTHS))
    elif roll < GIFTS + ORDERS:
        soldier.stance = chance.choice(("charge", "guard"))
    elif roll < GIFTS + ORDERS + LIKES:
        play.heal(blitz, soldier, chance.randint(1, 15))


def case(seed, times_as_many, quiet):
    """Returns whether the side that is watched won. Between unequal crowds that is the larger, on each side in turn."""
    size, watched = CROWDS[seed % len(CROWDS)], SIDES[seed % 2 if times_as_many > 1 else 0]
    outcome = siege(seed, {watched: size * times_as_many, other(watched): size}, quiet)
    return size, outcome.winner == watched, outcome


def report(title, results):
    share = 100 * sum(won for _, won, _ in results) / len(results)
    print(f"{title}: {share:.1f}% of {len(results)}")
    for size in CROWDS:
        _, wins, outcomes = zip(*(result for result in results if result[0] == size), strict=True)
        captures, changes, played = (mean(outcome[n] for outcome in outcomes) for n in (1, 2, 3))
        print(
            f"  against {size:3}: {mean(wins):4.0%}   the banner is taken {captures:.1f} times, "
            f"the lead changes {changes:.1f} times, {played:.0%} get to play",
            flush=True,
        )
    return share


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sieges", type=int, default=1000, help="at least 5")
    parser.add_argument("--quiet", action="store_true")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:

        def run(count, times_as_many):
            return list(pool.map(case, range(count), [times_as_many] * count, [options.quiet] * count))

        equal = report("Equal crowds, the attack wins (target 45 to 55%)", run(options.sieges, 1))
        double = report("Twice the viewers win (target at least 75%)", run(options.sieges, 2))
    sys.exit(0 if 45 <= equal <= 55 and double >= 75 else "Off target")


if __name__ == "__main__":
    main()
