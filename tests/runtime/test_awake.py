from contextlib import contextmanager

from runtime.awake import awake_while
from runtime.hub import Hub
from tests.support.waiting import wait_until


def test_the_pc_is_kept_awake_while_it_is_wanted_and_only_then():
    hub, story, wanted = Hub(), [], [False]

    @contextmanager
    def kept_awake():
        story.append("awake")
        yield
        story.append("free")

    with awake_while(lambda: wanted[0], hub, "live", kept_awake):
        for turn, wanted[0] in enumerate((True, False, True)):
            assert len(story) == turn
            hub.publish(["live"])
            wait_until(lambda turn=turn: len(story) > turn)
    wait_until(lambda: story == ["awake", "free", "awake", "free"])
