"""The wall's speed beside a stock TikTokLiveClient, against one stand-in.

uv run python -m bench.speed [throughput] [latency] [mix] [busy] [footprint] [history]
"""

import sys

from bench.speed import busy, footprint, history, latency, mix, throughput
from tests.support.tiktok_stand_in import StandIn

PARTS = {
    "throughput": throughput,
    "latency": latency,
    "mix": mix,
    "busy": busy,
    "footprint": footprint,
    "history": history,
}

missed = False
with StandIn() as tiktok:
    tiktok.go_live()
    for name in sys.argv[1:] or PARTS:
        print(name)
        for line, met in PARTS[name].measure(tiktok):
            print(f"  {line}{'  MISSED' if met is False else ''}", flush=True)
            missed |= met is False
sys.exit(missed)
