from games.siege.settings import DAY, MINUTE
from services.siege.realm import RealRealm
from tests.support.perang import FIRST_SESSION, SIEGE_END, Citizen, declare_war, move_clock, stand, state_of
from tests.support.show import wait_until


def at_the_banner_for_five_minutes(show):
    king, _ = declare_war(show)
    stand(show, "Citra", (20, 20))
    move_clock(show, FIRST_SESSION)
    for _ in range(6):
        show.advance(50)
    assert state_of(show).sieges["cepu"].timers["ayu"].since == FIRST_SESSION
    return king


def hang_up(show, citizen):
    citizen.socket.close()
    wait_until(lambda: citizen.name.casefold() not in show.part(RealRealm)._presence._sockets)
    wait_until(lambda: show.sync() or citizen.name.casefold() in show.part(RealRealm)._presence._leaving)


def test_closing_the_game_takes_a_player_off_the_map_after_five_seconds(show):
    hang_up(show, Citizen(show, "Ayu"))
    show.advance(4)
    assert "ayu" in state_of(show).present
    show.advance(1)
    assert "ayu" not in state_of(show).present


def test_a_reload_does_not_cost_the_banner(show):
    king = at_the_banner_for_five_minutes(show)
    hang_up(show, king)
    show.advance(2)
    king.open()
    king.hear('id="doing"')
    for _ in range(3):
        show.advance(40)
    assert state_of(show).sieges["cepu"].holder == "attack"


def test_after_downtime_sieges_end_at_their_own_time_and_nobody_was_present(show):
    at_the_banner_for_five_minutes(show)
    show.stop()
    show.clock.move_to(SIEGE_END + DAY)
    show.start()
    show.sync()
    siege = state_of(show).sieges["cepu"]
    assert (siege.ended_at, siege.points("attack"), siege.winner) == (SIEGE_END, 0, "defence")
    assert not state_of(show).present


def test_nobody_was_present_while_the_computer_slept(show):
    at_the_banner_for_five_minutes(show)
    show.advance(20 * 60)
    siege = state_of(show).sieges["cepu"]
    assert (siege.holder, siege.timers["ayu"].since) == (None, FIRST_SESSION + 25 * MINUTE)
