"""What the overlays and the MC's screen are sent."""

import json
import re

from msgspec.structs import replace

from services.access import Access
from services.live.events import Comment, CommentsRemoved, Follow, LiveEnded, Person
from services.show.shows import Shows
from tests.support.overlay import pk_of, play
from tests.support.show import Show, card
from tests.support.thanks import AYU, DIMAS, DUCK, LION, RANI, ROSE, SEKAR, YOGA, give, thanked
from tests.support.tiktok_stand_in import StandIn
from tests.support.waiting import PATIENCE, wait_until


def sent_until_now(show, socket):
    """A change of volume goes to the page, so what it has had by then is all that it was going to get."""
    settings = show.part(Shows).real.thanks_settings
    volume = settings.view.volume - 1
    settings.change(lambda old: replace(old, volume=volume))
    frames = []
    while not frames or f'"volume":{volume}' not in frames[-1]:
        frames.append(socket.recv(PATIENCE))
    return [frame for frame in frames if '"volume":' not in frame]


def under_fog(folder, hidden_gifts):
    """Every byte for a page that was open, and for one that opens, while these gifts come under fog."""
    with Show(folder) as show:
        path = show.wall()["overlay"]
        show.owner().post("/thanks/goal", data={"unit": "diamonds", "target": "1.000"}).raise_for_status()
        play(show, pk_of(fog=30))
        give(show, RANI, ROSE, 120, combo="1", end=True)
        show.advance(28)
        for viewer in (DIMAS, SEKAR):  # As the fog falls, one is being thanked and one waits.
            give(show, viewer, DUCK)
        show.advance(2)
        with show.socket(f"{path}/stage/socket") as socket:
            sent = sent_until_now(show, socket)
            for step in range(4):
                for viewer, gift, count in hidden_gifts[step::4]:
                    give(show, viewer, gift, count, combo=f"under-{step}", end=True)
                show.advance(2)
                sent += sent_until_now(show, socket)
        show.owner().post("/viewers/hide", data={"viewer": RANI.id}).raise_for_status()
        for _ in range(2):
            sent += [show.client().get(page).text for page in (path, f"{path}/stage")]
            with show.socket(f"{path}/stage/socket") as socket:
                sent += sent_until_now(show, socket)
            show.restart()
        text = "\n".join(sent)
        return text.replace(show.part(Access).keys.overlay_key, "KEY").replace(str(show.port), "PORT")


def test_no_byte_sent_under_fog_depends_on_the_hidden_gifts(tmp_path):
    quiet = under_fog(tmp_path / "quiet", [])
    assert "Dimas" in quiet
    assert "data-alert" in quiet
    assert 'data-reached=\\"' in quiet
    storm = [(YOGA, ROSE, 5_000), (Person(DIMAS.id, "Renamed"), LION, 1), (SEKAR, ROSE, 3), (YOGA, DUCK, 1)] * 3
    assert under_fog(tmp_path / "storm", storm) == quiet


def test_thanks_wait_out_the_fog_and_the_lists_then_catch_up(show):
    play(show, pk_of(fog=30))
    show.advance(30)
    give(show, RANI, DUCK)
    give(show, DIMAS, LION)
    assert (thanked(show, 25), show.part(Shows).real.tonight.view.supporters) == ([], ())
    assert thanked(show, 20) == [(["Dimas"], "Lion", 1), (["Rani"], "Duck", 1)]
    assert show.part(Shows).real.tonight.view.diamonds == 29_999 + 299


def test_a_pks_supporters_lose_a_hidden_viewer_and_a_banned_name_on_the_small_overlay_too(show):
    def names():
        with show.socket(f"{show.wall()['overlay']}/socket") as socket:
            socket.recv(PATIENCE)
            return [one["name"] for one in json.loads(socket.recv(PATIENCE))["detail"]["left"]["supporters"]]

    play(show, pk_of())
    for count, viewer in enumerate((YOGA, SEKAR, DIMAS, RANI), 1):
        give(show, viewer, ROSE, count, combo="1", end=True)
    remote = show.device("remote")
    assert 'hx-post="/viewers/hide"' in remote.get("/remote").text
    remote.post("/viewers/hide", data={"viewer": RANI.id, "name": "Rani"}).raise_for_status()
    show.owner().post("/viewers/words", data={"words": "sekar"}).raise_for_status()
    show.restart()
    assert names() == ["Dimas", "•••", "Yoga"]
    remote.post("/viewers/show", data={"viewer": RANI.id}).raise_for_status()
    assert names() == ["Rani", "Dimas", "•••"]


def test_a_banned_word_is_masked_on_name_tags_overlays(show):
    player = show.visitor("/nametag/")
    room = player.post("/nametag/rooms", data={"name": "Si Anjing"}).headers["HX-Redirect"].rpartition("/")[2]
    owner, key = show.owner(), show.part(Access).keys.overlay_key
    owner.post("/nametag/manage/on-air", data={"room": room}).raise_for_status()
    assert "Si Anjing" in owner.get(f"/nametag/overlay/{key}").text
    owner.post("/viewers/words", data={"words": "anjing"}).raise_for_status()
    place = {"layer": "nametag", "x": 320, "y": 840, "percent": 100, "on": "on"}
    owner.post("/portrait/wall/places", data=place).raise_for_status()
    for path in (f"/nametag/overlay/{key}", f"/overlay/{key}/stage"):
        page = owner.get(path).text
        assert "Si •••" in page
        assert "Anjing" not in page


def test_a_picture_is_fetched_only_to_be_shown_and_goes_with_its_live(tmp_path):
    with StandIn() as tiktok, Show(tmp_path / "data", tiktok_url=tiktok.url) as show:
        play(show, card())
        for id, gift in (("21", LION), ("22", DUCK), ("23", DUCK), ("24", ROSE)):
            give(show, Person(id, f"Viewer {id}", avatar_url=f"https://p16.tiktokcdn.com/avatar/{id}.png"), gift)
        show.advance(1)
        assert not tiktok.asked("/avatar/21.png")
        stage = f"{show.wall()['overlay']}/stage"
        wait_until(lambda: show.client().get(stage).text.count('src="/pictures/') == 3)
        picture = re.search(r"/pictures/\w+\.webp", show.client().get(stage).text)[0]
        assert show.client().get(picture).content[:4] == b"RIFF"
        assert not tiktok.asked("/avatar/24.png")
        assert not list(show.data.glob("pictures/*"))
        show.part(Shows).real.play(LiveEnded())
        assert show.client().get(picture).status_code == 404


def test_the_mc_reads_what_may_go_on_air_and_ticks_gifts_off(show):
    def section(id):
        return re.search(rf'id="{id}".*?</[ou]l>', mc.get("/mc").text, re.DOTALL)[0]

    real, mc = show.part(Shows).real, show.device("mc")
    play(show, card())
    real.moderation.change(lambda rules: rules.banning("anjing"))
    for viewer in (RANI, DIMAS, SEKAR):
        give(show, viewer, DUCK, to=AYU)
    for event in (
        Comment(RANI, "<b>halo</b>"),
        Comment(DIMAS, "dasar anjing"),
        Comment(YOGA, "maaf", "9"),
        Follow(YOGA),
    ):
        real.play(event)
    real.play(CommentsRemoved(("9",)))
    assert re.findall(r"<bdi>(.*?)</bdi>", section("mc-comments")) == ["&lt;b&gt;halo&lt;/b&gt;"]
    assert "Yoga" in section("mc-follows")
    assert "897" in section("mc-card")
    for _ in range(2):
        mc.post("/mc/tick", data={"gift": 2, "all": 1}).raise_for_status()
    mc.post("/mc/untick", data={"gift": 1}).raise_for_status()
    show.restart()
    assert re.findall(r'class="name">(\w+)', section("unticked")) == ["Sekar", "Rani"]
    assert real.big_gifts.view.count == 2
