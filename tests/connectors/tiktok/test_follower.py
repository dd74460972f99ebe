"""The real client against the stand-in: finding a live, losing it, and each problem."""

import asyncio
import ssl
import time
from operator import methodcaller

import pytest
import trustme

from tests.support.tiktok_messages import control, gift
from tests.support.tiktok_stand_in import ALIVE, LOOKUP, PAGE, SIGN, SOCKET, StandIn, wait_until


def wait_for_more(tiktok, path, count=3):
    already = len(tiktok.asked(path))
    wait_until(lambda: len(tiktok.asked(path)) >= already + count)


def refuse_tiktoks_socket(tiktok, status, **options):
    tiktok.socket_host = "localhost"
    tiktok.answer(SOCKET, status, **options)


def test_waiting_for_a_live_spends_no_sign_request(tiktok, heard, follow):
    follow()
    heard.wait_for("waiting", "offline")
    wait_for_more(tiktok, LOOKUP)
    assert not tiktok.asked(SIGN)

    tiktok.go_live("7")
    heard.wait_for("connected")
    assert heard.story() == ["ended", "began 7"]
    assert len(tiktok.asked(SIGN)) == 1


def test_the_link_is_not_called_connected_before_it_has_entered_the_room(tiktok, heard, follow, monkeypatch):
    from TikTokLive.client.ws.ws_client import WebcastWSClient

    enter, said_before = WebcastWSClient.switch_rooms, []

    async def enter_late(client, room_id):
        await asyncio.sleep(0)  # Lets all that is ready run first.
        said_before.extend(status.connection for status in heard.all("status"))
        await enter(client, room_id)

    monkeypatch.setattr(WebcastWSClient, "switch_rooms", enter_late)
    tiktok.go_live()
    follow(tick=1000)
    heard.wait_for("connected")
    assert set(said_before) == {"connecting"}


@pytest.mark.parametrize("announce", [True, False])
def test_after_a_live_ends_the_next_is_awaited(tiktok, heard, follow, announce):
    tiktok.go_live("1")
    follow()
    tiktok.wait_for_client()
    tiktok.push(gift(5))
    tiktok.end(announce)
    heard.wait_for("waiting", "offline")
    tiktok.go_live("2")
    heard.wait_for("connected")
    assert heard.story() == ["began 1", "5", "ended", "began 2"]


def test_a_live_that_ended_during_a_drop_is_reported_without_a_sign_request(tiktok, heard, follow):
    tiktok.go_live()
    follow(live_check=1000)
    tiktok.wait_for_client()
    tiktok.end(announce=False)
    tiktok.drop()
    heard.wait_for("waiting", "offline")
    assert heard.story() == ["began 1", "ended"]
    assert len(tiktok.asked(SIGN)) == 1


def test_a_room_still_listed_after_its_end_is_not_joined_again(tiktok, heard, follow):
    tiktok.go_live()
    follow()
    tiktok.wait_for_client()
    tiktok.push(control(3))
    heard.wait_for("waiting", "offline")
    wait_for_more(tiktok, LOOKUP)
    assert heard.story() == ["began 1", "ended"]


@pytest.mark.parametrize(
    ("path", "status", "body"),
    [
        (LOOKUP, 200, {"message": "", "data": {"user": {}, "liveRoom": {"status": 4}}}),
        (ALIVE, 200, {"data": [{"alive": False}]}),
        ("/", 403, "captcha"),
    ],
)
def test_one_wrong_reply_does_not_end_a_live(tiktok, heard, follow, path, status, body):
    tiktok.go_live()
    follow()
    heard.wait_for("connected")
    tiktok.answer(path, status, body)
    wait_for_more(tiktok, LOOKUP)
    assert heard.story() == ["began 1"]


@pytest.mark.parametrize("clean", [True, False])
def test_a_dropped_link_comes_back_with_the_gifts_of_the_gap(tiktok, heard, follow, clean):
    tiktok.go_live()
    follow()
    tiktok.wait_for_client()
    tiktok.backlog.append(gift(5))
    tiktok.drop(clean)
    heard.wait_for_gifts(1)
    assert heard.story() == ["began 1", "began 1", "5"]
    assert ("reconnecting", "dropped") in [(status.connection, status.problem) for status in heard.all("status")]


def test_a_silent_link_is_replaced(tiktok, heard, follow):
    tiktok.go_live()
    follow(quiet=0.05, answer=0.3)
    tiktok.wait_for_client()
    tiktok.go_silent()
    tiktok.push(gift(5))
    heard.wait_for_gifts(1)
    lost = next(status for status in heard.all("status") if status.problem)
    assert lost.retry_at - lost.heard_at >= 350  # The gap takes in the silence.
    assert len(tiktok.asked(SIGN)) >= 2


def test_a_quiet_room_that_answers_heartbeats_is_kept(tiktok, follow):
    tiktok.go_live()
    follow(quiet=0.01)
    wait_until(lambda: sum(frame.payload_type == b"hb" for frame in list(tiktok.received)) > 10)
    assert len(tiktok.asked(SIGN)) == 1


def test_waking_from_sleep_tests_the_link_at_once(tiktok, heard, follow):
    slept = []
    tiktok.go_live()
    follow(clock=lambda: time.time() + sum(slept), quiet=1000, answer=0.3)
    tiktok.wait_for_client()
    wait_for_more(tiktok, LOOKUP, 1)
    tiktok.go_silent()
    tiktok.push(gift(5))
    slept.append(3600)
    heard.wait_for_gifts(1)
    assert len(tiktok.asked(SIGN)) == 2


def test_the_page_is_read_when_the_api_fails(tiktok, heard, follow):
    tiktok.go_live("7")
    tiktok.answer(LOOKUP, 500)
    tiktok.answer(ALIVE, 500)
    follow()
    heard.wait_for("connected")
    assert heard.story() == ["began 7"]
    assert tiktok.asked(PAGE)[0].path == "/@ayu/live"


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        ("no_internet", lambda tiktok: tiktok.refuse()),
        ("blocked", lambda tiktok: tiktok.block()),
        ("blocked", lambda tiktok: tiktok.answer("/", 200, "<html>captcha</html>")),
        ("blocked", lambda tiktok: refuse_tiktoks_socket(tiktok, 200, headers={"Handshake-Msg": "DEVICE_BLOCKED"})),
        ("rate_limited", lambda tiktok: tiktok.rate_limit()),
        ("rate_limited", lambda tiktok: tiktok.rate_limit({"RateLimit-Remaining": "0"})),
        ("age_restricted", lambda tiktok: tiktok.restrict_age()),
        *(("sign_server", methodcaller("answer", SIGN, status)) for status in (500, 503, 404, 403, 200)),
        *(("sign_server", methodcaller("answer", SOCKET, status)) for status in (400, 200)),
        ("sign_server", lambda tiktok: tiktok.answer(SIGN, 200, b"\xff\xff", {"X-Set-TT-Cookie": "a=b"})),
        ("failed", lambda tiktok: refuse_tiktoks_socket(tiktok, 503)),
    ],
)
def test_each_problem_is_told_apart_and_outlasted(tiktok, heard, follow, problem, cause):
    tiktok.go_live()
    cause(tiktok)
    follow()
    assert heard.wait_for("connecting", problem).retry_at
    assert heard.story() == []
    tiktok.restore()
    heard.wait_for("connected")


def test_an_unknown_handle_is_watched_for_its_first_live(tiktok, heard, follow):
    tiktok.go_live()
    follow("nobody")
    heard.wait_for("waiting", "unknown_handle")
    tiktok.unknown_handles.clear()
    heard.wait_for("connected")


def test_a_sign_server_that_never_answers_is_given_up_on(tiktok, heard, follow):
    tiktok.go_live()
    tiktok.answer(SIGN, None, delay=1000)
    follow(sign_request=0.2)
    heard.wait_for("connecting", "sign_server")


def test_the_sign_servers_own_wait_is_kept(tiktok, heard, follow):
    tiktok.go_live()
    tiktok.rate_limit({"Retry-After": "600"})
    follow()
    assert heard.wait_for("connecting", "rate_limited").retry_at / 1000 - time.time() == pytest.approx(600, abs=30)


def test_retries_stop_at_the_quota_but_the_owner_may_always_try(tiktok, heard, follow):
    tiktok.go_live()
    tiktok.answer(SIGN, 500)
    try_now = follow(quota=((3, 3600),))
    wait_for_more(tiktok, LOOKUP, 6)
    assert len(tiktok.asked(SIGN)) == 3
    assert {status.problem for status in heard.all("status")} == {None, "sign_server"}
    assert heard.status.retry_at / 1000 - time.time() > 3000

    tiktok.restore()
    try_now()
    heard.wait_for("connected")


@pytest.mark.parametrize("key", ["secret-key", "secret\nkey", "secret-kéy"])
def test_a_bad_sign_key_is_named_as_the_problem_and_never_logged(tiktok, heard, follow, caplog, key):
    caplog.set_level("DEBUG", "connectors")
    tiktok.go_live()
    tiktok.answer(SIGN, 401, {"message": f"{key} is not valid"})
    follow(sign_key=key)
    heard.wait_for("connecting", "bad_sign_key")
    assert "bad_sign_key" in caplog.text
    assert "secret" not in caplog.text


def test_the_key_goes_only_to_the_sign_server_and_lifts_the_quota(tiktok, follow, monkeypatch):
    monkeypatch.setenv("SIGN_API_URL", f"{tiktok.url}/elsewhere")
    tiktok.go_live()
    tiktok.answer(SIGN, 500)
    follow(sign_key="secret", quota=((1, 3600),))
    wait_for_more(tiktok, SIGN)
    assert {request.path for request in list(tiktok.requests) if "secret" in str(request)} == {SIGN}


def test_a_handle_that_the_api_denies_is_found_on_its_page(tiktok, heard, follow):
    tiktok.go_live("7")
    tiktok.answer(LOOKUP, 200, {"message": "user_not_found", "data": None})
    follow()
    heard.wait_for("connected")
    assert heard.story() == ["began 7"]


def test_failing_sign_requests_are_spread_out(tiktok, heard, follow):
    tiktok.go_live()
    tiktok.answer(SIGN, 503)
    follow(quota=((30, 3600),), spread=165, burst=2)
    wait_for_more(tiktok, LOOKUP, 5)
    assert len(tiktok.asked(SIGN)) == 2
    assert heard.wait_for("connecting", "sign_server").retry_at / 1000 - time.time() == pytest.approx(150, abs=15)


@pytest.mark.parametrize("trusted", [True, False])
def test_the_key_reaches_only_a_sign_server_whose_certificate_is_trusted(tiktok, heard, follow, monkeypatch, trusted):
    from TikTokLive.client.web.web_signer import TikTokSigner

    authority, ours, theirs = trustme.CA(), ssl.create_default_context(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(theirs)
    if trusted:
        authority.configure_trust(ours)
    monkeypatch.setattr("connectors.tiktok.client.tls_context", lambda: ours)
    with StandIn(ssl=theirs) as sign_server:

        def signer(sign_api_key, sign_api_base):
            return TikTokSigner(sign_api_key, sign_server.url)

        monkeypatch.setattr("TikTokLive.client.web.web_base.TikTokSigner", signer)
        sign_server.answer(SIGN, 401)
        tiktok.go_live()
        follow(sign_key="secret", rate_limited=1000, sign_back_off=(1000,))
        heard.wait_for("connecting", "bad_sign_key" if trusted else "sign_server")  # Out of reach, while TikTok is not.
        assert [request.headers["X-Api-Key"] for request in sign_server.requests] == ["secret"] * trusted
