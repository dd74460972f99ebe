"""Python loads this into the drill's server and child. Their system clock is then off by the seconds in a file."""

import mmap
import os
import struct
import time
from pathlib import Path

with Path(os.environ["DRILL_SKEW"]).open("rb") as file:
    _skew = mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)
_true_time_ns = time.time_ns

time.time_ns = lambda: _true_time_ns() + struct.unpack("q", _skew)[0] * 10**9
time.time = lambda: time.time_ns() / 10**9
