from msgspec.structs import replace

from connectors.tiktok.messages import decode
from games.wall.state import Settled
from services.live.events import GiftMessage, LiveEnded
from services.live.link import LiveLink
from services.show.shows import Shows
from services.siege.blitz import BlitzGame
from tests.support.show import START, card
from tests.support.tiktok_messages import gift


def repeat(show, id, diamonds, sent):
    show.part(Shows).real.play(replace(decode(*gift(id, diamonds=diamonds)), sent=sent))


def test_going_back_to_a_room_counts_only_what_its_earlier_live_did_not_have(show):
    show.begin_live("1")
    show.send(gift(1, diamonds=1300))
    show.advance(5)
    show.begin_live("2")
    show.advance(5)
    show.begin_live("1")
    show.restart()

    repeat(show, 1, 1300, sent=START)
    repeat(show, 2, 7, sent=START + 5_001)

    assert show.wall()["received"] == 7
    assert show.part(Shows).real.lives.view.number == 3


def test_a_live_that_begins_again_is_not_an_earlier_one(show):
    show.begin_live("1")
    show.advance(5)
    show.part(LiveLink).report([LiveEnded(), LiveEnded()])
    show.begin_live("1")

    repeat(show, 1, 9, sent=START + 1_000)

    assert (show.wall()["received"], show.part(Shows).real.lives.view.number) == (9, 1)


def test_a_new_listener_hears_events_and_facts_but_not_a_refused_gift(show):
    real, heard = show.part(Shows).real, []
    real.events.add(GiftMessage, lambda batch, message: heard.append(message.id))
    real.counter.facts.add(Settled, lambda batch, fact: heard.append((fact.row, fact.slot.host, fact.diamonds)))
    show.put_card(card())
    show.send(gift(1))  # No live is on.
    show.begin_live()
    show.send(gift(2, diamonds=5))

    assert heard == [(1, "Ayu", 5), "2"]


def test_a_fault_in_an_optional_listener_costs_no_gift(show):
    show.part(Shows).real.counter.facts.add_optional(Settled, lambda batch, fact: 1 / 0)
    show.begin_live()
    show.send(gift(1, diamonds=5))
    assert show.wall()["received"] == 5


def test_a_paused_siege_does_not_outlast_its_live(show):
    real = show.part(Shows).real
    show.begin_live()
    show.api.post("/api/v1/blitz").raise_for_status()
    real.loop.call(real.game(BlitzGame).pause)
    real.play(LiveEnded())
    assert real.game(BlitzGame).view.siege is None
