"""The audience's messages, from the stand-in through the real client."""

import time

from connectors.tiktok import wire
from connectors.tiktok.audience import MAX_COMMENT_LENGTH, MAX_WAITING
from connectors.tiktok.frames import FrameReader
from services.live.events import Comment, CommentsRemoved, Follow, GiftMessage, Likes, RoomLikes, Share, ViewerCount
from tests.support import tiktok_messages as made_up
from tests.support.tiktok_messages import chat, frame, gift, join, like, removal, share, viewer_count
from tests.support.waiting import wait_until


def test_the_audience_is_read_once_and_not_from_a_backlog_or_history(tiktok, heard, follow):
    tiktok.go_live()
    tiktok.push(chat("backlog"), like(50, 9999))
    follow()
    tiktok.wait_for_client()
    tiktok.send(frame(chat("history"), made_up.follow(5), history=True))
    tiktok.push(
        *(chat("Ayu 🌹", 11, id=1), chat("Ayu 🌹", 11, id=1), chat(" ", 12), removal([1], [12]), join(15)),
        *(like(3, 500, 11, id=2), like(3, 500, 11, id=2), like(4, 20, 11, id=3), like(1, 30, 12)),
        *(made_up.follow(13), share(14), viewer_count(70, 900), viewer_count(60, 901)),
    )
    wait_until(lambda: ViewerCount(60) in heard.audience)

    comment, removed, followed, shared, *likes, total, _ = heard.audience
    assert (comment.viewer.name, comment.text, comment.id) == ("Viewer 11", "Ayu 🌹", "1")
    assert (removed, total) == (CommentsRemoved(("1",), ("12",)), RoomLikes(500))
    assert [(type(event), event.viewer.id) for event in (followed, shared)] == [(Follow, "13"), (Share, "14")]
    assert [(event.viewer.id, event.count) for event in likes] == [("11", 7), ("12", 1)]


def test_a_flood_is_bounded_and_follows_the_gift_that_came_last():
    events = []
    reader = FrameReader(lambda event: events.extend(wire.live_events_in(event)), time.time)
    viewers = range(1, 2 * MAX_WAITING)
    reader.read_frame(frame(*(chat("a" * 999, id) for id in viewers), *(like(1, id, id) for id in viewers), gift()))
    reader.flush()
    reader.flush_sums()
    assert list(map(type, events)) == [GiftMessage, *[Comment] * MAX_WAITING, *[Likes] * MAX_WAITING, RoomLikes]
    assert (len(events[1].text), events[-1].total) == (MAX_COMMENT_LENGTH, viewers[-1])


def test_likes_do_not_overtake_a_frame_that_is_read_but_not_yet_flushed():
    events = []
    reader = FrameReader(lambda event: events.extend(wire.live_events_in(event)), time.time)
    reader.read_frame(frame(like(1, 1, 11), chat("merah", 11), gift()))
    reader.flush_sums()
    assert list(map(type, events)) == [GiftMessage, Comment, Likes, RoomLikes]
