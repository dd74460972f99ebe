"""Opens the push frames that TikTok's socket carries, and reports what is in them."""

import logging
import zlib
from collections.abc import Callable, Iterable
from typing import Any

from google.protobuf.message import DecodeError

from connectors.tiktok import schema, wire
from connectors.tiktok.audience import READERS, AudienceReader
from connectors.tiktok.messages import DECODERS, Unreadable, decode
from runtime.shareable_log import SHAREABLE
from services.live.events import GiftMessage, LiveEnded, LiveEvent

log = logging.getLogger(__name__)

MAX_FRAME = 16 * 2**20  # As sent, and again once inflated.
MAX_BATCH = 256

_METHODS = {method.encode(): method for method in (*DECODERS, *READERS)}
_GZIP = b"\x1f\x8b"  # No protobuf starts so, which makes it surer than the frame's header.


def client_frame(kind: bytes, payload: bytes, log_id: int = 0) -> bytes:
    frame = schema.WebcastPushFrame(log_id=log_id, payload_encoding=b"pb", payload_type=kind, payload=payload)
    return bytes(frame.SerializeToString())


class FrameReader:
    """One connection's messages, in order, up to the end of the live. They wait for `flush`, to travel together."""

    def __init__(self, report: Callable[[wire.Event], None], clock: Callable[[], float], resumed: bool = False) -> None:
        self.ended = False
        self.any_message = False
        self.heard_at = clock()  # It stands still from an unreadable frame until the next frame of messages.
        self.unreadable_since: float | None = None
        self.unreadable_gifts = 0  # In a row.
        self._report = report
        self._clock = clock
        self._resumed = resumed  # The room is on again after an end, which its backlog may still hold.
        self._shift = 0  # Our clock minus TikTok's, in milliseconds.
        self._events: list[LiveEvent] = []
        self._audience = AudienceReader()
        self._skipped = 0

    def note_their_time(self, their_now: int) -> None:
        if their_now > 0:
            self._shift = int(self._clock() * 1000) - their_now

    def read_frame(self, data: bytes) -> bytes | None:
        """Returns the acknowledgement to send, if the frame asks for one."""
        try:
            frame = schema.WebcastPushFrame.FromString(data)
            if not frame.payload_type:
                raise Unreadable("it has no type")
            if frame.payload_type != b"msg":
                if self.unreadable_since is None:
                    self.heard_at = self._clock()
                return None
            result = schema.ProtoMessageFetchResult.FromString(_inflate(frame.payload))
        except (DecodeError, zlib.error, Unreadable) as error:
            self._skip(f"a frame of {len(data)} bytes: {error}")
            self.unreadable_since = self.unreadable_since or self._clock()
            return None
        self.heard_at, self.unreadable_since = self._clock(), None
        self.note_their_time(result.now)
        self._read_envelopes(result.messages, result.is_first)
        return client_frame(b"ack", result.internal_ext or b"-", frame.log_id) if result.need_ack else None

    def read_backlog(self, messages: Iterable[tuple[str, bytes]]) -> None:
        for method, payload in messages:
            self._read(method, payload, repeated=True)

    def flush(self) -> None:
        """The audience's news goes apart and second, so that no gift waits for it."""
        events, self._events = self._events, []
        for heard in (events, self._audience.take_news()):
            if heard:
                self._report(wire.Heard(list(heard)))

    def flush_sums(self) -> None:
        self.flush()  # Their timer can fire between a frame and its flush.
        if sums := self._audience.take_sums():
            self._report(wire.Heard(list(sums)))

    def _read_envelopes(self, envelopes: Any, is_backlog: bool) -> None:
        for envelope in envelopes:
            if method := _METHODS.get(envelope.method):
                self._read(method, envelope.payload, is_backlog or envelope.is_history)

    def _read(self, method: str, payload: bytes, repeated: bool) -> None:
        if self.ended:
            return
        if method in READERS:
            if not repeated:
                self.any_message = True
                self._audience.read(method, payload)
            return
        try:
            message = decode(method, payload, self._shift if repeated else None)
        except Unreadable as error:
            self.unreadable_gifts += 1
            self._skip(str(error))
            return
        if isinstance(message, LiveEnded):
            self.ended = not (repeated and self._resumed)
        elif message:
            if isinstance(message, GiftMessage):
                self.any_message, self.unreadable_gifts = True, 0
            self._events.append(message)
            if len(self._events) >= MAX_BATCH:
                self.flush()

    def _skip(self, what: str) -> None:
        self._skipped += 1
        if self._skipped <= 20 or self._skipped % 1000 == 0:  # A flood must not fill the disk.
            log.warning("Skipped %s (%d unreadable on this connection)", what, self._skipped, extra=SHAREABLE)


def _inflate(payload: bytes) -> bytes:
    if not payload.startswith(_GZIP):
        return payload
    inflater = zlib.decompressobj(wbits=31)
    inflated = inflater.decompress(payload, MAX_FRAME)
    if not inflater.eof:
        raise Unreadable("it is cut short, or inflates past the limit")
    return inflated
