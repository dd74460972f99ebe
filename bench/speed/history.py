"""CPU a gift in a young live and in one ten times as long. They take turns, since a machine's own speed drifts."""

from statistics import median

from bench.speed.load import Storm, deliver, on_air, processes
from tests.support.tiktok_stand_in import StandIn

BURST = 3_600
TURNS = 6
YOUNG_LIVES = 4
YOUNG_BURSTS = 3  # With half of its turns on top, a young live averages a tenth of the long one.
LONG_BURSTS = 60


class Live:
    def __init__(self, program, tiktok, bursts):
        self._program, self._tiktok, self.storm = program, tiktok, Storm()
        for _ in range(bursts):
            self.microseconds_a_gift()

    def microseconds_a_gift(self):
        frames, before = self.storm.frames(BURST), self._cpu_seconds()
        deliver(self._program, self._tiktok, frames, self.storm.sent)
        return (self._cpu_seconds() - before) / BURST * 1e6

    def _cpu_seconds(self):
        return sum(sum(process.cpu_times()[:2]) for process in processes(self._program))


def measure(tiktok):
    pairs = []
    with on_air(tiktok) as program, StandIn() as other_tiktok:
        other_tiktok.go_live()
        long = Live(program, tiktok, LONG_BURSTS)
        for _ in range(YOUNG_LIVES):
            with on_air(other_tiktok) as other_program:
                young = Live(other_program, other_tiktok, YOUNG_BURSTS)
                pairs += [(young.microseconds_a_gift(), long.microseconds_a_gift()) for _ in range(TURNS)]
    early, late = (median(costs) for costs in zip(*pairs, strict=True))
    growth = median(late / early for early, late in pairs) - 1
    yield f"CPU a gift: {early:.0f} µs, and {late:.0f} µs with ten times the history or more", None
    yield f"Median growth over {len(pairs)} pairs of bursts: {growth:+.0%} (within 15%)", growth <= 0.15
