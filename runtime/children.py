"""Starts one of our modules as a process of its own."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

NICENESS = 3  # Behind the server and OBS, but not starved on a busy machine.
_APP_ROOT = Path(__file__).resolve().parents[1]  # The checkout, or panggung/_app when installed.
# Not by PYTHONPATH, which the Windows package's isolated Python ignores.
_RUN = "import runpy, sys; sys.path.insert(0, sys.argv[1]); runpy.run_module(sys.argv[2], None, '__main__', True)"

if sys.platform == "win32":
    _DETACHED, _LOW_PRIORITY = subprocess.CREATE_NEW_PROCESS_GROUP, subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _DETACHED = _LOW_PRIORITY = 0


def start_child(module: str, *, low_priority: bool = False, stderr: IO[bytes] | None = None) -> subprocess.Popen[bytes]:
    """With pipes to and from it. Ctrl-C does not reach it, so the server can still read its last output."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", _RUN, str(_APP_ROOT), module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        start_new_session=True,
        creationflags=_DETACHED | (_LOW_PRIORITY if low_priority else 0),
    )
    if sys.platform != "win32" and low_priority:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process
