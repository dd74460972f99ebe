"""Cards and gifts for the overlay's tests, bench and pictures."""

import itertools

from games.wall.kinds import KINDS
from services.live.gift_list import BUILT_IN
from tests.support import tiktok_messages

STICKERS = (5655, 5827, 6064, 5879, 6097, 6247, 6265, 5658)
STICKERS += tuple(id for id in BUILT_IN if id not in STICKERS)
NAMES = (
    "Ayu", "Bima", "Citra", "Dewi", "Eka", "Fajar", "Gita", "Hana", "Indra", "Joko", "Kirana", "Lestari",
    "Maya", "Nanda", "Oka", "Putri", "Qori", "Raka", "Sari", "Tono", "Umi", "Vina", "Wulan", "Yuda",
)  # fmt: skip
AWKWARD_NAMES = (
    "Raden Ayu Kusumawardhani Putri Pertiwi", "🌸Mawar🌸✨", "さくら姫", "محمد عبد الله", "W" * 30, "น้องมายด์",
    "Siti Nurhaliza", "<b>김민지</b>",
)  # fmt: skip

_message_ids = itertools.count(1)


def card_of(slots, names=NAMES, **settings):
    """A card step whose slots are s0, s1 and so on."""
    listed = [{"id": f"s{n}", "gift": STICKERS[n], "host": names[n % len(names)]} for n in range(slots)]
    return {"name": "Malam", "slots": listed, **settings}


def pk_of(sides="lr", names=NAMES, **settings):
    """A minute's PK. Each letter of `sides` puts a slot on the left or the right."""
    step = card_of(len(sides), names, **{"kind": "pk", "duration": 60, **settings})
    for slot, side in zip(step["slots"], sides, strict=True):
        slot["side"] = "left" if side == "l" else "right"
    return step


def card_of_kind(kind, slots=4, **settings):
    step = card_of(slots, kind=kind, **settings)
    for slot, side in zip(step["slots"], itertools.cycle(KINDS[kind].sides), strict=False):
        slot["side"] = side
    return step


def vote_for_first(diamonds):
    """In every kind, a round that has just opened gives this to the first slot."""
    return votes_for(0, diamonds)


def votes_for(slot, diamonds, viewer=11, name=None, count=1):
    """A TikTok message that gives slot number `slot` its sticker."""
    sticker = BUILT_IN[STICKERS[slot]]
    sender = tiktok_messages.user(viewer, name, avatar="")
    return tiktok_messages.gift(next(_message_ids), sender, sticker.id, diamonds, count, name=sticker.name, picture="")


def play(show, step):
    show.put_card(step)
    show.begin_live()
    show.press("start")


def overlay_url(show):
    return show.url + show.wall()["overlay"]
