import random
import re
from contextlib import closing

import pytest

from services.live.events import LiveEnded
from services.live.link import LiveLink
from services.reports.eraser import Eraser
from services.reports.exports import reading
from services.reports.exports.log import log_lines
from services.reports.use_cases import Reports
from services.show.shows import Shows
from services.world import World
from storage.reports import erasure
from tests.support.show import card, wait_until
from tests.support.tiktok_messages import gift, user


def play(show, live, gifts=30, kind="wall"):
    """Every name in it, and no other, holds "~LIVE~"."""
    rng = random.Random(live)
    step = card(name=kind, kind=kind)
    step["slots"][0]["side"], step["slots"][1]["side"] = "left", "right"
    show.put_card(step)
    show.begin_live(str(live))
    show.press("start")
    viewers = [user(n, f"~{live}~" + "x" * rng.randrange(30), f"~{live}~") for n in range(1, 40)]
    tap = {"member": 777, "member_name": f"~{live}~"}
    show.send(
        *(
            gift(n, rng.choice(viewers), rng.choice((5655, 5879)), group=n * (n % 2), **(tap if n % 5 == 0 else {}))
            for n in range(1, gifts + 1)
        )
    )
    show.part(LiveLink).report([LiveEnded()])
    show.advance(86_400)


def lives_named_on_disk(show):
    content = b"".join(path.read_bytes() for path in show.data.glob("panggung.db*") if not path.name.endswith("-shm"))
    return {int(number) for number in re.findall(rb"~(\d+)~", content)}


def wait_for_erasure(show):
    wait_until(lambda: not show.part(Reports).eraser.unfinished())


def received(show, live):
    with show.part(Reports).queries() as queries:
        report = queries.on_live(live)
        return report and report.statement.split.received


@pytest.mark.parametrize(
    ("seed", "sizes"), [(2, (3, 20, 70, 300) * 3), (3, (30, 2_500, 3, 700, 1_600, 70))], ids=["small", "large"]
)
def test_a_deleted_lives_names_are_gone_from_the_files_and_the_other_lives_are_untouched(show, seed, sizes):
    rng = random.Random(seed)
    kept = dict(enumerate(sizes, 1))
    for live, gifts in kept.items():
        play(show, live, gifts, rng.choice(("wall", "pk")))

    for live in rng.sample(list(kept), len(kept)):
        show.part(Reports).eraser.delete_live(live)
        del kept[live]
        assert received(show, live) is None
        wait_for_erasure(show)

        assert lives_named_on_disk(show) == set(kept)
        assert {live: received(show, live) for live in kept} == kept
    with show.part(World).database.reading() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM ledger").scalar() == erasure.FAR


def test_deleting_old_lives_spares_those_that_ended_later_or_are_still_on(show):
    play(show, 1)
    cut_off = show.clock.now()
    play(show, 2)
    show.begin_live("3")

    show.part(Reports).eraser.delete_before(cut_off)
    assert [received(show, live) for live in (1, 2, 3)] == [None, 30, 0]

    show.part(Reports).eraser.delete_before(cut_off * 2)
    assert [received(show, live) for live in (1, 2, 3)] == [None, None, 0]


def test_after_the_latest_live_is_deleted_its_room_begins_a_new_one(show):
    play(show, 1, kind="pk")
    show.part(Reports).eraser.delete_live(1)
    wait_for_erasure(show)
    services = show.part(Shows).edited
    assert (show.wall()["received"], services.view.feed) == (0, ())
    assert "~1~" not in repr(services.audience.view)

    play(show, 1, gifts=7, kind="pk")

    assert (received(show, 1), received(show, 2)) == (None, 7)
    assert "~1~" in repr(services.audience.view)


def test_erasing_that_a_stop_cut_short_goes_on_at_the_next_start(show):
    play(show, 1)
    play(show, 2)
    Eraser(show.part(Shows).edited).delete_live(1)  # One that was never started.
    assert lives_named_on_disk(show) == {1, 2}

    show.restart()
    wait_for_erasure(show)

    assert lives_named_on_disk(show) == {2}


def test_a_reader_delays_the_end_of_erasing_but_never_the_loop(show):
    play(show, 1)
    database = show.part(World).database
    with database.reading() as db:
        db.exec_driver_sql("SELECT count(*) FROM ledger").all()
        show.part(Reports).eraser.delete_live(1)
        play(show, 2)
        assert show.part(Reports).eraser.unfinished() == (1,)
    wait_for_erasure(show)

    assert lives_named_on_disk(show) == {2}


def test_an_export_fails_rather_than_end_short_when_its_live_is_deleted(show, monkeypatch):
    monkeypatch.setattr(reading, "STRETCH", 5)
    play(show, 1)
    with closing(reading.ExportSource(show.part(World).database.path)) as reader:
        lines = log_lines(reader, 1)
        next(lines), next(lines)
        show.part(Reports).eraser.delete_live(1)

        with pytest.raises(reading.LiveDeleted):
            list(lines)


def test_erasing_never_touches_a_live_that_is_not_marked_as_deleted(show):
    """As when a backup is restored while its live is being erased."""
    play(show, 1)

    assert not show.part(World).loop.call(lambda batch: erasure.erase_some(batch.db, 1))
    assert received(show, 1) == 30
