import pytest

from services.hosts.sightings import MAX_SIGHTINGS
from services.live.events import GuestsSeen, Person
from services.live.link import LiveLink
from services.reports.eraser import Eraser
from services.show.shows import Shows
from tests.support.pictures import photo
from tests.support.show import Show, wait_until
from tests.support.tiktok_messages import PICTURES, gift, link, user
from tests.support.tiktok_stand_in import StandIn, account

WARNING = "Gifts are going to someone who is not linked"
CARD = {
    "name": "Malam",
    "mode": "unlimited",
    "slots": [{"id": "a", "gift": 5655, "host": "Ayu"}, {"id": "b", "gift": 5269, "host": "Budi"}],
}


@pytest.fixture(autouse=True)
def _ayu_has_a_handle(show, owner):
    owner.post("/hosts", data={"name": "Ayu", "handle": "@ayu.live"})
    show.put_card(CARD)


def tap(id, **recipient):
    return gift(id, gift=99, diamonds=10, **recipient)


def host(show, id):
    return show.part(Shows).edited.roster.view[id]


def offered(show):
    return [person.account for person in show.part(Shows).edited.sightings.unlinked()]


def see_guests(show, *people):
    show.part(LiveLink).report([GuestsSeen(tuple(people))])
    show.sync()


def test_the_tap_that_reveals_a_handle_counts_for_its_host(show, owner):
    show.begin_live()
    show.send(tap(1, to_user=user(71, "Ayu", "Ayu.Live")))

    assert (show.wall()["votes"]["a"], host(show, "Ayu").account) == (10, "71")
    assert WARNING not in owner.get("/").text


def test_a_guest_and_the_rooms_owner_are_linked_by_their_handles(show, owner):
    owner.post("/hosts/edit", data={"id": "Budi", "name": "Budi", "handle": "budi"})
    show.begin_live(owner=Person("900", "Budi", "budi"))
    see_guests(show, Person("71", "Ayu", "ayu.live"))

    show.send(tap(1, member=71), tap(2, to_user=900))

    assert (show.wall()["hosts"], offered(show)) == ({"Ayu": 10, "Budi": 10}, [])


def test_a_handle_typed_after_its_guest_appeared_links_at_once(show, owner):
    show.begin_live()
    see_guests(show, Person("72", "B", "budi"))
    owner.post("/hosts/edit", data={"id": "Budi", "name": "Budi", "handle": "budi"})
    assert host(show, "Budi").account == "72"


def test_taps_for_someone_unlinked_raise_a_warning_that_outlasts_a_restart_and_one_click_ends(show, owner):
    show.begin_live()
    show.send(tap(1, member=72, member_name="Kak Budi 🔥"))
    show.restart()
    assert WARNING in owner.get("/").text
    assert "Link to Budi" in owner.get("/hosts").text

    owner.post("/hosts/link", data={"account": "72", "id": "Budi"}).raise_for_status()
    show.send(tap(2, member=72))

    assert (show.wall()["unallocated"], show.wall()["hosts"]) == (10, {"Budi": 10})
    assert WARNING not in owner.get("/").text


def test_gifts_that_are_not_lost_for_want_of_a_link_raise_no_warning(show, owner):
    show.begin_live(owner=Person("900", "Agensi", "agensi"))
    show.send(gift(1, to_user=75), tap(2, to_user=900))
    assert offered(show) == ["900", "75"]
    assert WARNING not in owner.get("/").text


def test_someone_who_is_no_host_can_be_dismissed_for_the_live(show, owner):
    show.begin_live()
    show.send(tap(1, to_user=75))
    owner.post("/hosts/ignore", data={"account": "75"})
    show.send(tap(2, to_user=75))
    assert offered(show) == []
    assert WARNING not in owner.get("/").text


def test_an_account_belongs_to_one_host(show, owner):
    show.begin_live()
    see_guests(show, Person("73", "Citra"))
    owner.post("/hosts/link", data={"account": "73"}).raise_for_status()

    assert "already linked to Citra" in owner.post("/hosts/link", data={"account": "73", "id": "Budi"}).text
    see_guests(show, Person("73", "Citra", "ayu.live"))
    assert [host(show, id).account for id in ("Ayu", "Budi", "Citra")] == [None, None, "73"]


@pytest.mark.parametrize(("path", "fields"), [("unlink", {}), ("edit", {"name": "Ayu", "handle": "ayu.baru"})])
def test_unlinking_or_another_handle_drops_the_account_for_good(show, owner, path, fields):
    show.begin_live()
    show.send(tap(1, to_user=user(71, "Ayu", "ayu.live")))
    owner.post(f"/hosts/{path}", data={"id": "Ayu", **fields}).raise_for_status()
    show.send(tap(2, to_user=user(71, "Ayu", "ayu.live")))
    assert (show.wall()["hosts"], show.wall()["unallocated"]) == ({"Ayu": 10}, 10)


def test_the_people_kept_are_few_and_only_of_the_latest_live(show):
    show.begin_live()
    show.send(*(tap(n, to_user=1000 + n) for n in range(1, 301)))
    assert offered(show) == [str(1000 + n) for n in range(301 - MAX_SIGHTINGS, 301)]

    show.begin_live("2")
    show.restart()
    assert offered(show) == []


def test_a_live_links_hosts_and_stores_their_photos_and_the_stickers(tmp_path):
    with StandIn() as tiktok, Show(tmp_path / "linked", tiktok_url=tiktok.url) as show:
        owner, services = show.owner(), show.part(Shows).edited
        for name in ("Ayu", "Budi", "Citra", "Dewi"):
            owner.post("/hosts", data={"name": name, "handle": name})
        show.put_card(CARD)
        owner.post("/hosts/photo", data={"id": "Citra"}, files={"file": ("c.png", photo())})
        owner.post("/hosts/photo/remove", data={"id": "Dewi"})
        uploaded = host(show, "Citra").avatar
        tiktok.members = [account(73, "C", "citra"), account(74, "D", "dewi"), account(71, "A", "ayu")]
        tiktok.go_live()
        show.connect()
        tiktok.push(link(user(72, "B", "budi", f"{PICTURES}/avatar/72.png")))

        wait_until(lambda: host(show, "Ayu").avatar and host(show, "Budi").avatar)
        wait_until(lambda: all(slot.gift.picture for slot in services.view.layout.slots))
        assert [one.account for one in services.roster.hosts] == ["71", "72", "73", "74"]
        assert (host(show, "Citra").avatar, host(show, "Dewi").avatar) == (uploaded, "")

        owner.post("/hosts/photo/tiktok", data={"id": "Citra"}).raise_for_status()
        assert host(show, "Citra").avatar != uploaded

        owner.post("/hosts/photo", data={"id": "Budi"}, files={"file": ("budi.png", photo())})
        uploaded = host(show, "Budi").avatar
        for name in ("Ayu", "Budi", "Citra"):
            owner.post("/hosts/unlink", data={"id": name})
        assert [host(show, name).avatar for name in ("Ayu", "Budi", "Citra")] == [None, uploaded, None]


def test_deleting_the_latest_live_deletes_the_people_seen_in_it(show):
    show.begin_live()
    see_guests(show, Person("73", "Citra"))
    show.api.delete("/api/v1/live")
    assert offered(show) == ["73"]

    Eraser(show.part(Shows).edited).delete_live(1)
    show.restart()

    assert offered(show) == []
