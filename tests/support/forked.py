"""Our real processes, forked from one that has spent the seconds it takes to import them. Windows starts them anew."""

import atexit
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from importlib import import_module
from multiprocessing.connection import Connection, wait

from connectors.tiktok import process
from services.reports.exports import downloads
from tests.support.show import PATIENCE, Program, run

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_TIKTOK = "connectors.tiktok.child"
_reaping = threading.Lock()  # multiprocessing tells an exit status to one thread only, and each start asks too.


def fork_children(patch):
    """Those of an app in this process: TikTok's and the exports'."""
    if CAN_FORK:
        multiprocessing.set_forkserver_preload(["tests.support.preloaded"])
        patch.setattr(process, "start_child", _fork_child)
        patch.setattr(downloads, "start_child", _fork_child)


def preload():
    """Or the first test to fork waits for it, which on a busy machine can outlast its patience."""
    if CAN_FORK:
        _Forked(int, streams={}).wait()


def run_forked(*arguments):
    if not CAN_FORK:
        return run(*arguments)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as out, tempfile.TemporaryFile("w+", encoding="utf-8") as err:
        command = _Forked(_command, arguments, streams={1: out, 2: err})
        try:
            status = command.wait(4 * PATIENCE)
        finally:
            command.kill()
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(arguments, status, out.read(), err.read())


class ForkedProgram(Program):
    run = staticmethod(run_forked)

    def spawn(self, arguments, output):
        if not CAN_FORK:
            return super().spawn(arguments, output)
        return _Forked(_server, arguments, self.environment, streams={1: output, 2: output})


class _Forked:
    """As much of `Popen` as is used. `streams` are the files that it gets, by descriptor."""

    def __init__(self, main, *arguments, streams, closing=(), method="forkserver"):
        with _reaping, ExitStack() as lent:
            ends = {fd: lent.enter_context(Connection(os.dup(file.fileno()))) for fd, file in streams.items()}
            self._process = multiprocessing.get_context(method).Process(
                target=_enter, args=(main, arguments, ends, closing), daemon=True
            )
            self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        with _reaping:
            return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        if not wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self._process.name, timeout)
        with _reaping:
            self._process.join()
        return self.poll()


def _fork_child(module, *, stderr=None, method="forkserver", low_priority=False):
    (commands, to_child), (from_child, events) = _pipe(), _pipe()
    with commands, events:
        streams = {0: commands, 1: events} | ({2: stderr} if stderr else {})
        inherited = (to_child, from_child) if method == "fork" else ()
        child = _Forked(_main_of, module, streams=streams, closing=inherited, method=method)
    child.stdin, child.stdout = to_child, from_child
    return child


def _pipe():
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


def _enter(main, arguments, ends, closing):
    for fd, end in ends.items():
        os.dup2(end.fileno(), fd)
    for file in (*ends.values(), *closing):
        file.close()
    sys.stdin = os.fdopen(0, closefd=False)  # multiprocessing has closed it.
    main(*arguments)


def _main_of(module):
    import_module(module).main()


def _command(arguments):
    sys.argv[1:] = map(str, arguments)
    try:
        _main_of("panggung")
    finally:
        atexit._run_exitfuncs()  # multiprocessing would skip them, and the log's last lines with them.


def _server(arguments, environment):
    """Its first TikTok child is forked beforehand, since that is safe only while there are no threads."""
    os.environ.update(environment)
    multiprocessing.current_process().daemon = False  # Or it may have no child.
    waiting, start_child = [_fork_child(_TIKTOK, method="fork")], process.start_child
    process.start_child = lambda module: waiting.pop() if waiting else start_child(module)
    _command(arguments)
