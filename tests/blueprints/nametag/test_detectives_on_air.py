import random
import re

from playwright.sync_api import expect

from blueprints.portrait.scene import fragments_of, scene_on_air
from games.nametag.deal import Player
from runtime.hub import Hub
from services.live.events import Comment, Person
from services.nametag.bot_room import BotRoom
from services.nametag.rooms import Rooms
from services.show.shows import Shows
from services.world import World
from storage.prepared import driver_of
from tests.support.nametag import frames_until, gather
from tests.support.portrait import portrait_url
from tests.support.show import Show, card
from tests.support.tiktok_messages import chat, user
from tests.support.tiktok_stand_in import StandIn

NAMES = ("Ayu", "Budi", "Citra", "Dedi")
PHONE = {"width": 360, "height": 640}


def on_air(show, teams=("red", "red", "blue", "blue")):
    rooms, guests = show.part(Rooms), gather(show, *NAMES)
    rooms.chance = random.Random(1)
    rooms.put_on_air(guests[0].code)
    deal(show, guests, teams)
    return guests


def deal(show, guests, teams=("red", "red", "blue", "blue")):
    players = [Player(name, team, 2, 2, 2) for name, team in zip(NAMES, teams, strict=True)]
    guests[0].do("start")
    show.part(Rooms).apply(guests[0].code, lambda room, now: setattr(room.game, "players", players))
    wait(show, 6)


def wait(show, seconds):
    show.advance(seconds)
    show.sync()  # The detectives learn of a room one batch after it is published.


def rip(show, guests, target):
    round = show.part(Rooms).seen_on_air().board.round
    guests[0].do("choice", action="hold", target=target, round=round)
    guests[1].do("choice", action="attack", target=target, round=round)
    wait(show, 34)


def say(show, name, text):
    show.part(Shows).real.play(Comment(Person(name.lower(), name), text))


def stage(show):
    return show.client().get(portrait_url(show)).text


def test_viewers_guess_from_the_comments_to_the_best_detectives(tmp_path, open_page, monkeypatch):
    monkeypatch.setattr("services.nametag.detectives.REDRAW_EVERY", 0)  # The clock stands still as comments arrive.
    with StandIn() as tiktok, Show(tmp_path / "data", tiktok_url=tiktok.url) as show:
        tiktok.go_live()
        show.connect()
        guests, page = on_air(show), open_page(portrait_url(show), PHONE)
        rani, dimas, sekar = user(101, "<b>Rani"), user(102, "Dimas"), user(103, "Sekar")
        expect(page.locator("#how-to-guess")).to_have_text("Ketik Ayu merah atau 4 biru")
        expect(page.locator(".guess-worth")).to_have_text("Jika benar: +99")

        wait(show, 1)
        tiktok.push(chat("baju Budi biru", sekar, id=1), chat("CITRA biru!! 🔥", rani, id=2))
        expect(page.locator("#room-ticker")).to_contain_text("<b>RaniCitra biru")
        said = ("3 merah", dimas), ("3 biru", sekar), ("ayu merah", rani), ("4 biru", dimas), ("4 merah", sekar)
        tiktok.push(*(chat(text, who, id=10 + n) for n, (text, who) in enumerate(said)))
        expect(page.locator(".lean")).to_have_text(["100%", "?", "67%", "50%"])

        rip(show, guests, "Citra")
        expect(page.locator(".ripped.blue .lean")).to_have_text("OUT · 2 benar")
        rip(show, guests, "Dedi")
        expect(page.locator(".room-news")).to_have_text("Tim merah menang!")
        expect(page.locator("#best-of-game .who")).to_have_text(["<b>Rani", "Sekar", "Dimas"])
        expect(page.locator("#best-of-game .given")).to_have_text(["198", "99", "99"])
        expect(page.locator("#best-of-game img").first).to_have_attribute("src", re.compile("/pictures/"))

        deal(show, guests)
        expect(page.locator(".lean")).to_have_text(["?"] * 4)
        say(show, "Yoga", "dedi biru")
        rip(show, guests, "Citra")
        rip(show, guests, "Dedi")
        expect(page.locator("#best-of-game .who")).to_have_text(["Yoga"])
        expect(page.locator("#best-of-live .who")).to_have_text(["<b>Rani", "Sekar", "Dimas"])


def everything_sent(data, teams, monkeypatch):
    """The page, each message of its socket, and what woke the socket: into the second turn, and then at the result."""
    with Show(data) as show:
        show.begin_live()
        guests, sent, woken = on_air(show, teams), [], set()
        publish = show.part(Hub).publish
        monkeypatch.setattr(show.part(Hub), "publish", lambda topics: publish(woken.update(t := list(topics)) or t))

        def note():
            show.sync()
            with show.app.test_request_context():
                messages = [str(fragment.__html__()) for fragment in fragments_of(scene_on_air())]
            page = re.sub(r":\d+/overlay/[\w-]+", "", stage(show))
            sent.append((page, messages, {topic for topic in woken if "detectives" in topic}))
            woken.clear()

        for name, text in (("Rani", "1 merah 2 merah"), ("Dimas", "2 biru 3 biru"), ("Sekar", "4 biru 1 biru")):
            say(show, name, text)
            wait(show, 1)
            note()
        rip(show, guests, "Citra")
        note()
        for _ in range(5):
            wait(show, 32)
        note()
        return sent[:-1], sent[-1]


def test_what_the_overlay_is_sent_depends_on_no_secret(tmp_path, monkeypatch):
    one, its_result = everything_sent(tmp_path / "one", ("red", "red", "blue", "blue"), monkeypatch)
    other, other_result = everything_sent(tmp_path / "other", ("blue", "red", "blue", "red"), monkeypatch)

    assert one == other
    assert "OUT · 1 benar" in one[-1][0]
    assert "Detektif terbaik" in its_result[0]
    assert its_result != other_result


def test_names_are_moderated_nothing_is_stored_and_a_new_live_starts_afresh(show):
    show.begin_live()
    guests, owner, loop = on_air(show), show.owner(), show.part(World).loop
    owner.post("/viewers/words", data={"words": "anjing"}).raise_for_status()
    changes = loop.call(lambda batch: driver_of(batch.db).total_changes)
    for name in ("Rani", "Si Anjing", "Dimas"):
        say(show, name, "citra biru")
    assert "Dimas" not in stage(show)  # Guesses in quick succession share one drawing.
    wait(show, 1)
    assert loop.call(lambda batch: driver_of(batch.db).total_changes) == changes
    assert "Dimas" in stage(show)

    owner.post("/viewers/hide", data={"viewer": "dimas", "name": "Dimas"}).raise_for_status()
    assert "Dimas" not in stage(show)
    rip(show, guests, "Citra")
    rip(show, guests, "Dedi")
    assert re.findall(r'class="who" dir="auto">([^<]+)', stage(show)) == ["Rani", "Penonton"] * 2

    show.begin_live("2")
    show.sync()
    assert "Rani" not in stage(show)


def test_the_rooms_address_is_shown_only_when_asked_for_and_between_games(tmp_path):
    with Show(tmp_path / "data", public_url="https://show.example.com") as show:
        guests = gather(show, *NAMES)
        show.part(Rooms).put_on_air(guests[0].code)
        assert guests[0].code not in stage(show)
        show.owner().post("/games/nametag/address", data={"shown": "on"}).raise_for_status()
        address = f"<span>show.example.com</span><span>/nametag/r/{guests[0].code}</span>"
        assert address in stage(show)
        with show.socket(show.wall()["overlay"] + "/stage/socket", max_queue=None) as socket:
            assert address in frames_until(socket, "room-address")[-1]
        guests[0].do("start")
        assert guests[0].code not in stage(show)


def test_in_the_demo_bots_play_game_after_game_to_a_made_up_crowd(tmp_path):
    with Show(tmp_path / "data", demo=True) as show:
        show.owner().post("/games/nametag/bots").raise_for_status()
        room = show.part(Shows).on_air.game(BotRoom)
        while not room.seen().ending:
            wait(show, 5)
        assert "Detektif terbaik" in stage(show)
        wait(show, 25)
        assert room.seen().board.round == "2.1"
        assert show.part(Rooms).views == {}


def test_the_owner_rehearses_with_bots_and_hides_games(show, open_page):
    show.put_card(card("Ayu", "Budi"))
    assert show.owner().post("/games/nametag/bots").is_client_error
    page = open_page(show.login_link())
    page.locator("#start-rehearsal").click()
    page.locator("#start-bot-room").dblclick()
    expect(page.locator("#stop-bot-room")).to_be_visible()
    assert "Semar" in stage(show)

    page.goto(f"{show.url}/settings")
    for game, label in (("nametag", "Name Tag"), ("perang", "Perang")):
        expect(page.locator("nav")).to_contain_text(label)
        page.locator(f"#games [name={game}]").click()
        expect(page.locator("nav")).not_to_contain_text(label)
    page.goto(show.url)
    expect(page.locator(".game-line:visible")).to_have_count(1)
    page.locator("#stop-bot-room").click()
    expect(page.locator(".other-games")).to_be_hidden()
    assert "Semar" not in stage(show)
    show.owner().post("/kilat/start").raise_for_status()
    expect(page.locator("#blitz-stop")).to_be_visible()

    page.goto("about:blank")
    show.restart()
    assert "/nametag/manage" not in show.owner().get("/settings").text
