"""Two games that differ only in other players' secrets must be the same, to the byte, for everybody else."""

import random
import re
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from games.nametag.deal import Player
from services.access import Access
from services.nametag.rooms import Rooms
from tests.support.nametag import Guest, frames_until, gather, open_socket
from tests.support.show import Show
from tests.support.waiting import wait_until

AYU = Player("Ayu", "red", 2, 3, 1)
FAJAR = Player("Fajar", "blue", 2, 3, 1)  # Goes out, so his team is no secret.
ONE = [AYU, Player("Budi", "red", 2, 2, 2), Player("Citra", "red", 3, 1, 2)]
ONE += [Player("Dedi", "blue", 2, 2, 2), Player("Eka", "blue", 3, 1, 2), FAJAR]
OTHER = [AYU, Player("Budi", "blue", 1, 2, 3), Player("Citra", "blue", 3, 2, 1)]
OTHER += [Player("Dedi", "red", 3, 2, 1), Player("Eka", "red", 2, 3, 1), replace(FAJAR, attack=1, hold=2, help=3)]
# The form token and the overlay key differ between any two installs, and owe nothing to the game.
TOKENS = re.compile(r'"X-CSRFToken": "[^"]+"|/overlay/[\w-]+')


def everything_sent(data, players, second_thoughts):
    """Pages and socket frames of a player, a watcher and the overlay, from the deal into the second turn."""
    with Show(data, public_url="https://show.example.com") as show, ExitStack() as sockets:
        rooms = show.part(Rooms)
        rooms.chance = random.Random(1)
        ayu, budi, citra, *_ = gather(show, *(player.name for player in players))
        ayu.do("start")
        rooms.apply(ayu.code, lambda room, now: setattr(room.game, "players", players))
        rooms.put_on_air(ayu.code)
        watcher, overlay = Guest(show, "Tamu", ayu.room), f"/nametag/overlay/{show.part(Access).keys.overlay_key}"
        readers = {"player": (ayu.room, ayu), "watcher": (ayu.room, watcher), "overlay": (overlay, watcher)}
        # Opened first and left unread, so that who is away does not change under the sockets that are read.
        for guest in (ayu, watcher):
            sockets.enter_context(guest.socket())
        wait_until(lambda: sum(not face.away for face in everybody(rooms.views[ayu.code].public.roster)) == 2)
        live, sent = {}, {who: [] for who in readers}
        for who, (path, guest) in readers.items():
            live[who] = sockets.enter_context(open_socket(show, f"{path}/ws", guest.cookie))

        def note(last_for_player, last_for_watcher, last_for_overlay):
            """Waits for each reader's last frame of this step, or updates would merge differently in each game."""
            for who, last in zip(readers, (last_for_player, last_for_watcher, last_for_overlay), strict=True):
                path, guest = readers[who]
                sent[who] += frames_until(live[who], last) if last else []
                sent[who].append(TOKENS.sub("", guest.client.get(path).text))

        note('id="send"', 'id="send"', 'id="lines"')
        show.advance(6)
        note('id="chosen"', 'id="chosen"', 'id="board"')
        for action, target in second_thoughts:
            citra.do("choice", action=action, target=target, round="1.1")
            note(None, None, None)
        citra.client.delete(f"{ayu.room}/choice?round=1.1").raise_for_status()
        budi.do("choice", action="attack", target="Fajar", round="1.1")
        ayu.do("call/red", target="Fajar", round="1.1")
        note('id="chosen"', 'id="arrivals"', None)
        show.advance(30)
        note('id="send"', 'id="chosen"', 'id="lines"')
        show.advance(1)
        note("mencabut", "mencabut", "mencabut")
        show.advance(1)
        note('id="box"', 'id="roster"', "OUT!")
        show.advance(1)
        note("diam saja", "diam saja", "diam saja")
        show.advance(1)
        note('id="send"', 'id="chosen"', 'id="board"')
        return sent


def everybody(roster):
    return roster.players + roster.watchers


@pytest.fixture(scope="module")
def one(tmp_path_factory):
    return everything_sent(tmp_path_factory.mktemp("one"), ONE, [("hold", "Ayu"), ("help", "Eka")])


def test_other_players_teams_stats_and_choices_change_no_byte(one, tmp_path):
    assert everything_sent(tmp_path, OTHER, [("attack", "Dedi"), ("attack", "Ayu")]) == one
    assert all("Out (tim biru)" in sent[-1] for sent in one.values())


def test_a_players_own_secret_reaches_only_that_player(one, tmp_path):
    other = everything_sent(tmp_path, [replace(AYU, attack=1, help=2), *ONE[1:]], [("hold", "Ayu"), ("help", "Eka")])

    assert [who for who in one if other[who] != one[who]] == ["player"]
