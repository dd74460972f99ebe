"""Whatever the audience sends, from the decoder to the pages that show it."""

import random
import time

from connectors.tiktok import wire
from connectors.tiktok.frames import FrameReader
from services.live.events import AudienceEvent, NewFollower
from services.show.shows import Shows
from tests.support.show import card
from tests.support.tiktok_messages import chat, follow, frame, gift, like, removal, share, user, viewer_count

PIECES = [
    "Ayu", "bUDI", "merah", "biru", "serbu", "anjing", "1", " ", "\n", "\0", "\u200b", "\u202e", "\u0301" * 40,
    "İ", "ß", "<script>", "{{7*7}}", "%(x)s", "{0}", '"', "\\", "🌹", "👨‍👩‍👧", "[smile]", "ﷺ", "a" * 400,
    *[" ayu", "BUDI"] * 4,
]  # fmt: skip
NUMBERS = [0, 1, 7, -1, 2**31 - 1, 2**31, 2**63 - 1, -(2**63)]


def any_text(chance):
    text = "".join(chance.choices(PIECES, k=chance.choice([0, 1, 1, 1, 2, 5]))).encode()
    return text + chance.choice([b"\xff", b"\xed\xa0\x80", *[b""] * 20])


def any_message(chance):
    viewer = user(chance.choice([*range(30), *NUMBERS]), any_text(chance), any_text(chance), any_text(chance))
    one, other = chance.choices(NUMBERS, k=2)
    others = like(one, other, viewer), follow(viewer), share(viewer), removal([one], [other]), viewer_count(one, other)
    return chance.choice([chat(any_text(chance), viewer, chance.choice([0, 0, one]))] * 5 + list(others))


def test_no_message_of_the_audience_casts_a_vote_breaks_a_page_or_is_taken_for_markup(show, caplog):
    chance, real, owner, events = random.Random(19), show.part(Shows).real, show.owner(), []
    reader = FrameReader(lambda event: events.extend(wire.live_events_in(event)), time.time)
    show.put_card(card(mode="unlimited", comments=True))
    show.begin_live()
    owner.post("/viewers/words", data={"words": "anjing"}).raise_for_status()
    show.api.post("/api/v1/blitz").raise_for_status()
    pages, heard = [], set()

    for _ in range(8):
        reader.read_frame(frame(*(any_message(chance) for _ in range(80))))
        reader.flush()
        reader.flush_sums()
        real.loop.call(lambda batch: [real.events.tell(batch, event) for event in events])
        heard |= set(map(type, events))
        events.clear()
        show.advance(6)
        pages += [owner.get(path).raise_for_status().text for path in ("/mc", f"{show.wall()['overlay']}/stage")]
        show.api.get("/api/v1/live").raise_for_status()
    show.restart()

    assert heard == set(AudienceEvent.__args__) - {NewFollower}
    assert all(shown in "".join(pages) for shown in ("&lt;script&gt;", "{{7*7}}"))
    assert [kept_off for kept_off in ("<script>", "\u202e", "anjing") if kept_off in "".join(pages)] == []
    assert (show.wall()["received"], caplog.records) == (0, [])
    show.send(*(gift(n, n, 42) for n in range(1, 30)))
    assert all(show.wall()["votes"].values()), "Each host was picked by name."
    assert owner.get("/reports/lives/1").is_success
