import random

import pytest

from games.nametag.guesses import TEAM_WORDS, guesses_in, spellings_of

PLAYERS = ["Ayu", "Budi Santoso", "Zoé 🌸", "Si Merah", "Dian A", "Dian B", "1", "🔥", "Biru", "Rio7", "ليلى", "Tim"]
SPELLINGS = spellings_of(PLAYERS)


@pytest.mark.parametrize(
    ("comment", "guesses"),
    [
        ("Ayu merah", [("Ayu", "red")]),
        ("3 biru", [("Zoé 🌸", "blue")]),
        ("3biru", [("Zoé 🌸", "blue")]),
        ("3️⃣ BLUE", [("Zoé 🌸", "blue")]),
        ("no. 12 merah[smile]", [("Tim", "red")]),
        ("@ayu tim merah!! 🔥", [("Ayu", "red")]),
        ("merah: zoe", [("Zoé 🌸", "red")]),
        ("budi biru", [("Budi Santoso", "blue")]),
        ("si merah biru", [("Si Merah", "blue")]),
        ("biru merah", [("Biru", "red")]),
        ("tim merah", [("Tim", "red")]),
        ("1 merah, 8 biru dan dian b red", [("Ayu", "red"), ("🔥", "blue"), ("Dian B", "red")]),
        *((other, []) for other in ("", "merah", "Ayu", "Si Merah", "dian merah", "13 biru", "0 biru", "1 2 merah")),
        *((other, []) for other in ("baju Ayu merah", "Ayu bukan merah", "Ayu merah banget", "Ayu merah biru")),
    ],
)
def test_a_comment_is_read_as(comment, guesses):
    assert guesses_in(comment, SPELLINGS) == guesses


def test_dressing_changes_no_guess_and_another_word_spoils_it():
    chance = random.Random(18)
    gaps = [" ", "  ", "\n", "\u00a0", ", ", "...", "!?", " 🔥", "👩‍👩‍👧", "❤️", "™", "🇮🇩", "👍🏽", " \u200b", " - "]

    def dressed(words):
        cased = (chance.choice((str.upper, str.lower, str.title))(word) for word in words)
        return "".join(chance.choice(gaps) + word for word in cased) + chance.choice(gaps)

    for _ in range(1_500):
        seat, word = chance.choice((0, 1, 2, 3, 4, 8, 9, 10)), chance.choice(list(TEAM_WORDS))
        words = [chance.choice((PLAYERS[seat], str(seat + 1))), word]
        assert guesses_in(dressed(words), SPELLINGS) == [(PLAYERS[seat], TEAM_WORDS[word])], words
        words.insert(chance.randint(0, 2), chance.choice(("bukan", "baju", "kayaknya", "99")))
        assert guesses_in(dressed(words), SPELLINGS) == [], words


def test_no_text_makes_it_fail_or_guess_at_a_stranger():
    chance, found = random.Random(18), 0
    pieces = [*PLAYERS, *TEAM_WORDS, *TEAM_WORDS, *"  []\0\ud800²٣ßİ", "no", "tim", "9" * 40]
    for _ in range(3_000):
        said = (chance.choice(pieces) if chance.random() < 0.9 else chr(chance.randrange(0x110000)) for _ in range(9))
        for player, team in guesses_in(" ".join(list(said)[: chance.randint(0, 5)]), SPELLINGS):
            assert player in PLAYERS
            assert team in ("red", "blue")
            found += 1
    assert found > 50
