import random
import re

import pytest

from connectors.tiktok.handle import parse_handle
from games.refusal import Refused


@pytest.mark.parametrize(
    "typed",
    [
        "ayu.live_1",
        "@Ayu.Live_1",
        "  @ayu.live_1\r\n",
        "@ ayu.live_1",
        "\ufeff\u200e@ayu.live_1\u200b\u00a0",
        "＠ａｙｕ.live_1",
        '"@ayu.live_1"',
        "@ayu.live_1/live",
        "tiktok.com/@ayu.live_1",
        "www.tiktok.com/@ayu.live_1/",
        "https://www.tiktok.com/@ayu.live_1?lang=id-ID&is_from=@other",
        "HTTPS://M.TikTok.com/@Ayu.Live_1/live?enter_from=share#top",
        "https://www.tiktok.com/%40ayu.live_1/video/7300000000000000001",
        "Nonton LIVE aku! https://www.tiktok.com/@ayu.live_1/live sekarang",
    ],
)
def test_a_handle_is_found_however_it_was_typed_or_pasted(typed):
    assert parse_handle(typed) == "ayu.live_1"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *[(text, "bad_handle") for text in ("", " @ ", "..", "Ayu Lestari", "ayu@mail.example", "a/b", "a&b=c", "明")],
        ("a" * 33, "bad_handle"),
        ("a" * 1_000_000, "bad_handle"),
        ("www.tiktok.com", "bad_handle"),
        ("https://www.tiktok.com/live", "bad_handle"),
        ("https://nottiktok.com/@ayu", "bad_handle"),
        ("https://vt.tiktok.com/ZSabc123/", "short_link"),
        ("Lihat ini vm.tiktok.com/ZMabc123", "short_link"),
        ("https://www.tiktok.com/t/ZTabc123/", "short_link"),
    ],
    ids=lambda value: value[:40],
)
def test_text_that_names_no_handle_is_refused(typed, code):
    with pytest.raises(Refused, match=code):
        parse_handle(typed)


def test_any_text_is_refused_or_gives_a_handle_that_is_safe_in_a_url():
    rng = random.Random(1)
    pieces = [*"@/?#%.&: \n\0\ud800\u200bİ明_aZ9", "tiktok.com", "https://", "vt.", "/live", "%2F", "%ff", "ayu"]
    accepted = 0
    for _ in range(5000):
        try:
            handle = parse_handle("".join(rng.choices(pieces, k=rng.randrange(8))))
        except Refused:
            continue
        accepted += 1
        assert re.fullmatch(r"[a-z0-9_.]+", handle)
        assert parse_handle(handle) == handle
    assert accepted > 100
