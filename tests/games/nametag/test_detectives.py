from games.nametag import detectives, membership, play
from games.nametag.detectives import Detective, Guessing, Lean, Points
from games.nametag.resolve import Choice
from games.nametag.views import view_of
from tests.games.nametag.tables import advance, player, playing, scripted

RANI, DIMAS, SEKAR = (Detective(name.lower(), name) for name in ("Rani", "Dimas", "Sekar"))


def table():
    room = scripted(player("Ayu"), player("Budi"), player("Citra", "blue"), player("Dedi", "blue"))
    return room, Guessing(view_of(room).public, now=0)


def rip(room, target):
    play.choose(room, "Ayu", Choice("hold", target))
    play.choose(room, "Budi", Choice("attack", target))
    advance(room, room.game.due + 5_000)
    return view_of(room).public


def test_the_latest_guess_stands_and_an_earlier_one_wins_more():
    room, guessing = table()
    guessing.guess(RANI, ("Citra", "blue"), 0)
    guessing.guess(DIMAS, ("Citra", "red"), 0)
    guessing.guess(SEKAR, ("Citra", "blue"), 0)
    guessing.guess(SEKAR, ("Citra", "red"), 4_000)
    guessing.guess(DIMAS, ("Citra", "blue"), 20_000)
    assert not guessing.guess(RANI, ("Citra", "blue"), 30_000)

    assert guessing.leans()["Citra"] == Lean(red=1, blue=2)
    assert guessing.settle(rip(room, "Citra")) == ((RANI, 100), (DIMAS, 95))
    assert guessing.worth(3_600_000) == 10


def test_a_team_pays_once_when_it_is_revealed_and_then_takes_no_guess():
    room, guessing = table()
    guessing.guess(RANI, ("Citra", "blue"), 0)
    guessing.guess(RANI, ("Ayu", "red"), 8_000)
    seen = rip(room, "Citra")

    assert guessing.settle(seen) == ((RANI, 100),)
    assert not guessing.guess(DIMAS, ("Citra", "blue"), 50_000)
    assert guessing.settle(seen) == ()
    guessing.settle(rip(room, "Dedi"))
    assert guessing.points.best == ((RANI, 198),)
    assert not guessing.guess(DIMAS, ("Budi", "red"), 90_000)


def test_a_game_and_a_live_remember_only_so_many(monkeypatch):
    monkeypatch.setattr(detectives, "MAX_IN_A_GAME", 2)
    monkeypatch.setattr(detectives, "MAX_IN_A_LIVE", 10)
    _, guessing = table()
    assert [guessing.guess(who, ("Ayu", "red"), 0) for who in (RANI, DIMAS, SEKAR)] == [True, True, False]
    assert guessing.guess(RANI, ("Budi", "red"), 0)

    points = Points()
    points.add(((RANI, 500),))
    for n in range(50):
        points.add(((Detective(str(n), ""), n),))
        assert len(points) <= 10
    assert points.best[0] == (RANI, 500)


def test_the_last_games_lines_name_nobody_who_has_left():
    room = playing()
    for _ in range(5):
        play.choose(room, "ayu", Choice("attack", "Budi"))
        advance(room, room.game.due + 3_000)
    assert [line.kind for line in view_of(room).public.lines] == ["miss", "idle"]

    membership.kick_as_owner(room, "Dedi")
    assert [line.kind for line in view_of(room).public.lines] == ["miss"]
    membership.leave(room, "budi")
    assert view_of(room).public.lines == ()
