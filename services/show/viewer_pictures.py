"""Viewers' pictures. Each is fetched when it is first drawn, and only the latest few are kept, in memory."""

import logging
import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass

from games.refusal import Refused
from runtime.hub import Hub
from runtime.service import Batch
from services.live.events import GiftMessage, LiveBegan
from services.pictures.reencode import reencode
from storage.pictures import name_of

log = logging.getLogger(__name__)

VIEWER_PICTURES_TOPIC = "viewer_pictures"
KEPT = 200
ADDRESSES_KEPT = 1_000
FETCHERS = 3
TRIES = 3  # Each with another address, since TikTok's expire.


@dataclass(slots=True)
class _Picture:
    url: str
    tries: int = 1
    has_failed: bool = False
    name: str | None = None
    data: bytes = b""


class ViewerPictures:
    """Any thread may ask. Without `start`, as in a rehearsal, nobody has a picture."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._pictures: OrderedDict[str, _Picture] = OrderedDict()  # By viewer, the last drawn last.
        self._wanted: deque[_Picture] = deque(maxlen=KEPT)
        self._addresses: OrderedDict[str, str] = OrderedDict()  # The loop's own.
        self._is_running = False
        self._room: str | None = None

    def start(self, download: Callable[[str], bytes], hub: Hub) -> None:
        self._is_running = True
        for _ in range(FETCHERS):
            threading.Thread(target=self._fetch, args=[download, hub], name="viewer pictures", daemon=True).start()

    def stop(self) -> None:
        with self._changed:
            self._is_running = False
            self._changed.notify_all()

    def picture_of(self, viewer_id: str, avatar_url: str) -> str | None:
        """Its name, or None until it has arrived. Ask only for a face that is being drawn."""
        if not (avatar_url and self._is_running):
            return None
        with self._changed:
            known = self._pictures.get(viewer_id)
            if known is None or (known.has_failed and known.url != avatar_url and known.tries < TRIES):
                known = self._pictures[viewer_id] = _Picture(avatar_url, known.tries + 1 if known else 1)
                self._wanted.append(known)
                self._changed.notify()
            self._pictures.move_to_end(viewer_id)
            if len(self._pictures) > KEPT:
                self._pictures.popitem(last=False)
            return known.name

    def read(self, name: str) -> bytes | None:
        with self._changed:
            return next((picture.data for picture in self._pictures.values() if picture.name == name), None)

    def see_giver(self, batch: Batch, message: GiftMessage) -> None:
        """The counter's facts name a giver, but not where their picture is."""
        if url := message.viewer.avatar_url:
            self._addresses[message.viewer.id] = url
            self._addresses.move_to_end(message.viewer.id)
            if len(self._addresses) > ADDRESSES_KEPT:
                self._addresses.popitem(last=False)

    def address_of(self, viewer_id: str) -> str:
        """For the loop: of someone who gave lately."""
        return self._addresses.get(viewer_id, "")

    def begin_live(self, batch: Batch, event: LiveBegan) -> None:
        """A live can follow another with no end between them."""
        if event.room != self._room:
            self._room = event.room
            self.erase(batch, event)

    def erase(self, batch: Batch, cause: object) -> None:
        self._addresses.clear()
        with self._changed:
            self._pictures.clear()
            self._wanted.clear()

    def _fetch(self, download: Callable[[str], bytes], hub: Hub) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._wanted or not self._is_running)
                if not self._is_running:
                    return
                picture = self._wanted.pop()  # The latest is the likeliest to be on screen still.
            try:
                picture.data = reencode(download(picture.url), square=True)
            except Exception as problem:
                picture.has_failed = True
                log.log(logging.DEBUG if isinstance(problem, Refused) else logging.ERROR, "No picture: %r", problem)
            else:
                picture.name = name_of(picture.data)
                hub.publish([VIEWER_PICTURES_TOPIC])
