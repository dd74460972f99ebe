import dataclasses
import gzip
import random
import time

import pytest

from connectors.tiktok import schema, wire
from connectors.tiktok.frames import MAX_FRAME, FrameReader
from connectors.tiktok.messages import GIFT, Unreadable, decode
from services.live.events import GiftInfo, GiftMessage, GuestsSeen, LiveEnded, Person
from tests.support.tiktok_messages import (
    chat,
    control,
    encode,
    follow,
    frame,
    gift,
    like,
    link,
    removal,
    user,
    viewer_count,
)


@pytest.fixture
def proto():
    from TikTokLive import proto  # It takes seconds, which every worker would spend as it collects.

    return proto


def assert_same_fields(ours, theirs):
    their_fields = {field.name: field.metadata["betterproto"] for field in dataclasses.fields(theirs)}
    for name, (number, declared) in schema.FIELDS[ours].items():
        kind, field = declared.removesuffix("[]"), their_fields[name]
        assert (field.number, field.repeated) == (number, kind != declared), name
        if kind in schema.FIELDS:
            assert_same_fields(kind, theirs._betterproto.cls_by_field[name])
        else:
            assert field.proto_type in {"bytes": ("bytes", "string", "message"), "int32": ("int32", "enum")}.get(
                kind, (kind,)
            )


@pytest.mark.parametrize("name", [name for name in schema.FIELDS if name.startswith(("Webcast", "Proto"))])
def test_our_field_numbers_and_types_are_the_librarys(proto, name):
    assert_same_fields(name, getattr(proto, name))


def test_the_values_we_read_are_the_librarys(proto):
    def person(theirs):
        return Person(str(theirs.id), theirs.nickname, theirs.display_id, theirs.avatar_thumb.url_list[0])

    rng = random.Random(1)
    for _ in range(30):
        id, viewer, guest, group, sent = (rng.randrange(1, 2**bits) for bits in (63, 63, 63, 63, 42))
        numbers = [rng.randrange(1, 2**31) for _ in range(3)]
        options = {"end": rng.random() < 0.5, "type": rng.choice([1, 2, 4]), "to_user": guest, "sent": sent}
        options |= {"room": group, "extra": {4: 3}}
        message = gift(id, user(viewer, "Siti 🌹"), *numbers, group=group, padded=True, **options)
        theirs = proto.WebcastGiftMessage().parse(message.payload)
        about = theirs.gift
        assert decode(*message, clock_shift=0) == GiftMessage(
            str(theirs.common.msg_id),
            person(theirs.user),
            theirs.gift_id,
            GiftInfo(about.id, about.name, about.diamond_count, about.type == 1, about.image.url_list[0]),
            theirs.repeat_count,
            str(theirs.group_id),
            bool(theirs.repeat_end),
            person(theirs.to_user),
            theirs.common.create_time,
            str(theirs.common.room_id),
            theirs.group_count,
        )


@pytest.mark.parametrize(
    "message",
    [
        gift(viewer=user(11, name=b"Si\xff")),
        gift(viewer=user(11) | {24: {1: {1: "club", 2: 3}}}),
        gift(extra={15: {5: 5655, 12: 1, 126: {1: "scheme"}}}),
        gift(to_user=b"\xff"),
    ],
    ids=["name", "fans club", "scheme", "recipient"],
)
def test_a_field_that_trips_a_full_decoder_costs_no_gift(message):
    read = decode(*message)
    assert (read.viewer.id, read.details.diamonds, read.recipient) == ("11", 1, None)


def test_what_is_absent_is_none():
    read = decode(*gift(id=0, details=False))
    assert (read.id, read.group, read.details, read.recipient, read.sent) == (None,) * 5


@pytest.mark.parametrize(
    ("options", "recipient"),
    [
        ({"to_user": 801}, "801"),
        ({"to_user": 801, "member": 802}, "802"),
        ({"extra": {45: "802"}}, "802"),
        ({"extra": {46: 802}}, "802"),
        ({"to_user": 801, "extra": {45: "0"}}, "801"),
    ],
)
def test_the_recipient_is_the_group_member_else_to_user(options, recipient):
    assert decode(*gift(**options)).recipient.id == recipient


@pytest.mark.parametrize(
    "payload", [b"", b"\xff", gift().payload[:-3], gift(count=-1).payload, gift(diamonds=-1).payload], ids=range(5)
)
def test_a_bad_gift_is_unreadable(payload):
    with pytest.raises(Unreadable):
        decode(GIFT, payload)


def test_control_and_link_messages_say_only_what_matters():
    assert [decode(*control(action)) for action in range(1, 6)] == [None, None, LiveEnded(), LiveEnded(), None]
    assert decode(*link(user(1, "A", "a", ""), applied=[2])) == GuestsSeen((Person("1", "A", "a"),))
    assert decode(control().method, b"\xff") is decode(link().method, b"\xff") is None


def mangle(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.choice([0, 1, 1, 9])] = rng.randbytes(rng.choice([1, 1, 4]))
    return bytes(data)


def test_mangled_payloads_and_frames_never_raise_and_always_cross_the_pipe(heard):
    rng = random.Random(2)
    messages = [gift(2**62, group=5, to_user=3, member=4, sent=10**12), control(1), link(1, 2)]
    messages += [chat(id=7), like(2, 9), follow(), removal([1], [2]), viewer_count(5)]

    def report(event):
        heard(wire.live_events_in(wire.EVENTS.decode(wire.msgpack.encode(event))))

    for _ in range(2000):
        reader = FrameReader(report, time.time)
        method, payload = rng.choice(messages)
        reader.note_their_time(rng.choice([0, 2**62]))
        reader.read_backlog([(method, mangle(rng, payload))])
        reader.read_frame(frame((method, mangle(rng, payload))))
        reader.read_frame(mangle(rng, frame(*messages, compress=rng.random() < 0.3, ack=1)))
        reader.flush()
        reader.flush_sums()
    assert len(heard.gifts) > 100
    assert all(read.count >= 1 and (not read.details or read.details.diamonds >= 0) for read in heard.gifts)


def test_a_frame_that_inflates_past_the_limit_is_skipped(caplog):
    FrameReader(pytest.fail, time.time).read_frame(encode({7: "msg", 8: gzip.compress(bytes(MAX_FRAME + 1), 1)}))
    assert "past the limit" in caplog.text
