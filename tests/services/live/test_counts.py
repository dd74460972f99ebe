from services.live.events import (
    Comment,
    Follow,
    LiveBegan,
    LiveEnded,
    NewFollower,
    Person,
    RoomLikes,
    Share,
    ViewerCount,
)
from services.live.link import LiveLink
from services.show.shows import Shows
from services.world import World
from storage.live.counts import Counts, load_counts
from tests.support.show import Show, card
from tests.support.waiting import wait_until

RINA, DIMAS = Person("11", "Rina"), Person("12", "Dimas")


def hear(show, *events):
    for event in events:
        show.part(Shows).real.play(event)


def stored(show, live):
    with show.part(World).database.reading() as db:
        return load_counts(db, live)


def test_each_viewer_counts_once_a_live_even_across_a_rollback_and_a_restart(show):
    show.begin_live()
    hear(show, Follow(RINA), Share(RINA), RoomLikes(900), RoomLikes(20), ViewerCount(70), ViewerCount(60))
    show.part(World).loop.reload()
    hear(show, Follow(RINA))
    show.restart()
    thanked = []
    show.part(Shows).real.events.add(NewFollower, lambda batch, event: thanked.append(event.viewer))
    hear(show, Follow(RINA), Follow(DIMAS), Share(RINA), ViewerCount(5))
    assert show.part(Shows).real.counts.view == Counts(1, 5, peak_viewers=70, likes=900, follows=2, shares=1)

    show.begin_live("2")
    hear(show, Follow(RINA), LiveEnded())
    assert thanked == [DIMAS, RINA]
    assert [stored(show, 1), stored(show, 2)] == [Counts(1, 0, 70, 900, 2, 1), Counts(2, follows=1)]


def test_the_audience_is_written_only_now_and_then_and_its_comments_never(show):
    show.put_card(card(comments=True))
    show.begin_live()
    log = show.part(World).database.path.with_suffix(".db-wal")
    before = log.read_bytes()
    hear(show, Comment(RINA, "rahasia"), RoomLikes(7), Follow(RINA), ViewerCount(3))
    assert log.read_bytes() == before

    show.advance(5)
    assert stored(show, 1) == Counts(1, 0, 3, 7, 1, 0)
    assert b"rahasia" not in log.read_bytes()


def test_what_the_next_live_overtook_does_not_count_in_it(show):
    show.begin_live("1")
    show.part(LiveLink).report([RoomLikes(900), LiveBegan("2"), RoomLikes(3)])
    assert wait_until(lambda: show.part(Shows).real.counts.view.likes) == 3


def test_the_demo_has_an_audience(tmp_path):
    with Show(tmp_path / "data", demo=True) as show:
        comments = []
        show.part(Shows).edited.events.add(Comment, lambda batch, comment: comments.append(comment))
        for _ in range(120):
            show.advance(1)
        live = show.api.get("/api/v1/live").json()
    assert comments
    assert all(live[name] > 0 for name in ("viewers", "likes", "follows"))
