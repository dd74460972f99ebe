"""Reads the audience's messages. There are a hundred for each gift, so the child sums and bounds them."""

from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from google.protobuf.message import DecodeError

from connectors.tiktok import schema
from connectors.tiktok.messages import read_person, read_text
from services.live.events import (
    AudienceEvent,
    Comment,
    CommentsRemoved,
    Follow,
    Likes,
    Person,
    RoomLikes,
    Share,
    ViewerCount,
)

MAX_COMMENT_LENGTH = 300
MAX_WAITING = 200  # Comments, and viewers whose likes are being summed, between two takings.
REMEMBERED_IDS = 10_000
_FOLLOW, _SHARE = 1, 3


class AudienceReader:
    def __init__(self) -> None:
        self._comments: deque[Comment] = deque(maxlen=MAX_WAITING)
        self._others: list[AudienceEvent] = []
        self._likers: dict[int, Person] = {}
        self._likes: Counter[int] = Counter()
        self._room_likes = self._room_likes_taken = 0
        self._viewers: int | None = None
        self._ids: set[int] = set()
        self._older_ids: set[int] = set()

    def read(self, method: str, payload: bytes) -> None:
        with suppress(DecodeError):
            message = getattr(schema, method).FromString(payload)
            if self._is_new(message.common.msg_id):
                READERS[method](self, message)

    def take_news(self) -> list[AudienceEvent]:
        """Comments, follows and shares. A removal comes after the comment that it takes back."""
        news = [*self._comments, *self._others]
        self._comments.clear()
        self._others.clear()
        return news

    def take_sums(self) -> list[AudienceEvent]:
        """Likes and the viewer count, if they changed."""
        sums: list[AudienceEvent] = [Likes(self._likers[id], count) for id, count in self._likes.items()]
        if self._room_likes > self._room_likes_taken:
            sums.append(RoomLikes(self._room_likes))
        if self._viewers is not None:
            sums.append(ViewerCount(self._viewers))
        self._likers, self._likes, self._viewers, self._room_likes_taken = {}, Counter(), None, self._room_likes
        return sums

    def _is_new(self, id: int) -> bool:
        if id in self._ids or id in self._older_ids:
            return False
        if len(self._ids) >= REMEMBERED_IDS:
            self._ids, self._older_ids = set(), self._ids
        if id:
            self._ids.add(id)
        return True

    def _comment(self, message: Any) -> None:
        user, id, text = message.user, message.common.msg_id, read_text(message.content)[:MAX_COMMENT_LENGTH]
        if user.id and text.strip():
            self._comments.append(Comment(read_person(user), text, str(id) if id else None))

    def _removal(self, message: Any) -> None:
        ids, viewers = (tuple(map(str, listed)) for listed in (message.delete_msg_ids, message.delete_user_ids))
        self._others.append(CommentsRemoved(ids, viewers))

    def _like(self, message: Any) -> None:
        self._room_likes = max(self._room_likes, message.total)
        user, count = message.user, message.count
        if (id := user.id) and count > 0:
            if id not in self._likers and len(self._likers) < MAX_WAITING:
                self._likers[id] = read_person(user)
            if id in self._likers:
                self._likes[id] += count

    def _social(self, message: Any) -> None:
        if message.user.id and message.action in (_FOLLOW, _SHARE):
            self._others.append((Follow if message.action == _FOLLOW else Share)(read_person(message.user)))

    def _viewer_count(self, message: Any) -> None:
        if message.total >= 0:
            self._viewers = message.total


# By TikTok's name for the message, which is its name in `schema` too.
READERS: dict[str, Callable[[AudienceReader, Any], None]] = {
    "WebcastChatMessage": AudienceReader._comment,
    "WebcastImDeleteMessage": AudienceReader._removal,
    "WebcastLikeMessage": AudienceReader._like,
    "WebcastSocialMessage": AudienceReader._social,
    "WebcastRoomUserSeqMessage": AudienceReader._viewer_count,
}
