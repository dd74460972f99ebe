import io
import logging
import threading

from runtime.log import MAX_UNSHOWN_LINES, Window
from tests.support.waiting import PATIENCE


def test_a_frozen_console_holds_up_nobody_who_logs():
    thawed = threading.Event()

    class Console(io.StringIO):
        def write(self, text):
            thawed.wait(PATIENCE)
            return super().write(text)

    console = Console()
    window = Window(console)
    for number in range(3 * MAX_UNSHOWN_LINES):
        window.handle(logging.makeLogRecord({"msg": f"warning {number}\nTraceback"}))
    assert console.getvalue() == ""

    thawed.set()
    window.finish()
    lines = console.getvalue().splitlines()
    assert lines[0].endswith("warning 0")
    assert len(lines) <= MAX_UNSHOWN_LINES + 1
