import json

import pytest

from connectors.tiktok.replies import RoomInfo, read_gift_list, read_room_info
from tests.support.tiktok_stand_in import account, listed_gift


def test_an_odd_entry_costs_the_gift_list_only_that_entry():
    gifts = [None, {"id": 1}, listed_gift(2, "Owed", -1), {"id": "3", "diamond_count": 5}, listed_gift(4, "Rose", 1)]
    assert [gift.id for gift in read_gift_list(json.dumps({"data": {"gifts": gifts}}).encode())] == [3, 4]


@pytest.mark.parametrize("odd", [None, 0, "x", [], [[]], {}, {"id": True}, {"id": "²"}, {"user": []}])
def test_room_info_of_any_shape_is_read_as_far_as_it_goes(odd):
    data = {"owner": odd, "group_live_session": {"group_live_members": odd}}
    assert read_room_info(odd) == read_room_info({"data": data}) == RoomInfo()


def test_half_an_emoji_in_a_name_is_replaced():
    assert read_room_info({"data": {"owner": account(1, "Ayu \ud83c")}}).owner.name == "Ayu ?"
