from runtime.clock import ScriptedClock
from services.nametag.rooms import Rooms
from services.world import World
from storage.reports.lives import outages_of
from tests.support.show import START, Show, card


def test_a_demo_between_a_stop_and_the_next_start_does_not_shorten_the_outage(tmp_path):
    with Show(tmp_path / "data") as show:
        show.put_card(card())
        show.begin_live()
    with Show(tmp_path / "data", ScriptedClock(START + 600_000), demo=True) as demo:
        demo.part(Rooms).create("player", "Ayu")  # Name Tag is stored for real, even then.
    with Show(tmp_path / "data", ScriptedClock(START + 900_000)) as show:
        show.sync()
        with show.part(World).database.reading() as db:
            assert [(outage.began_at, outage.cause) for outage in outages_of(db, 1)] == [(START, "stopped")]
