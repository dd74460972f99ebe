import pytest
from sqlalchemy import func, select

from games.refusal import Refused
from services.show.rehearsal import Rehearsal
from services.show.shows import Shows
from services.wall.card_changes import RemoveSlot, RestoreSlot
from services.wall.card_library import CardLibrary
from services.world import World
from storage.live.tables import lives
from storage.wall.tables import journal, ledger, rounds
from tests.support.show import card
from tests.support.tiktok_messages import gift

VIEWER, PLAIN = "made-up-1", 5659


@pytest.fixture
def rehearsal(show):
    show.put_card(card())
    show.part(Rehearsal).start()
    return show.part(Rehearsal)


def test_made_up_combos_picks_and_taps_follow_the_real_rules(show, rehearsal):
    rehearsal.send(VIEWER, 5655, 25, None)
    show.advance(0.5)
    assert show.wall()["votes"]["a"] == 0
    show.advance(5)
    rehearsal.send(VIEWER, PLAIN, 1, None)
    rehearsal.send(VIEWER, PLAIN, 2, "Budi")
    assert show.wall()["votes"] == {"a": 25 + 99, "b": 198}


def test_nothing_of_a_rehearsal_is_stored_in_the_real_world(show, rehearsal):
    def rows():
        with show.part(World).database.reading() as db:
            return [db.scalar(select(func.count()).select_from(table)) for table in (ledger, rounds, lives, journal)]

    before = rows()
    rehearsal.cheer(on=True)
    for _ in range(10):
        show.advance(1)
    show.press("end")
    assert show.wall()["received"] > 0
    rehearsal.stop()
    assert (rows(), show.wall()["received"], show.wall()["state"]) == (before, 0, "ready")


def test_an_edit_of_the_real_card_reaches_the_rehearsal_and_keeps_its_votes(show, rehearsal):
    rehearsal.send(VIEWER, 5655, 1, None)
    show.put_card(card("Ayu", "Budi", "Citra"))
    show.sync()
    assert show.wall()["votes"] == {"a": 1, "b": 0, "c": 0}


def test_a_real_live_ends_the_rehearsal_and_its_first_gift_counts(show, rehearsal):
    show.put_card(card(mode="unlimited"))
    rehearsal.cheer(on=True)
    show.begin_live()
    show.send(gift(count=3))
    assert (show.part(Shows).mark, show.wall()["votes"]) == (None, {"a": 3, "b": 0})
    with pytest.raises(Refused, match="live_on"):
        rehearsal.start()


def test_a_made_up_comment_makes_a_pick_that_is_carried_to_the_next_card(show, rehearsal):
    show.put_card(card(comments=True))
    show.owner().post("/rehearsal/comments", data={"viewer": VIEWER, "named": "Budi"}).raise_for_status()
    show.put_card(card("Budi", "Ayu", name="Final", mode="unlimited", carry=True))
    rehearsal.send(VIEWER, PLAIN, 1, None)
    assert show.wall()["votes"] == {"a": 99, "b": 0}


def test_a_rehearsal_follows_an_undone_removal_and_the_removal_of_the_host_on_stage(show, rehearsal):
    library = CardLibrary(show.part(Shows).edited)
    show.put_card(card(name="Solo", kind="solo", mode="unlimited"))
    rehearsal.send(VIEWER, PLAIN, 1, "Budi")

    for change in (RemoveSlot("b"), RestoreSlot("b")):
        library.change("Solo", change)
    show.sync()
    assert show.wall()["votes"] == {"a": 0, "b": 99}
    library.change("Solo", RemoveSlot("a"))
    show.sync()
    assert (show.wall()["order"], show.wall()["stage"]) == (["b"], "b")
