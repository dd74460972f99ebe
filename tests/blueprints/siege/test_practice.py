import pytest

from services.siege.outbox import Outbox
from services.siege.practice import Practice
from tests.support.perang import WEBHOOK, discord_stand_in, state_of
from tests.support.show import START, Show, wait_until


@pytest.fixture
def owner(show):
    client = show.owner()
    assert client.post("/perang/practice/open").headers["HX-Redirect"] == "/perang/practice/"
    return client


def test_six_skips_show_a_whole_war_and_touch_neither_the_real_world_nor_discord(tmp_path):
    with discord_stand_in() as channel, Show(tmp_path / "data", discord_url=channel.url) as show:
        show.part(Outbox).connect(WEBHOOK, "en")
        owner = show.owner()
        owner.post("/perang/practice/open")
        owner.post("/perang/practice/speed", data={"speed": 60})
        realm = show.part(Practice).realm

        with realm.attending(realm.newcomer):
            for milestone in ("capture", "freedom"):
                owner.post("/perang/practice/skip-to-thursday").raise_for_status()
                wait_until(lambda: realm.coaching().next_step == "session")
                for _ in range(2):
                    owner.post("/perang/practice/skip-to-session").raise_for_status()
                wait_until(lambda milestone=milestone: milestone in realm.coaching().seen)

        assert realm.coaching().seen == {"declaration", "fight", "capture", "revolt", "freedom"}
        assert (state_of(show).players, show.clock.now()) == ({}, START)
        assert (channel.requests, show.part(Outbox).view.waiting) == ([], 0)


def test_its_clock_stands_still_while_nobody_has_it_open(show, owner):
    clock = show.part(Practice).realm.world.clock
    owner.post("/perang/practice/speed", data={"speed": 60})
    before = clock.now()
    assert owner.get("/perang/practice/").status_code == 200
    assert clock.now() == before
    with show.socket("/perang/practice/ws", owner, max_queue=None):
        wait_until(lambda: clock.now() > before)


def test_bad_clock_requests_are_refused_and_the_real_clock_has_no_controls(owner):
    assert owner.post("/perang/practice/speed", data={"speed": 9999}).headers["X-Refused"] == "bad_speed"
    assert owner.post("/perang/practice/skip-to-session").headers["X-Refused"] == "nothing_to_skip"
    assert {owner.post(f"/perang/{path}").status_code for path in ("speed", "skip-to-thursday")} == {404}


def test_opening_it_again_carries_on_and_starting_afresh_does_not(show, owner):
    owner.post("/perang/practice/command", data={"word": "/shop buy wood 30"})
    coins = []
    for form in ({}, {"afresh": "1"}):
        owner.post("/perang/practice/open", data=form)
        realm = show.part(Practice).realm
        coins.append(realm.snapshot.state.players[realm.newcomer].coins)
    assert coins == [70, 100]


def test_a_second_press_on_skip_to_thursday_does_not_skip_the_war(show, owner):
    clock, times = show.part(Practice).realm.world.clock, []
    before = clock.now()
    for _ in range(2):
        owner.post("/perang/practice/skip-to-thursday", data={"step": "thursday"}).raise_for_status()
        times.append(clock.now())
    assert before < times[0] == times[1]
    assert "Lompat seminggu?" in owner.get("/perang/practice/").text
