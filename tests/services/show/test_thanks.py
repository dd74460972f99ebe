import random
import threading

import pytest

from games.moderation import MASK, HiddenViewer
from runtime.hub import Hub
from services.live.events import Follow, GiftInfo, GiftMessage, LiveEnded, Person
from services.reports.use_cases import Reports
from services.show import viewer_pictures
from services.show.rehearsal import Rehearsal
from services.show.shows import Shows
from services.show.viewer_pictures import ViewerPictures
from storage.wall.corrections import find_entry
from tests.support.overlay import play
from tests.support.pictures import photo
from tests.support.show import Show, card
from tests.support.thanks import AYU, BUDI, DIMAS, DUCK, LION, RANI, ROSE, SEKAR, YOGA, give, thanked
from tests.support.waiting import wait_until


@pytest.fixture
def show(show):
    play(show, card(duration=3600))
    return show


def real(show):
    return show.part(Shows).real


def supporters(show):
    show.advance(1)
    return [(who.name, given) for who, given in real(show).tonight.view.supporters]


def test_a_gift_is_thanked_from_99_diamonds_for_five_seconds_and_grandly_from_1000(show):
    give(show, RANI, ROSE, 98, combo="1", end=True)
    assert real(show).thanks.view is None
    give(show, RANI, ROSE, 99, combo="2", end=True)
    give(show, DIMAS, ROSE, 1_000, combo="3", end=True, to=BUDI)
    show.advance(4.999)
    first = real(show).thanks.view
    assert (first.givers[0].name, first.count, first.host.name, first.is_grand) == ("Rani", 99, "Ayu", False)
    show.advance(0.001)
    assert (real(show).thanks.view.count, real(show).thanks.view.is_grand) == (1_000, True)


def test_a_combo_cut_by_a_pause_is_thanked_once_with_its_whole_count(show):
    give(show, RANI, ROSE, 150, combo="1")
    show.press("pause")
    show.advance(4)
    assert real(show).thanks.view is None
    give(show, RANI, ROSE, 200, combo="1")
    show.advance(8)
    give(show, RANI, ROSE, 300, combo="1", end=True)
    assert thanked(show) == [(["Rani"], "Rose", 300)]
    assert [gift.count for gift in real(show).big_gifts.view.unticked] == [300]


def test_a_combo_is_thanked_once_however_it_is_split_or_repeated(show):
    for seed in range(12):
        chance, count, seen = random.Random(seed), 0, set()
        for tap in range(8):
            count += chance.choice([0, 20, 60])
            for _ in range(chance.randint(1, 2)):
                give(show, RANI, ROSE, max(count, 1), combo=f"c{seed}", end=chance.random() < 0.3, id=f"{seed}-{tap}")
            if chance.random() < 0.4:
                show.press("pause" if real(show).view.standing.state == "running" else "resume")
            for seconds in chance.choice([[0.2], [4], [4, 4, 4]]):
                seen.add(real(show).thanks.view and real(show).thanks.view.id)
                show.advance(seconds)
        for _ in range(5):
            seen.add(real(show).thanks.view and real(show).thanks.view.id)
            show.advance(4)
        assert len(seen - {None}) == (count >= 99), seed


def test_a_backlog_and_a_restart_thank_nobody_but_the_mc_keeps_the_gifts(show):
    give(show, RANI, LION, sent=show.clock.now())
    give(show, DIMAS, ROSE, 120, combo="1", sent=show.clock.now())
    assert thanked(show, 20) == []
    give(show, SEKAR, ROSE, 200, combo="2", end=True)
    give(show, YOGA, ROSE, 300, combo="3")
    show.stop()
    show.clock.move_to(show.clock.now() + 120_000)
    show.start()
    give(show, SEKAR, ROSE, 250, combo="2", end=True)
    assert thanked(show, 20) == []
    listed = [(gift.name, gift.count) for gift in real(show).big_gifts.view.unticked]
    assert listed == [("Yoga", 300), ("Sekar", 250), ("Dimas", 120), ("Rani", 1)]
    show.begin_live("another")
    assert real(show).big_gifts.view.unticked == ()


def test_deleting_a_live_takes_its_big_givers_names_out_of_the_file(show):
    for n in range(60):
        give(show, Person(str(n), f"Rahasia {n} {'x' * 50}"), DUCK)
    real(show).big_gifts.tick(range(30))
    real(show).play(LiveEnded())
    eraser = show.part(Reports).eraser
    eraser.delete_live(1)
    wait_until(lambda: not eraser.unfinished())
    assert real(show).big_gifts.view.unticked == real(show).big_gifts.view.ticked == ()
    assert not any(b"Rahasia" in file.read_bytes() for file in show.data.glob("panggung.db*"))


def test_a_batch_that_is_run_again_thanks_once(show):
    loop, held = real(show).loop, threading.Event()
    loop.post(lambda batch: held.wait())
    wait_until(lambda: not loop._queue)
    message = GiftMessage("1", RANI, LION.id, LION, 1, None, False)
    loop.post(lambda batch: real(show).events.tell(batch, message), lambda batch: 1 / 0)
    held.set()
    show.sync()
    assert thanked(show, 15) == [(["Rani"], "Lion", 1)]
    assert supporters(show) == [("Rani", 29_999)]


def test_tonights_lists_span_cards_follow_corrections_and_outlast_a_restart(show):
    give(show, RANI, DUCK, to=AYU)
    give(show, DIMAS, DUCK, 2, to=BUDI)
    show.press("end")
    show.put_card(card("Ayu", name="Kedua"))
    give(show, RANI, DUCK, 2, to=AYU)
    real(show).loop.call(
        lambda batch: real(show).corrections.assign(batch, find_entry(batch.db, 1, 1), ["Budi"], "salah", "")
    )
    for _ in range(2):
        assert supporters(show) == [("Rani", 897), ("Dimas", 598)]
        assert [(host.name, earned) for host, earned in real(show).tonight.view.hosts] == [("Budi", 897), ("Ayu", 598)]
        show.restart()
    show.begin_live("another")
    assert supporters(show) == []


def test_the_top_supporters_match_a_recount(show):
    chance, given = random.Random(1), {}
    for n in range(120):
        viewer, diamonds = str(chance.randint(100, 140)), 2 ** chance.randint(0, 6) * 1_000 + n
        give(show, Person(viewer, viewer), GiftInfo(9, "Any", diamonds, combo=False))
        given[viewer] = given.get(viewer, 0) + diamonds
    assert supporters(show) == sorted(given.items(), key=lambda total: -total[1])[:5]


def test_follows_share_one_line_which_comes_at_most_every_eight_seconds(show):
    follows = real(show).follows
    real(show).moderation.change(lambda rules: rules.banning("anjing"))
    for viewer in (RANI, RANI, DIMAS, SEKAR, YOGA, Person("66", "Anjing")):
        real(show).play(Follow(viewer))
    assert ([viewer.name for viewer in follows.line.named], follows.line.others) == (["Rani"], 0)
    show.advance(7)
    assert follows.line is None
    show.advance(1)
    assert ([viewer.name for viewer in follows.line.named], follows.line.others) == (["Sekar", "Yoga"], 2)


def test_a_hidden_viewer_leaves_the_air_at_once_and_a_banned_name_is_thanked_without_it(show):
    real(show).moderation.change(lambda rules: rules.banning("anjing"))
    for viewer, gift in ((RANI, LION), (RANI, LION), (Person("66", "4njing", avatar_url="https://a/b"), DUCK)):
        give(show, viewer, gift)
    show.advance(1)
    real(show).moderation.change(lambda rules: rules.hiding(HiddenViewer(RANI.id, "Rani")))
    assert real(show).thanks.view.givers == (Person("66", MASK),)
    assert real(show).tonight.view.supporters == ((Person("66", MASK), 299),)
    assert thanked(show, 15) == [([MASK], "Duck", 1)]
    assert show.wall()["received"] == 2 * 29_999 + 299


def test_a_rehearsal_and_the_demo_thank_by_the_owners_settings(show):
    real(show).play(LiveEnded())
    show.part(Rehearsal).start()
    show.owner().post("/thanks/thresholds", data={"thanks_from": "5", "grand_from": "20"}).raise_for_status()
    show.part(Rehearsal).send("made-up-1", 5879, 1, None)
    show.sync()
    thank = show.part(Shows).on_air.thanks.view
    assert (thank.gift.name, thank.is_grand, real(show).big_gifts.view.unticked) == ("Doughnut", True, ())
    show.stop()
    with Show(show.data, demo=True) as demo:
        assert demo.part(Shows).on_air.thanks_settings.view.thanks_from == 5


def test_a_picture_is_fetched_once_without_waiting_and_only_a_few_are_kept(monkeypatch):
    monkeypatch.setattr(viewer_pictures, "KEPT", 2)
    pictures, asked, slow = ViewerPictures(), [], threading.Event()
    pictures.start(lambda url: asked.append(url) or (slow.wait() and photo(url, (8, 8))), Hub())
    assert pictures.picture_of("1", "red") is pictures.picture_of("1", "red") is None
    slow.set()
    wait_until(lambda: pictures.picture_of("1", "red"))
    first = pictures.picture_of("1", "red")
    assert (asked, pictures.read(first)[:4]) == (["red"], b"RIFF")
    wait_until(lambda: pictures.picture_of("2", "blue") and pictures.picture_of("3", "green"))
    assert pictures.read(first) is None
    pictures.stop()
