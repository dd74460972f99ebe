import json
import re

import pytest

from blueprints import blitz
from blueprints.siege.phrasebook import PHRASES
from blueprints.siege.words import REFUSALS
from games.siege.commands import GRAMMAR
from games.siege.settings import DAY, SiegeSettings
from services.access import Access
from services.siege.realm import RealRealm
from tests.support.perang import FIRST_SESSION, THURSDAY, Citizen, declare_war, jakarta, move_clock, stand, state_of
from tests.support.show import ROOT


def sources(*patterns):
    return "".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))


def test_every_refusal_has_a_sentence():
    code = sources("games/siege/**/*.py", "services/siege/*.py", "blueprints/siege/*.py")
    codes = {*re.findall(r'Refused\("(\w+)"', code), *re.findall(r'_find\(.*"(\w+)"\)', code)}
    assert len(codes) > 55
    assert codes <= {*REFUSALS, *(code.partition(".")[0] for code in blitz.WORDS)}


def test_every_command_has_its_help_and_a_form_or_button(show):
    king, mayor = declare_war(show)
    Citizen(show, "Eko", (30, 30)).do("/t new Ende", "/n new Timur")
    andi, dewi = Citizen(show, "Andi"), Citizen(show, "Dewi", (40, 40))
    pages = []

    def look_round(*citizens):
        for one in citizens:
            pages.append(one.http.get("/perang/").text)
            pages.extend(one.http.get("/perang/cell", params={"x": x, "y": 20}).text for x in (9, 10, 22))

    king.do("/t invite Andi", "/go 0 0")
    look_round(king, andi)
    andi.do("/t join Aceh")
    dewi.do("/t new Dago")
    king.do("/n invite Dago", "/t spawn", "/shop buy chest 3", "/place chest 10 20", "/chest put chest 1 10 20")
    look_round(king, andi, dewi)
    dewi.do("/n join Utara")
    king.do("/t rank add Andi guard", "/n rank add Andi major", "/n ally add Timur")
    stand(show, "Citra", (21, 20))
    mayor.do("/banner white")
    look_round(king)

    lines = re.findall(r'name="verb" value="/([^"]+)"', "".join(pages))
    verbs = {command.verb for command in GRAMMAR.commands}
    assert {verb for verb in verbs if any(f"{line} ".startswith(f"{verb} ") for line in lines)} == verbs == set(PHRASES)


def test_a_refusal_says_how_long_to_wait_in_the_readers_language(show):
    move_clock(show, THURSDAY - 2 * DAY - DAY // 2)
    ayu = Citizen(show, "Ayu")
    assert ayu.post("/banner").text == "Only on Thursday: in 2 days."
    ayu.http.params = {"lang": "id"}
    assert ayu.post("/banner").text == "Hanya pada hari Kamis: dalam 2 hari."


def test_a_new_town_under_siege_is_not_promised_instant_peace(show):
    king, mayor = declare_war(show)
    assert ["the change is instant" in one.http.get("/perang/").text for one in (king, mayor)] == [True, False]


def test_a_code_with_several_causes_names_the_one_at_hand(show):
    king, mayor = declare_war(show)
    king.do("/t spawn", "/shop buy chest 1", "/place chest 10 20")
    assert king.post("/chest take dirt 1 10 20").text == "The chest does not hold that many."
    assert "shop" in king.post("/chest put dirt 1 10 20").text
    assert "mayor" not in mayor.post("/sw capture Aceh").text
    assert "mayor" in Citizen(show, "Wati", (19, 20)).post("/banner white").text


@pytest.mark.parametrize("text", ["/sw town togglepeaceful", "/TOWN delete"])
def test_a_drastic_command_asks_first_even_when_typed(show, text):
    ayu = Citizen(show, "Ayu")
    ayu.do("/t new Aceh")
    before = state_of(show).towns
    assert "hx-confirm" in ayu.post(text).text
    assert state_of(show).towns == before
    ayu.do(text)
    assert state_of(show).towns != before


def test_town_nation_and_private_lines_reach_nobody_else_even_after_joining_or_a_restart(show):
    ayu, andi, budi = Citizen(show, "Ayu", (5, 5)), Citizen(show, "Andi", (5, 6)), Citizen(show, "Budi", (40, 40))
    ayu.do("/t new Aceh", "/n new Utara", "/t invite Andi", "/t invite Budi")
    andi.do("/t join Aceh")
    ayu.do(*(f"/{channel} rahasia" for channel in ("tc", "nc", "ac", "l", "msg Andi")))
    budi.do("/t join Aceh")
    ayu.do("<b>umum</b>")
    for restart in (False, True):
        if restart:
            show.restart()
        for citizen, secrets in ((andi, 5), (budi, 0)):
            if restart:
                citizen.heard.clear()
                citizen.open()
            citizen.hear("&lt;b&gt;umum")
            assert "".join(citizen.heard).count("rahasia") == secrets


def test_floods_and_long_lines_are_refused(show):
    ayu = Citizen(show, "Ayu")
    assert ayu.refusal("x" * 241) == "line_too_long"
    answers = [ayu.post("halo") for _ in range(9)]
    assert [answer.status_code for answer in answers] == [200] * 8 + [429]
    assert answers[-1].headers["X-Refused"] == "too_fast"


def test_a_step_sends_only_the_player_who_took_it(show):
    ayu, budi = Citizen(show, "Ayu", (5, 5)), Citizen(show, "Budi", (30, 30))
    ayu.do("/t new Aceh", "siap", "/go 6 5")
    budi.hear("siap")
    budi.heard.clear()
    show.advance(1)
    assert json.loads(budi.hear("figures")) == {"figures": [["Ayu", [6, 5], 20, None, []]], "gone": []}
    ayu.do("sudah")
    budi.hear("sudah")
    assert "territories" not in "".join(budi.heard)


def test_only_a_resident_within_reach_sees_into_a_chest(show):
    ayu, budi = Citizen(show, "Ayu", (5, 5)), Citizen(show, "Budi", (5, 6))
    ayu.do("/t new Aceh", "/shop buy chest 1", "/shop buy tnt 7", "/place chest 5 5", "/chest put tnt 7 5 5")
    seen = [citizen.http.get("/perang/cell", params={"x": 5, "y": 5}).text for citizen in (ayu, budi)]
    assert ["TNT (7)" in card for card in seen] == [True, False]


def test_the_asking_commands_answer_siege_or_no_siege(show):
    assert "War can be declared on Thursday" in Citizen(show, "Wati").post("/sw nextsession").text
    king, _ = declare_war(show)
    move_clock(show, FIRST_SESSION)
    assert re.search("Session 1 ends.*Session 2 begins", king.post("/sw nextsession").text, re.DOTALL)
    assert "Siege of Cepu" in king.post("/sw status cepu").text
    assert "never been besieged" in king.post("/sw status Aceh").text
    listed = re.findall("<code>(.+?)</code>", king.post("/help").text)
    assert len(listed) == len(set(listed)) == len(GRAMMAR.commands) - 1  # /banner has two forms.
    assert "/sw capture TOWN" in listed


def test_a_siege_stays_on_record_after_the_towns_next_one(show):
    king, mayor = declare_war(show)
    stand(show, "Citra", (19, 20))
    mayor.do("/banner white")
    king.do("/banner")
    reader = show.client(params={"lang": "en"})
    assert "Cepu raised the white flag" in reader.get("/perang/siege-1").text
    assert re.findall(r'href="siege-(\d)"', reader.get("/perang/sieges").text) == ["2", "1"]
    assert {reader.get(f"/perang/siege-{number}").status_code for number in (0, 3, 10**30)} == {404}


def test_the_overlay_needs_its_key_and_follows_the_score(show):
    king, _ = declare_war(show)
    move_clock(show, FIRST_SESSION)
    assert show.client().get("/perang/overlay/salah").status_code == 404
    with show.socket(f"/perang/overlay/{show.part(Access).keys.overlay_key}/ws") as ws:
        king.do("/attack Citra")
        show.advance(5)
        assert any('data-side="attack">50<' in message for message in iter(lambda: ws.recv(30), None))
        show.api.post("/api/v1/overlays/hide")
        assert any('id="board"' in text and "data-side" not in text for text in iter(lambda: ws.recv(30), None))


def test_the_overlay_shows_its_example_only_when_asked(show):
    address = f"/perang/overlay/{show.part(Access).keys.overlay_key}"
    real, example = (show.client().get(address + query).text for query in ("", "?example"))
    assert ("Garuda" in real, "ws-connect" in real) == (False, True)
    assert ("Garuda" in example, "ws-connect" in example) == (True, False)


def test_settings_are_saved_whole_or_not_at_all(show):
    owner, days = show.owner(), ["saturday"] * 6 + ["sunday"]
    times = [f"{hour}:30" for hour in range(10, 17)]
    form = {"zone": " asia/makassar", "day": days, "time": times, "kill_points": "10", "minute_points": "20"}
    for change, code in [
        ({"zone": "Bulan"}, "bad_zone"),
        ({"time": ["10:00"] * 7}, "sessions_overlap"),
        ({"time": [*times[:6], "25:00"]}, "bad_sessions"),
        ({"day": days[:3]}, "bad_sessions"),
        ({"kill_points": "banyak"}, "bad_points"),
    ]:
        assert owner.post("/perang/admin/settings", data=form | change).headers["X-Refused"] == code
    assert state_of(show).settings == SiegeSettings()
    owner.post("/perang/admin/settings", data=form)
    show.restart()
    assert state_of(show).settings == SiegeSettings("Asia/Makassar", (630, 690, 750, 810, 870, 930, 2430), 10, 20)


def test_a_name_of_two_words_reaches_nobody_else_and_is_explained(show):
    ayu, _ = Citizen(show, "Ayu"), Citizen(show, "Budi")
    for addressee, text in (("Budi Santoso", "rahasia"), (" ", "Budi curang")):
        for answer in (ayu.post([addressee, text], verb="/msg"), ayu.post(text, channel="/msg", addressee=addressee)):
            assert answer.headers["X-Refused"] == "unknown_player"
    ayu.post("halo", channel="/msg", addressee="budi ").raise_for_status()
    assert [(line.text, line.to) for line in show.part(RealRealm).chat.lines_for("budi")] == [("halo", "Budi")]
    assert ayu.post("Kota Baru", verb="/t new").text.endswith("Try Kota_Baru.")


def test_a_wait_is_not_rounded_to_whole_days(show):
    ayu = Citizen(show, "Ayu", (10, 20))
    ayu.do("/t new Aceh", "/sw town togglepeaceful", "/n new Utara")
    stand(show, "Ayu", (11, 20))
    move_clock(show, jakarta("2027-01-18T05:00"))
    assert ayu.post("/banner").text == "Only on Thursday: in 2 days 19 hours."
