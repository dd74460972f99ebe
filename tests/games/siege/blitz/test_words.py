import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.siege.blitz.words import WORDS, command_in

AROUND = [
    *" \t\n\u00a0\u3000\u200b!?.,:;'\"“”…-_*#@~()！。",
    "🔥",
    "❤️",
    "👨‍👩‍👧",
    "🇮🇩",
    "👍🏽",
    "1️⃣",
    "™️",
    "ℹ️",
    "Ⓜ️",
    "[wow]",
]
decoration = st.lists(st.sampled_from(AROUND), max_size=6).map("".join)
word = st.sampled_from(sorted(WORDS))


@pytest.mark.parametrize(
    ("comment", "command"),
    [
        ("merah", "attack"), ("RED!!", "attack"), (" Biru 💙", "defence"), ("blue.", "defence"), ("[merah]", "attack"),
        ("SERBU⚔️", "charge"), ("jaga", "guard"), ("ｍｅｒａｈ", "attack"), ("𝐛𝐢𝐫𝐮", "defence"),
        ("[biru][smile]", "defence"),
        ("", None), ("🔴", None), ("aku merah", None), ("merah biru", None), ("merah,biru", None), ("merah2", None),
        ("kemerahan", None), ("bajunya merah ya", None), ("me rah", None), ("[merah] biru", None), ("红 red", None),
    ],
)  # fmt: skip
def test_what_a_comment_commands(comment, command):
    assert command_in(comment) == command


@given(decoration, word, decoration, st.randoms())
def test_case_spaces_punctuation_and_emoji_do_not_matter(before, word, after, chance):
    typed = "".join(chance.choice((letter, letter.upper())) for letter in word)
    assert command_in(before + typed + after) == WORDS[word]


@given(decoration, word, decoration, st.text("abcdeéжก中9", min_size=1), st.booleans())
def test_a_word_among_others_is_no_command(around, word, between, other, comes_first):
    pieces = (word, between, other) if comes_first else (other, between, word)
    assert command_in(around + "".join(pieces) + around) is None


@given(st.lists(st.text(st.characters()) | word | decoration, max_size=4).map("".join))
def test_any_text_gives_a_command_or_nothing(comment):
    assert command_in(comment) in (None, *WORDS.values())
