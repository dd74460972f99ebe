from io import BytesIO

import pytest

from games.refusal import Refused
from services.data.backups import Backups
from services.show.shows import Shows
from services.wall import card_changes as changes
from services.wall.card_library import CardLibrary
from tests.support import tiktok_messages
from tests.support.editor import stored
from tests.support.overlay import card_of, pk_of, play, votes_for


def services(show):
    return show.part(Shows).edited


def library(show):
    return CardLibrary(services(show))


def change(show, *made, id="Malam"):
    for one in made:
        library(show).change(id, one)


def refusal(act, *arguments):
    with pytest.raises(Refused) as refused:
        act(*arguments)
    return refused.value.code


def hosts_of(show, id="Malam"):
    return [slot.host for slot in stored(show, id).slots]


def test_each_kind_has_one_draft_and_it_outlasts_a_restart(show):
    id = library(show).open_draft("wall", "Dinding")
    change(show, changes.AddSlot(), id=id)
    show.restart()

    assert library(show).open_draft("wall", "Dinding") == id != library(show).open_draft("arena", "Arena")
    assert (len(stored(show, id).slots), services(show).cards.kept) == (1, [])


def test_a_kept_draft_is_on_beranda_but_not_on_air_and_the_next_draft_is_new(show):
    id = library(show).open_draft("wall", "Dinding")
    change(show, changes.Keep(), changes.Keep(), changes.AddSlot(), id=id)

    assert [card.id for card in services(show).cards.kept] == [id]
    assert services(show).view.standing.card is None
    assert stored(show, library(show).open_draft("wall", "Dinding")).name == "Dinding (2)"


def test_a_slot_id_is_never_used_again(show):
    show.put_card(card_of(0))
    ids = set()
    for _ in range(20):
        change(show, changes.AddSlot())
        ids.add(id := stored(show).slots[0].id)
        change(show, changes.RemoveSlot(id))

    assert len(ids) == 20


def test_editing_a_card_off_air_leaves_the_round_alone(show):
    show.put_card(card_of(2, name="Siang"))
    play(show, card_of(2))
    show.send(votes_for(0, 5))
    before = show.wall()

    change(show, changes.SetSetting("mode", "unlimited"), changes.RemoveSlot("s0"), id="Siang")

    assert show.wall() == before
    assert (stored(show, "Siang").mode, hosts_of(show, "Siang")) == ("unlimited", ["Bima"])


def test_a_mode_change_needs_confirming_only_while_a_round_is_open(show):
    play(show, card_of(1))
    show.press("pause")
    assert refusal(change, show, changes.SetSetting("mode", "unlimited")) == "confirm_first"

    show.press("end")
    change(show, changes.SetSetting("mode", "unlimited"))
    assert show.wall()["state"] == "running"


@pytest.mark.parametrize(("typed", "host", "votes"), [(" aYU ", "Ayu", 8), ("Sri", "Sri", 5), ("", None, 5)])
def test_picks_survive_retyping_a_host_but_not_replacing_them(show, typed, host, votes):
    play(show, card_of(1))
    show.send(votes_for(0, 5))

    change(show, changes.AddHost("s0", typed) if typed else changes.ChooseHost("s0", ""))
    show.send(tiktok_messages.gift(10**9, gift=42, diamonds=3))

    assert (hosts_of(show), show.wall()["votes"]) == ([host], {"s0": votes})


def test_a_typed_name_adds_no_host_when_its_slot_has_gone(show):
    show.put_card(card_of(1))

    assert refusal(change, show, changes.AddHost("gone", "Sri")) == "no_such_slot"
    assert [host.name for host in services(show).roster.hosts] == ["Ayu"]


def test_import_opens_a_slot_for_each_host_without_one_as_far_as_they_fit(show):
    show.put_card(card_of(4, name="Semua"))
    show.put_card({"name": "Malam", "slots": [{"id": "a", "host": "Bima"}, *({"id": str(n)} for n in range(21))]})

    change(show, changes.ImportHosts(), changes.ImportHosts())

    assert hosts_of(show) == ["Bima", *[None] * 21, "Ayu", "Citra"]


@pytest.mark.parametrize(
    ("step", "made", "code"),
    [
        (card_of(24), changes.AddSlot(), "too_many_slots"),
        (card_of(2), changes.SetSticker("s1", 5655), "gift_in_use"),
        (card_of(2), changes.SetSticker("s1", 1), "no_such_gift"),
        (card_of(2), changes.ChooseHost("s1", "Nobody"), "no_such_host"),
        (card_of(2), changes.SetText("s1", "1234567"), "text_too_long"),
        (card_of(2), changes.SetSide("s1", "left"), "no_such_setting"),
        (card_of(2), changes.SetSetting("fog", 5), "no_such_setting"),
        (card_of(2), changes.SetSetting("kind", "arena"), "no_such_setting"),
        (card_of(2), changes.SetSetting("rotation", 11), "out_of_range"),
        (card_of(2), changes.Rename("x" * 61), "name_too_long"),
        (pk_of("lr"), changes.SetSetting("decay", "fade"), "no_such_setting"),
        (pk_of("lr"), changes.RemoveSlot("s0"), "bad_card"),
        (pk_of("lrr"), changes.SetSide("s0", "right"), "bad_card"),
        (pk_of("llllrrrr"), changes.AddSlot(), "bad_card"),
    ],
)
def test_a_refused_change_changes_nothing(show, step, made, code):
    show.put_card(step)
    before = stored(show)

    assert refusal(change, show, made) == code
    assert stored(show) == before


def test_one_against_one_a_change_of_side_swaps_the_two_with_their_votes(show):
    play(show, pk_of("lr"))
    show.send(votes_for(0, 5))

    change(show, changes.SetSide("s0", "right"), changes.SetSide("s0", "right"))

    assert [slot.side for slot in stored(show).slots] == ["right", "left"]
    assert show.wall()["sides"] == {"left": 0, "right": 5}


def test_copies_are_numbered_and_go_their_own_way(show):
    show.put_card(card_of(2, style="ice"))
    library(show).duplicate("Malam")
    copy = services(show).cards.kept[1]
    library(show).duplicate(copy.id)
    change(show, changes.RemoveSlot("s0"), id=copy.id)

    described = [(card.name, card.style, len(card.slots)) for card in services(show).cards.kept]
    assert described == [("Malam", "ice", 2), ("Malam (2)", "ice", 1), ("Malam (3)", "ice", 2)]


def test_the_card_on_air_cannot_be_deleted(show):
    show.put_card(card_of(1))

    assert refusal(library(show).delete, "Malam") == "card_on_air"


def test_a_removal_cannot_be_undone_in_a_backup_that_was_restored_since(show):
    id = library(show).open_draft("wall", "Dinding")
    earlier = b"".join(show.part(Backups).download())
    change(show, changes.AddSlot("x"), changes.AddHost("x", "Ayu"), changes.RemoveSlot("x"), id=id)
    show.part(Backups).restore(BytesIO(earlier))

    assert refusal(library(show).change, id, changes.RestoreSlot("x")) == "cannot_restore"
