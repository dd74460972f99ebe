import random
from contextlib import suppress

import pytest

from games.refusal import Refused
from games.siege import commands
from games.siege.views.completion import complete
from tests.games.siege.scenario import besieged, settled


@pytest.mark.parametrize(
    ("text", "verb", "arguments"),
    [
        ("  /TOWN   Invite  musafir ", "t invite", ("Musafir",)),
        ("/Nation RANK add petani GENERAL", "n rank add", ("Petani", "general")),
        ("/msg RATU Dua  spasi /go", "msg", ("Ratu", "Dua  spasi /go")),
        ("halo semua", "g", ("halo semua",)),
        ("/t rank add Petani GUARD", "t rank add", ("Petani",)),
    ],
)
def test_words_match_in_any_case_and_text_is_kept_as_typed(text, verb, arguments):
    scenario = settled()
    assert commands.run(scenario.state, scenario["Raja"], text) == (verb, arguments)


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("unknown_command", ["/", "/dance", "/t", "/t dance", "/sw", "/ go 1 1"]),
        ("bad_arguments", ["", "/g", "/go 1", "/go a b", "/go 1 2 3", "/go ١ ٢", "/pay Ratu 0", "/pay Ratu 1.5"]),
        ("bad_arguments", ["/shop buy gold 1", "/banner pink", "/t rank add Petani general", "/msg Ratu", "/chest"]),
        ("bad_arguments", ["/t new Dua Kata", f"/t new {'x' * 25}", "/stop now", "/n rank give Petani private"]),
        ("off_map", ["/go -1 0", "/go 0 48", f"/go {'9' * 99} 0"]),
        ("unknown_player", ["/pay Hantu 1"]),
        ("unknown_town", ["/sw status Hantu"]),
        ("unknown_nation", ["/n ally add Hantu"]),
    ],
)
def test_malformed_commands_are_refused_by_kind(code, texts):
    scenario = settled()
    assert {scenario.refusal(f"Raja {text}") for text in texts} == {code}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/att", ["/attack "]),
        ("/town cl", ["/town claim"]),
        ("/t invite mus", ["/t invite Musafir"]),
        ("/n rank add Petani c", ["/n rank add Petani captain", "/n rank add Petani colonel"]),
        ("/sw spawn d", ["/sw spawn Desa", "/sw spawn Dusun"]),
        ("/banner w", ["/banner white"]),
        ("halo", []),
    ],
)
def test_completion_offers_commands_names_and_choices(typed, expected):
    scenario = settled()
    assert [one.text for one in complete(scenario.state, scenario["Raja"], typed)] == expected


def test_no_garbled_line_does_worse_than_be_refused():
    rng, scenario = random.Random(5), besieged()
    usages = [command.usage for command in commands.GRAMMAR.commands]
    junk = ["", "/", "-1", "9" * 5000, "Raja", "Desa", "dirt", "\0", "\u2028", "ß", "İ", "💥", "1", "%s", "white"]
    allowed = 0
    for _ in range(5000):
        words = [
            rng.choice(junk) if word.isupper() or rng.random() < 0.1 else word for word in rng.choice(usages).split()
        ]
        text = rng.choice([" ", " ", "\t", ""]).join(words)
        complete(scenario.state, scenario["Raja"], text)
        with suppress(Refused):
            commands.run(scenario.state, scenario["Raja"], text)
            allowed += 1
    assert 0 < allowed < 5000
