"""kill -9 during solo turns."""

import time
from functools import partial

from bench.drill.rig import require, wait_for
from bench.drill.storm import HOSTS
from tests.support.tiktok_stand_in import SIGN

QUIET_SECONDS = 0.3  # Either side of a change of turn, so that there is no doubt whom each gift was for.


def turns(rig):
    rig.storm.stage = "a"
    rig.go_on_air(kind="solo")
    for victim in ("child", "server") * 2:
        _next_after_a_kill(rig, victim)
        rig.wait_for_votes()
    yield "4 changes of turn with gifts from before a kill still to come"
    answered = [_kill_during_next(rig) for _ in range(2)]
    yield f"2 kills within 20 ms of Berikutnya; {sum(answered)} answered first, and kept"
    yield rig.check_ledger()


def _next_after_a_kill(rig, victim):
    """Gifts that are recovered after the change belong to the turn in which they were sent."""
    signs = len(rig.tiktok.asked(SIGN))
    rig.program.kill() if victim == "server" else rig.processes()[-1].kill()
    wait_for("the stand-in to notice", lambda: not rig.tiktok.clients)
    time.sleep(0.2)
    with rig.storm.held():
        if victim == "server":
            rig.check_crashed_ledger()
            rig.program.start()
        time.sleep(QUIET_SECONDS)
        if len(rig.tiktok.asked(SIGN)) > signs:  # The link is back, and what is on its way goes by when it arrives.
            rig.wait_for_messages()
        rig.program.press("next")
        _follow_the_stage(rig, [_following(rig.storm.stage)])


def _kill_during_next(rig):
    with rig.storm.held():
        rig.wait_for_messages()
        answer = rig.kill_during(partial(rig.program.api.post, "/api/v1/wall/next"), within=0.02)
        stage = rig.storm.stage
        _follow_the_stage(rig, [_following(stage)] if answer else [stage, _following(stage)])
    rig.wait_for_votes()
    return answer is not None


def _follow_the_stage(rig, allowed):
    stage = rig.program.wall()["stage"]
    require(stage in allowed, f"slot {stage} is on stage, not {' or '.join(allowed)}")
    rig.storm.stage = stage
    time.sleep(QUIET_SECONDS)


def _following(slot):
    queue = list(HOSTS)
    return queue[(queue.index(slot) + 1) % len(queue)]
