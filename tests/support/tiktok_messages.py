"""Made-up TikTok messages, encoded here by field number so that they owe nothing to the decoder under test."""

import base64
import gzip
import random
from functools import cache
from typing import NamedTuple

PICTURES = "https://p16-webcast.tiktokcdn.com"
ROSE = 5655


class Message(NamedTuple):
    """Unpacks into the arguments of `decode`."""

    method: str
    payload: bytes

    def step(self, at=0):
        """As a step of a replay script."""
        return {"at": at, "do": "tiktok", "method": self.method, "payload": base64.b64encode(self.payload).decode()}


def _varint(number):
    number &= (1 << 64) - 1
    out = bytearray()
    while number > 0x7F:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*out, number])


def encode(fields):
    """Protobuf from {number: int, str, bytes, dict or a list of those}. None, 0 and "" are left out."""
    out = []
    for number, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            if value in (None, 0, ""):
                continue
            if isinstance(value, int):
                out += [_varint(number << 3), _varint(value)]
                continue
            body = encode(value) if isinstance(value, dict) else value.encode() if isinstance(value, str) else value
            out += [_varint(number << 3 | 2), _varint(len(body)), body]
    return b"".join(out)


def user(id, name=None, handle=None, avatar=None):
    """A user's fields. Wherever a builder takes a user, a bare id will do."""
    return {
        1: int(id),
        3: f"Viewer {id}" if name is None else name,
        9: {1: f"{PICTURES}/avatar/{id}.png" if avatar is None else avatar},
        38: f"viewer{id}" if handle is None else handle,
    }


def _user(someone):
    return someone if someone is None or isinstance(someone, dict | bytes) else user(someone)


def gift(
    id=1,
    viewer=11,
    gift=ROSE,
    diamonds=1,
    count=1,
    *,
    group=0,
    end=False,
    type=None,
    name="Rose",
    picture=None,
    details=True,
    to_user=None,
    member=None,
    member_name="",
    sent=0,
    room=0,
    padded=False,
    extra=None,
):
    """A gift message. It is a combo if it has a `group`, unless `type` says otherwise.

    `sent` is in milliseconds on TikTok's clock. `padded` gives it the size (5 KB) and nesting of a real one.
    `extra` adds or replaces fields by number.
    """
    common = {1: "WebcastGiftMessage", 2: int(id), 3: int(room), 4: sent}
    sender = _user(viewer)
    about = {
        1: {1: f"{PICTURES}/gift/{gift}.png" if picture is None else picture},
        5: gift,
        11: (1 if group else 2) if type is None else type,
        12: diamonds,
        16: name,
    }
    if padded:
        of_common, of_sender, of_gift = _padding()
        common, sender, about = encode(common) + of_common, encode(sender) + of_sender, encode(about) + of_gift
    fields = {1: common, 2: gift, 5: count, 7: sender, 8: _user(to_user), 9: int(end), 11: int(group)}
    fields[15] = about if details else None
    if member is not None:
        fields |= {45: str(member), 46: int(member), 47: member_name}
    return Message("WebcastGiftMessage", encode(fields | (extra or {})))


@cache
def _padding():
    """What fills a real gift: badges, icons, and a display text that holds the whole sender a second time."""
    rng = random.Random(0)

    def image():
        path = rng.randbytes(16).hex()
        urls = [f"https://p{host}-webcast.tiktokcdn.com/img/{path}~tplv-obj.webp" for host in (16, 19)]
        return {1: urls, 2: f"webcast-va/{path}", 5: "#A3897C"}

    def badge():
        return {1: 4, 2: 20, 3: 8, 11: 1, 12: {1: "7138381", 2: "7138382", 5: "12"}, 23: {1: 4, 2: image(), 4: "12"}}

    sender = {10: image(), 11: image(), 22: {1: 210, 2: 48}, 46: rng.randbytes(38).hex()}
    sender[64] = [badge() for _ in range(5)]
    style = {1: "#ffffffff", 4: 400}
    pieces = [{1: 11, 2: style, 21: {1: user(1) | sender}}, {1: 12, 22: {1: ROSE}}, {1: 1, 11: "1"}]
    text = {1: "webcast_aweme_gift_send_message", 2: "{0:user} sent {1:gift} {2:string}", 3: style, 4: pieces}
    common = {6: 1, 7: "Viewer: gifted the host 1 Rose", 8: text}
    return encode(common), encode(sender), encode({2: "sent Rose", 4: 1000, 7: 1, 13: 1, 21: image(), 47: image()})


def control(action=3, id=0):
    """Actions: 1 paused, 2 resumed, 3 ended, 4 suspended."""
    return Message("WebcastControlMessage", encode({1: {1: "WebcastControlMessage", 2: id}, 2: action}))


def link(*linked, applied=()):
    """The guests on stage, and those only asking to be."""
    change = {1: [{1: _user(guest)} for guest in linked], 2: [{1: _user(guest)} for guest in applied]}
    return Message("WebcastLinkMessage", encode({1: {1: "WebcastLinkMessage"}, 2: 11, 20: change}))


def padded_user(id):
    """With the badges and pictures of a real one."""
    return encode(user(id)) + _padding()[1]


def _message(method, id, fields):
    return Message(method, encode({1: {1: method, 2: id}} | fields))


def chat(text="halo", viewer=11, id=0):
    return _message("WebcastChatMessage", id, {2: _user(viewer), 3: text})


def removal(ids=(), viewers=()):
    return _message("WebcastImDeleteMessage", 0, {2: list(ids), 3: list(viewers)})


def like(count=1, total=0, viewer=11, id=0):
    return _message("WebcastLikeMessage", id, {2: count, 3: total, 5: _user(viewer)})


def follow(viewer=11, id=0):
    return _message("WebcastSocialMessage", id, {2: _user(viewer), 4: 1})


def share(viewer=11, id=0):
    return _message("WebcastSocialMessage", id, {2: _user(viewer), 4: 3})


def viewer_count(now, so_far=0, id=0, top=()):
    return _message("WebcastRoomUserSeqMessage", id, {2: [{1: 1, 2: _user(one)} for one in top], 3: now, 7: so_far})


def join(viewer=11, id=0):
    return _message("WebcastMemberMessage", id, {2: _user(viewer), 10: 1})


def fetch_result(messages, extra=None, history=False):
    entries = [{1: method, 2: payload, 6: int(history)} for method, payload in messages]
    return encode({1: entries, 2: "cursor"} | (extra or {}))


def frame(*messages, compress=True, ack=None, history=False):
    """A push frame of messages. `ack` is a log id, which the client is asked to send back."""
    body = fetch_result(messages, {5: f"ext-{ack}", 9: 1} if ack else None, history)
    headers = [{1: "compress_type", 2: "gzip"}] if compress else []
    return encode({2: ack, 5: headers, 6: "pb", 7: "msg", 8: gzip.compress(body, 1) if compress else body})
