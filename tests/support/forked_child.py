"""The real TikTok child, forked from a process that has spent the seconds it takes to import the library."""

import multiprocessing
import os
import subprocess

from connectors.tiktok import child, process


def fork_tiktok_children(patch):
    if "forkserver" in multiprocessing.get_all_start_methods():
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(["connectors.tiktok.follower", __name__])
        forkserver.ensure_running()
        patch.setattr(process, "start_child", lambda module: _Forked())


class _Forked:
    """As much of `Popen` as the link uses."""

    def __init__(self):
        context = multiprocessing.get_context("forkserver")
        (commands, to_child), (from_child, events) = context.Pipe(duplex=False), context.Pipe(duplex=False)
        with commands, to_child, from_child, events:
            self._process = context.Process(target=_run, args=(commands, events), daemon=True)
            self._process.start()
            self.stdin = os.fdopen(os.dup(to_child.fileno()), "wb")
            self.stdout = os.fdopen(os.dup(from_child.fileno()), "rb")
        self.kill = self._process.kill

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired(child.__name__, timeout)


def _run(commands, events):
    os.dup2(commands.fileno(), 0)
    os.dup2(events.fileno(), 1)
    child.main()
