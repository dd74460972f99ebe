"""Keeps the PC and its screen awake for as long as something lasts."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from runtime.hub import Hub, Subscription

log = logging.getLogger(__name__)


def _screen_kept_on() -> AbstractContextManager[object]:
    from wakepy import keep

    return keep.presenting(on_fail=lambda _: log.info("This system offers no way to keep the PC awake"))


@contextmanager
def awake_while(
    wanted: Callable[[], bool],
    hub: Hub,
    topic: str,
    kept_awake: Callable[[], AbstractContextManager[object]] = _screen_kept_on,
) -> Iterator[None]:
    """`wanted` is asked again whenever the topic changes. The system is called from a thread, as it can be slow."""
    changes, ended = Subscription(), threading.Event()

    def wait_until(awake: bool) -> bool:
        while not ended.is_set() and wanted() != awake:
            changes.wait(60)
        return not ended.is_set()

    def follow() -> None:
        while wait_until(awake=True):
            with kept_awake():
                wait_until(awake=False)

    with hub.subscribe(changes, [topic]):
        threading.Thread(target=follow, name="awake", daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            changes.wake()
