import pytest

from services.show.shows import Shows
from tests.support.pictures import opened, photo
from tests.support.show import Show, card
from tests.support.tiktok_messages import gift


def hosts(show):
    return {host.id: host for host in show.part(Shows).edited.roster.hosts}


def upload(owner, id, data, name="foto.png"):
    return owner.post("/hosts/photo", data={"id": id}, files={"file": (name, data)})


def test_a_host_is_added_with_a_handle_in_any_form_and_survives_a_restart(show, owner):
    owner.post("/hosts", data={"name": "  Ayu  Lestari ", "handle": "https://www.tiktok.com/@Ayu.Live?lang=id"})
    owner.post("/hosts", data={"handle": "@budi"})
    show.restart()

    assert [(h.name, h.handle) for h in hosts(show).values()] == [("Ayu Lestari", "ayu.live"), ("budi", "budi")]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"name": " "}, "Type the host's name"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "Ayu"}, "already a host named Ayu"),
        ({"name": "AYU"}, "already a host named Ayu"),
        ({"name": "Budi", "handle": "AYU"}, "@ayu already belongs to Ayu"),
        ({"name": "Budi", "handle": "dua kata"}, "not a TikTok username"),
    ],
)
def test_a_host_who_could_be_mistaken_for_another_or_is_ill_typed_is_refused(show, owner, fields, says):
    owner.post("/hosts", data={"name": "Ayu", "handle": "ayu"})
    assert says in owner.post("/hosts", data=fields).text
    assert list(hosts(show)) == ["Ayu"]


def test_renaming_keeps_the_id_the_account_the_votes_and_the_picks(show, owner):
    show.put_card(card("A/../B", "Budi", mode="unlimited"))
    show.begin_live()
    show.send(gift(1, diamonds=5))

    owner.post("/hosts/edit", data={"id": "A/../B", "name": "<b>Ayu</b>"}).raise_for_status()
    show.send(gift(2, gift=99, diamonds=2), gift(3, viewer=12, gift=99, to_user=801))

    assert show.wall()["hosts"] == {"A/../B": 8}
    assert "&lt;b&gt;Ayu" in owner.get("/hosts").text


def test_a_deleted_host_leaves_their_slots_empty_in_every_card_and_keeps_their_diamonds(show, owner):
    show.put_card(card(name="Lama"))
    show.put_card(card(name="Baru"))
    show.begin_live()
    show.press("start")
    show.send(gift(1, diamonds=5))
    show.press("end")
    assert "with no host, in: Lama, Baru" in owner.get("/hosts/edit", params={"id": "Ayu"}).text

    owner.post("/hosts/delete", data={"id": "Ayu"}).raise_for_status()

    cards = show.part(Shows).edited.cards.kept
    assert [[(slot.gift, slot.host) for slot in one.slots] for one in cards] == [[(5655, None), (5269, "Budi")]] * 2
    assert (list(hosts(show)), show.wall()["hosts"]) == (["Budi"], {"Ayu": 5})
    assert "has been deleted" in owner.post("/hosts/edit", data={"id": "Ayu", "name": "Ayu"}).text


def test_a_host_on_the_wall_cannot_be_deleted_during_a_round(show, owner):
    show.put_card(card())
    show.press("start")
    assert "in an open round" in owner.post("/hosts/delete", data={"id": "Ayu"}).text
    assert "Ayu" in hosts(show)


def test_a_freed_name_is_a_new_host_after_a_rename_and_the_same_host_after_a_delete(show, owner):
    for name in ("Ayu", "Budi"):
        owner.post("/hosts", data={"name": name})
    owner.post("/hosts/edit", data={"id": "Ayu", "name": "Ayu Lama"})
    owner.post("/hosts/delete", data={"id": "Budi"})
    for name in ("Ayu", "Budi"):
        owner.post("/hosts", data={"name": name})

    assert {id: h.name for id, h in hosts(show).items()} == {"Ayu": "Ayu Lama", "Budi": "Budi", "Ayu (2)": "Ayu"}


def test_an_uploaded_photo_is_reencoded_and_served_without_a_cookie(show, owner):
    show.put_card(card())
    upload(owner, "Ayu", photo(format="JPEG") + b"<script>").raise_for_status()
    path = f"/pictures/{hosts(show)['Ayu'].avatar}"

    served = show.client().get(path)

    assert (served.headers["Content-Type"], opened(served.content).size) == ("image/webp", (256, 256))
    assert b"<script>" not in served.content
    assert path in show.client().get(show.wall()["overlay"]).text
    assert show.client().get("/pictures/..%5Ckeys.json").status_code == 404


@pytest.mark.parametrize(
    ("name", "make", "says"),
    [
        ("gaji{0}.xlsx", lambda: b"PK\3\4", "“gaji{0}.xlsx” is not a picture"),
        ("IMG_1.HEIC", lambda: b"\0\0\0\x18ftypheic" + bytes(40), "“IMG_1.HEIC” is in the HEIC format"),
        ("besar.png", lambda: photo() + bytes(20 * 2**20), "“besar.png” is too large. The limit is 20 MB"),
    ],
)
def test_a_file_that_is_no_picture_or_too_large_is_refused_by_name(show, owner, name, make, says):
    show.put_card(card())
    assert says in upload(owner, "Ayu", make(), name).text
    assert hosts(show)["Ayu"].avatar is None


def test_a_restart_deletes_replaced_pictures_and_forgets_lost_ones(show, owner):
    show.put_card(card())
    for id, colour in (("Ayu", "red"), ("Ayu", "blue"), ("Budi", "green")):
        upload(owner, id, photo(colour))
    (show.data / "pictures" / hosts(show)["Budi"].avatar).unlink()

    show.restart()
    show.sync()

    assert [path.name for path in (show.data / "pictures").iterdir()] == [hosts(show)["Ayu"].avatar]
    assert hosts(show)["Budi"].avatar is None


def test_the_demo_touches_no_real_host_or_picture(tmp_path):
    with Show(tmp_path) as real:
        real.put_card(card("Asli"))
        upload(real.owner(), "Asli", photo("red"))
        before = hosts(real)
    with Show(tmp_path, demo=True) as demo:
        upload(demo.owner(), "Ayu", photo("blue")).raise_for_status()
        assert demo.client().get(f"/pictures/{hosts(demo)['Ayu'].avatar}").is_success
    assert [path.name for path in (tmp_path / "pictures").iterdir()] == [before["Asli"].avatar]
    with Show(tmp_path) as real:
        assert hosts(real) == before


def test_a_deleted_host_who_is_added_again_in_other_letters_is_the_same_earner(show, owner):
    owner.post("/hosts", data={"name": "Dewi Lestari"})
    owner.post("/hosts/delete", data={"id": "Dewi Lestari"})
    owner.post("/hosts", data={"name": "dewi  lestari"})

    assert [(host.id, host.name) for host in hosts(show).values()] == [("Dewi Lestari", "dewi lestari")]


def test_a_sticker_a_team_and_who_is_here_outlast_a_restart_and_a_card_from_the_api(show, owner):
    show.put_card(card("Ayu", "Budi", "Citra"))
    owner.post("/hosts/edit", data={"id": "Ayu", "name": "Ayu", "team": "Pagi", "sticker": "6064"})
    owner.post("/hosts/edit", data={"id": "Budi", "name": "Budi", "team": " pagi", "sticker": ""})
    owner.post("/hosts/here/team", data={"team": "Pagi"})
    for _ in range(2):
        owner.post("/hosts/here", data={"id": "Budi", "here": "false"})
    show.put_card(card("Ayu", "Budi", "Citra"))
    show.restart()

    assert [(host.team, host.sticker, host.away) for host in hosts(show).values()] == [
        ("Pagi", 6064, False),
        ("Pagi", None, True),
        ("", None, True),
    ]


def test_two_hosts_with_one_account_are_named_until_one_is_unlinked(show, owner):
    step = card()
    show.put_card(step | {"slots": [slot | {"account": "7"} for slot in step["slots"]]})
    assert all("<bdi>Ayu, Budi</bdi>" in owner.get(path).text for path in ("/hosts", "/"))

    owner.post("/hosts/unlink", data={"id": "Budi"})
    assert "same TikTok account" not in owner.get("/hosts").text
