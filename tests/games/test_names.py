import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.names import clean_name, clean_text, look_alike, look_alike_key
from games.refusal import Refused

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize(
    "twin", ["BUDI", "b u d i", "Bu\u200bdi", "Bu\u200ddi", "Budi.", "Búdí", "Вudі", "Ｂｕｄｉ", "Budl", "Bud1", "ʙᴜᴅɪ"]
)
def test_look_alikes_share_a_key(twin):
    assert look_alike_key(twin) == look_alike_key("Budi")
    assert look_alike(twin, "Budi")


def test_names_that_only_share_their_upright_letters_are_told_apart():
    assert not any(look_alike(*pair) for pair in [("Ila", "Lia"), ("ila", "lia"), ("ILA", "LIA"), ("Ali", "Ail")])
    assert all(look_alike(*pair) for pair in [("Ila", "lla"), ("LILI", "lili"), ("Lily", "LiIy"), ("ІІa", "lla")])


def test_different_names_have_different_keys():
    names = ["Budi", "Budi2", "Rudi", "Erna", "Ema", "美咲", "美月", "🐱", "🐶", "Дима", "राम", "रमा"]
    assert len({look_alike_key(name) for name in names}) == len(names)


@pytest.mark.parametrize("raw", ["", "   ", "\u200b\u200d", "\u3164", "\u2800", "...", "\u0301"])
def test_a_name_with_nothing_to_read_is_refused(raw):
    with pytest.raises(Refused, match="name_empty"):
        clean_name(raw)


@pytest.mark.parametrize("raw", ["a" * 17, FAMILY * 17, "a" * 1_000_000], ids=["letters", "emoji", "huge"])
def test_a_long_name_is_refused(raw):
    with pytest.raises(Refused, match="name_too_long"):
        clean_name(raw)


def test_an_emoji_counts_as_one_character():
    assert clean_name(FAMILY * 16) == FAMILY * 16


def test_text_becomes_one_line_that_reads_in_order():
    assert clean_text("  Ayu\r\n\u202eOUT!\t\u200b ya\x00 ") == "Ayu OUT! ya"


def test_marks_cannot_be_stacked_over_other_lines():
    assert clean_text("x" + "\u0301" * 50) == "x" + "\u0301" * 3


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=())))
def test_any_text_comes_out_as_one_storable_line(raw):
    text = clean_text(raw)
    assert text.encode().decode() == text
    assert len(text.splitlines()) <= 1
