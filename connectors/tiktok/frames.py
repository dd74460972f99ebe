"""Opens the push frames that TikTok's socket carries, and reports what is in them."""

import logging
import zlib
from collections.abc import Callable, Iterable
from typing import Any

from google.protobuf.message import DecodeError

from connectors.tiktok import schema, wire
from connectors.tiktok.messages import DECODERS, Unreadable, decode
from services.live.events import GiftMessage, LiveEnded, LiveEvent

log = logging.getLogger(__name__)

MAX_FRAME = 16 * 2**20  # As sent, and again once inflated.
MAX_BATCH = 256

_METHODS = {method.encode(): method for method in DECODERS}
_GZIP = b"\x1f\x8b"  # No protobuf starts so, which makes it surer than the frame's header.


def clock_shift(their_now: int, our_now: float) -> int:
    return int(our_now * 1000) - their_now if their_now > 0 else 0


def client_frame(kind: bytes, payload: bytes, log_id: int = 0) -> bytes:
    frame = schema.WebcastPushFrame(log_id=log_id, payload_encoding=b"pb", payload_type=kind, payload=payload)
    return bytes(frame.SerializeToString())


class FrameReader:
    """One connection's messages, in order, up to the end of the live. They wait for `flush`, to travel together."""

    def __init__(self, report: Callable[[wire.Event], None], clock: Callable[[], float], resumed: bool = False) -> None:
        self.ended = False
        self.any_gift = False
        self._report = report
        self._clock = clock
        self._resumed = resumed  # The room is on again after an end, which its backlog may still hold.
        self._events: list[LiveEvent] = []
        self._skipped = 0

    def read_frame(self, data: bytes) -> bytes | None:
        """Returns the acknowledgement to send, if the frame asks for one."""
        try:
            frame = schema.WebcastPushFrame.FromString(data)
            if frame.payload_type != b"msg":
                return None
            result = schema.ProtoMessageFetchResult.FromString(_inflate(frame.payload))
        except (DecodeError, zlib.error, Unreadable) as error:
            self._skip(f"a frame of {len(data)} bytes: {error}")
            return None
        self.read_messages(
            _wanted(result.messages), clock_shift(result.now, self._clock()) if result.is_first else None
        )
        return client_frame(b"ack", result.internal_ext or b"-", frame.log_id) if result.need_ack else None

    def read_messages(self, messages: Iterable[tuple[str, bytes]], backlog_shift: int | None) -> None:
        for method, payload in messages:
            if self.ended:
                return
            try:
                message = decode(method, payload, backlog_shift)
            except Unreadable as error:
                self._skip(str(error))
                continue
            if isinstance(message, LiveEnded):
                self.ended = backlog_shift is None or not self._resumed
            elif message:
                self.any_gift |= isinstance(message, GiftMessage)
                self._events.append(message)
                if len(self._events) >= MAX_BATCH:
                    self.flush()

    def flush(self) -> None:
        if self._events:
            events, self._events = self._events, []
            self._report(wire.Heard(events))

    def _skip(self, what: str) -> None:
        self._skipped += 1
        if self._skipped <= 20 or self._skipped % 1000 == 0:  # A flood must not fill the disk.
            log.warning("Skipped %s (%d unreadable on this connection)", what, self._skipped)


def _wanted(envelopes: Any) -> list[tuple[str, bytes]]:
    return [(method, envelope.payload) for envelope in envelopes if (method := _METHODS.get(envelope.method))]


def _inflate(payload: bytes) -> bytes:
    if not payload.startswith(_GZIP):
        return payload
    inflater = zlib.decompressobj(wbits=31)
    inflated = inflater.decompress(payload, MAX_FRAME)
    if not inflater.eof:
        raise Unreadable("it is cut short, or inflates past the limit")
    return inflated
