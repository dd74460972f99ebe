import pytest

from services.show.shows import Shows
from tests.support.show import Show, card
from tests.support.tiktok_messages import gift


def refusal(response):
    assert 400 <= response.status_code < 500
    assert response.json()["message"]
    return response.json()["refused"]


def test_the_wall_answers_what_look_prints_with_the_link_and_the_overlay(show):
    show.put_card(card(duration=60))
    show.begin_live()
    show.press("start")
    show.send(gift(id=1, count=3), gift(id=2, viewer=12, gift=42, diamonds=10))
    show.advance(1.5)

    wall = show.wall()

    assert wall.pop("overlay").startswith("/overlay/")
    assert wall == {
        "state": "running",
        "remaining": 58.5,
        "order": ["a", "b"],
        "votes": {"a": 3, "b": 0},
        "fading": [],
        "leader": "a",
        "unallocated": 10,
        "rounds": 0,
        "received": 13,
        "outside": 0,
        "hosts": {"Ayu": 3},
        "earned": {"Ayu": 3},
        "unowned": 10,
        "counting": False,
        "pending": {},
        "hidden": False,
        "connection": "off",
    }


def test_a_solos_and_a_knockouts_steps_take_their_keys_as_the_body(show):
    def post(action, **keys):
        return show.api.post(f"/api/v1/wall/{action}", json=keys)

    show.put_card(card("Ayu", "Budi", "Citra", kind="solo", duration=60))
    show.press("start")
    assert post("next", debounce=2).json()["stage"] == "b"
    assert post("next", debounce=2).json()["refused"] == "too_soon"
    assert post("stage", slot="c").json()["stage"] == "c"
    assert post("extend", seconds=30).json()["remaining"] == 90
    assert [post("extend", seconds=s).json()["refused"] for s in (0, 601, 1.5, None)] == ["out_of_range"] * 4
    assert post("eliminate", slot="a").json()["refused"] == "wrong_state"

    show.put_card(card(name="Gugur", kind="knockout"))
    assert post("eliminate", slot="a").json()["champion"] == "b"
    assert post("revive", slot="a").json()["out"] == []
    assert "tersingkir" in post("revive", slot="a").json()["message"]


def test_decay_is_published_as_time_passes_with_no_gift(show):
    show.put_card(card(mode="unlimited", decay="fade", idle=1, percent=50))
    show.begin_live()
    show.send(gift(count=80))
    shown = []
    for _ in range(3):
        show.advance(1)
        shown.append(show.wall()["votes"]["a"])
    assert shown == [80, 40, 20]


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Bearer a=b", "Basic YTpi", b"Bearer \xe9"])
def test_without_the_token_the_api_answers_401_and_only_health_is_open(show, header):
    client = show.client(headers={"Authorization": header} if header else {})
    assert client.get("/api/v1/wall").status_code == 401
    assert client.get("/healthz").status_code == 200


def test_a_second_press_with_the_same_rounds_is_stale(show):
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    assert show.api.post("/api/v1/wall/end", json={"rounds": 0}).json()["rounds"] == 1
    assert refusal(show.api.post("/api/v1/wall/end", json={"rounds": 0})) == "stale"
    assert show.wall()["rounds"] == 1


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("POST", "wall/start", b"", "no_card"),
        ("POST", "wall/start", b'{"rounds": "1"}', "bad_request"),
        ("PUT", "wall/card", b"\xff{", "bad_request"),
        ("PUT", "wall/card", b'{"name": "x", "duration": 4.5}', "out_of_range"),
        ("PUT", "wall/card", b'{"name": "x", "kind": "race"}', "bad_card"),
        ("PUT", "wall/card", b" " * 300_000, "too_large"),
        ("POST", "live", b'{"handle": "two words"}', "bad_handle"),
        ("POST", "wall/dance", b"", "not_found"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_refusal_has_a_code_and_a_sentence(show, method, path, body, code):
    assert refusal(show.api.request(method, f"/api/v1/{path}", content=body)) == code


def test_a_card_adds_its_hosts_to_the_roster_and_a_refused_one_does_not(show):
    show.put_card(card("Ayu"))
    assert refusal(show.api.put("/api/v1/wall/card", json=card("Budi", duration=1))) == "out_of_range"
    assert [(host.name, host.account) for host in show.part(Shows).real.roster.hosts] == [("Ayu", "801")]


def test_a_card_that_leaves_out_its_looks_keeps_them(show):
    show.put_card(card(style="neon"))
    show.put_card(card("Citra"))
    assert show.part(Shows).real.view.standing.card.style == "neon"


def test_the_overlay_path_and_the_countdown_survive_a_restart(show):
    show.put_card(card(duration=60))
    show.press("start")
    before = show.wall()
    show.stop()
    show.clock.move_to(show.clock.now() + 20_000)
    show.start()
    assert show.wall() == before | {"remaining": 40}


def test_the_demo_moves_by_itself_and_leaves_no_trace_in_real_data(tmp_path):
    with Show(tmp_path / "data", demo=True) as demo:
        for _ in range(20):
            demo.advance(1)
        assert sum(demo.wall()["votes"].values()) > 0
        assert refusal(demo.api.post("/api/v1/live", json={"handle": "host"})) == "demo"
    with Show(tmp_path / "data") as real:
        assert (real.wall()["order"], real.wall()["received"], real.part(Shows).real.roster.hosts) == ([], 0, [])


def test_a_button_that_cannot_know_the_rounds_can_debounce_instead(show):
    show.put_card(card(mode="unlimited"))
    show.begin_live()
    presses = []
    for seconds in (0, 1.999, 0.001):
        show.advance(seconds)
        presses.append(show.api.post("/api/v1/wall/end", json={"debounce": 2}).json().get("refused"))
    assert (presses, show.wall()["rounds"]) == ([None, "too_soon", None], 2)


def test_a_rematch_starts_a_fresh_round_once(show):
    show.put_card(card(duration=5))
    show.begin_live()
    show.press("start")
    show.send(gift())
    show.advance(5)
    wall = show.api.post("/api/v1/wall/rematch").json()
    assert (wall["state"], wall["votes"]["a"], wall["remaining"]) == ("running", 0, 5)
    assert refusal(show.api.post("/api/v1/wall/rematch")) == "wrong_state"
