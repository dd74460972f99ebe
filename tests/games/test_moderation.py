import pytest

from games.moderation import MASK, MAX_WORDS, HiddenViewer, Moderation
from games.refusal import Refused

RULES = Moderation().banning("anjing, asu\r\njudi online; slot\n🖕\tバカ,ass")


@pytest.mark.parametrize(
    "name",
    ["ANJING", "si_anjing99", "kauanj1ng", "4nj1ng", "a n j i n g", "anjiiing", "𝐚𝐧𝐣𝐢𝐧𝐠", "аnjing", "an\u200bjing",
     "ánjíng", "Asu", "asu123", "a.s.u", "BangAsu", "JUDI-ONLINE", "judionline88",
     "SlotGacor", "hai🖕", "あのバカだ", "a$$"],
)  # fmt: skip
def test_a_banned_word_is_found_however_it_is_dressed(name):
    assert RULES.name_on_air("7", name) == MASK


@pytest.mark.parametrize(
    "name", ["Basuki", "Masuk Angin", "Dian Jingga", "Judika", "Charlotte", "Mas Ucok", "as", "Sari ✨"]
)
def test_a_harmless_name_is_left_alone(name):
    assert RULES.name_on_air("7", name) == name


def test_a_sentence_loses_only_its_banned_words():
    assert RULES.masked("Anjing99 merobek Ayu") == f"{MASK} merobek Ayu"
    assert RULES.masked("a s u merobek Ayu") == MASK


def test_hiding_twice_is_hiding_once_and_can_be_undone():
    rules = RULES.hiding(HiddenViewer("7", "Rani")).hiding(HiddenViewer("7", "Rani"))
    assert (len(rules.hidden), rules.name_on_air("7", "Rani"), rules.name_on_air("8", "Rani")) == (1, MASK, "Rani")
    assert rules.showing("7") == RULES


def test_a_word_is_listed_once_and_a_bad_list_says_why():
    assert RULES.banning(" ANJING ,, Asu") == RULES
    many = ",".join(f"kata{'x' * (n // 26)}{chr(0x4E00 + n)}" for n in range(MAX_WORDS))
    for typed, code in (("x" * 41, "word_too_long"), ("babi, ?!", "not_a_word"), (many, "too_many_words")):
        with pytest.raises(Refused) as refusal:
            RULES.banning(typed)
        assert refusal.value.code == code
