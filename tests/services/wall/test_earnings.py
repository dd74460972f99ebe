from msgspec.structs import replace
from sqlalchemy import select

from services.live.events import Comment, Person
from services.show.shows import Shows
from storage.wall.tables import journal
from tests.support.overlay import pk_of, play, votes_for
from tests.support.show import card
from tests.support.tiktok_messages import gift


def test_a_combo_goes_on_earning_for_its_host_after_the_card_has_changed(show):
    play(show, card())
    show.send(gift(1, count=2, group=7))
    show.put_card(card("Citra", name="Lain"))
    show.send(gift(2, count=5, group=7))
    show.restart()
    show.advance(10)
    assert (show.wall()["earned"], show.wall()["unowned"]) == ({"Ayu": 5}, 0)


def test_a_comment_of_a_renamed_hosts_name_picks_her_and_is_journalled_as_her_id(show):
    play(show, card(comments=True))
    real = show.part(Shows).real
    real.loop.call(lambda batch: real.counter.store_host(batch, replace(real.roster.working["Budi"], name="Mas Budi")))
    for text in ("Budi ganteng", "  mAs budi ", "MAS BUDI"):
        real.play(Comment(Person("11"), text))
    show.send(gift(1, viewer=11, gift=42, diamonds=30))

    assert show.wall()["votes"] == {"a": 0, "b": 30}
    with real.world.database.reading() as db:
        (step,) = (step for step in db.scalars(select(journal.c.step)) if '"chat"' in step)
    assert '"text":"Budi"' in step


def test_a_restored_slot_brings_its_supporters_back_to_its_side(show):
    play(show, pk_of("lrr"))
    show.send(votes_for(2, 8, 1, "A"))
    show.put_card(pk_of("lr"))
    show.restart()
    real = show.part(Shows).real

    real.loop.call(lambda batch: real.counter.restore_slot(batch, "s2"))

    right = real.audience.view.board.detail.right
    assert (right.total, [(fan.name, fan.votes) for fan in right.supporters]) == (8, [("A", 8)])
