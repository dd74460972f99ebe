"""What a program or TikTok sends, however large, leaves the pages and the buttons working."""

from games.wall import gifts
from services.hosts import roster
from services.show.shows import Shows
from services.wall.card_changes import MAX_CARD_NAME
from tests.support.show import card
from tests.support.tiktok_messages import gift

MOST = 2**31 - 1


def test_gifts_stored_before_there_was_a_limit_overflow_no_sum(show, monkeypatch):
    show.put_card(card(kind="pk") | {"slots": three_slots("left", "left", "right")})
    show.begin_live()
    show.press("start")
    with monkeypatch.context() as earlier:
        earlier.setattr(gifts, "MAX_WORTH", 2**63)
        for n, (viewer, sticker) in enumerate([(11, 5655), (11, 5269), (12, 999)] * 3):
            show.send(gift(n + 1, viewer, sticker, diamonds=MOST, count=MOST))
    show.restart()
    show.put_card(card(kind="pk") | {"slots": three_slots("right", "right", "left")})
    assert show.wall()["sides"] == {"left": 0, "right": 6 * MOST**2}
    show.press("end")
    show.press("reset")
    owner = show.owner()
    for path in ("/", "/reports", "/reports/lives/1", "/reports/rounds/1", "/reports/gifts?live=1"):
        assert owner.get(path, follow_redirects=True).is_success, path


def three_slots(*sides):
    return [slot | {"side": side} for slot, side in zip(card("Ayu", "Budi", "Citra")["slots"], sides, strict=True)]


def test_the_api_stops_adding_hosts_at_its_own_limit_and_daftar_host_is_searched(show, monkeypatch):
    monkeypatch.setattr(roster, "MAX_HOSTS_BY_API", 3)
    monkeypatch.setattr("blueprints.roster.MOST_SHOWN", 2)
    monkeypatch.setattr("blueprints.roster.views.MOST_SHOWN", 2)
    show.put_card(card("Ayu", "Budi", "C" * 200))
    assert show.api.put("/api/v1/wall/card", json=card("Ayu", "Dewi")).json()["refused"] == "too_many_hosts"
    show.put_card(card("Budi", "Ayu"))

    owner = show.owner()
    page, found = owner.get("/hosts?lang=en").text, owner.get("/hosts?q=ccc").text
    assert ("The first 2 of 3 hosts" in page, 'role="search"' in page, "CCC" in page) == (True, True, False)
    assert ("CCC" in found, "Budi" in found) == (True, False)


def test_a_copy_of_a_card_has_a_name_that_may_be_kept(show):
    show.put_card(card(name="👩‍👩‍👧" + "x" * 59, id="long"))
    owner = show.owner()
    for _ in range(2):
        owner.post("/cards/duplicate", data={"card": "long"}).raise_for_status()
    _, *copies = (stored.card.name for stored in show.part(Shows).real.cards.view.values())
    assert copies == [f"👩‍👩‍👧{'x' * (MAX_CARD_NAME - 5)} ({n})" for n in (2, 3)]
