"""The few protobuf fields that we read, under TikTokLive's names and numbers.

Everything else is skipped unparsed, which is fast and cannot fail on a field that TikTok has changed. Text is declared
as bytes, because protobuf would refuse a whole message for one name that is not UTF-8.
"""

from typing import Any

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto

# Message → field → (number, type). `[]` marks a repeated field.
FIELDS: dict[str, dict[str, tuple[int, str]]] = {
    "Image": {"url_list": (1, "bytes[]")},
    "User": {"id": (1, "int64"), "nickname": (3, "bytes"), "avatar_thumb": (9, "Image"), "display_id": (38, "bytes")},
    "Common": {"msg_id": (2, "int64"), "room_id": (3, "int64"), "create_time": (4, "int64")},
    "Gift": {
        "image": (1, "Image"),
        "id": (5, "int64"),
        "type": (11, "int32"),
        "diamond_count": (12, "int32"),
        "name": (16, "bytes"),
    },
    "WebcastGiftMessage": {
        "common": (1, "Common"),
        "gift_id": (2, "int64"),
        "group_count": (4, "int32"),
        "repeat_count": (5, "int32"),
        "user": (7, "User"),
        "to_user": (8, "bytes"),  # A User, parsed apart so that a broken one does not cost the gift.
        "repeat_end": (9, "int32"),
        "group_id": (11, "int64"),
        "gift": (15, "Gift"),
        "to_member_id": (45, "bytes"),
        "to_member_id_int": (46, "int64"),
        "to_member_nickname": (47, "bytes"),
    },
    "WebcastControlMessage": {"action": (2, "int32")},
    "LinkedUser": {"user": (1, "User")},
    "ListChange": {"linked_users": (1, "LinkedUser[]")},
    "WebcastLinkMessage": {"list_change_content": (20, "ListChange")},
    "WebcastChatMessage": {"common": (1, "Common"), "user": (2, "User"), "content": (3, "bytes")},
    "WebcastImDeleteMessage": {
        "common": (1, "Common"),
        "delete_msg_ids": (2, "int64[]"),
        "delete_user_ids": (3, "int64[]"),
    },
    "WebcastLikeMessage": {"common": (1, "Common"), "count": (2, "int32"), "total": (3, "int64"), "user": (5, "User")},
    "WebcastSocialMessage": {"common": (1, "Common"), "user": (2, "User"), "action": (4, "int64")},
    "WebcastRoomUserSeqMessage": {"common": (1, "Common"), "total": (3, "int64")},
    "WebcastPushFrame": {
        "log_id": (2, "int64"),
        "payload_encoding": (6, "bytes"),
        "payload_type": (7, "bytes"),
        "payload": (8, "bytes"),
    },
    "Envelope": {"method": (1, "bytes"), "payload": (2, "bytes"), "is_history": (6, "bool")},
    "ProtoMessageFetchResult": {
        "messages": (1, "Envelope[]"),
        "now": (4, "int64"),
        "internal_ext": (5, "bytes"),
        "need_ack": (9, "bool"),
        "is_first": (11, "bool"),
    },
}


def _build_pool() -> descriptor_pool.DescriptorPool:
    file = FileDescriptorProto(name="tiktok.proto", syntax="proto3")
    for message_name, fields in FIELDS.items():
        message = file.message_type.add(name=message_name)
        for name, (number, declared) in fields.items():
            kind = declared.removesuffix("[]")
            field = message.field.add(name=name, number=number)
            field.label = field.LABEL_OPTIONAL if kind == declared else field.LABEL_REPEATED
            if kind in FIELDS:
                field.type, field.type_name = field.TYPE_MESSAGE, f".{kind}"
            else:
                field.type = FieldDescriptorProto.Type.Value(f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return pool


_POOL = _build_pool()


def _message_class(name: str) -> Any:
    return message_factory.GetMessageClass(_POOL.FindMessageTypeByName(name))


User = _message_class("User")
WebcastGiftMessage = _message_class("WebcastGiftMessage")
WebcastControlMessage = _message_class("WebcastControlMessage")
WebcastLinkMessage = _message_class("WebcastLinkMessage")
WebcastChatMessage = _message_class("WebcastChatMessage")
WebcastImDeleteMessage = _message_class("WebcastImDeleteMessage")
WebcastLikeMessage = _message_class("WebcastLikeMessage")
WebcastSocialMessage = _message_class("WebcastSocialMessage")
WebcastRoomUserSeqMessage = _message_class("WebcastRoomUserSeqMessage")
WebcastPushFrame = _message_class("WebcastPushFrame")
ProtoMessageFetchResult = _message_class("ProtoMessageFetchResult")
