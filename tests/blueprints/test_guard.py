from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from blueprints.sockets import RESTARTING, REVOKED, SOCKET_CAPS
from services import access as access_module
from services.access import TICKET_LIFETIME, Access
from tests.support.show import PATIENCE, Show, wait_until


def close_code(ws):
    try:
        while True:
            ws.recv(PATIENCE)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_loopback_alone_is_not_trusted(show):
    assert show.client().get("/").status_code == 401


def test_a_login_link_works_once_even_across_a_restart(show):
    link = show.login_link()
    show.client().head(link)
    owner = show.visitor(link)
    show.restart()
    assert owner.get("/").status_code == 200
    late = show.client()
    assert late.get(link).status_code == 409
    assert late.get("/").status_code == 401


def test_a_login_link_expires_and_cannot_be_made_up(show, monkeypatch):
    link, now = show.login_link(), access_module.system_time()
    assert show.client().get(link[:-4] + "AAAA").status_code == 409
    monkeypatch.setattr(access_module, "system_time", lambda: now + TICKET_LIFETIME + 1)
    assert show.client().get(link).status_code == 409


def test_a_form_without_its_csrf_token_is_refused(show):
    owner = show.owner()
    assert owner.post("/round/start").headers["X-Refused"] == "no_card"
    del owner.headers["X-CSRFToken"]
    assert owner.post("/round/start").headers["X-Refused"] == "expired"


def test_a_socket_from_another_site_is_refused(show):
    owner = show.owner()
    with show.socket("/ws", owner, origin=show.url) as ws:
        assert ws.recv(PATIENCE)
    with pytest.raises(InvalidStatus, match="403"):
        show.socket("/ws", owner, origin="https://elsewhere.example").__enter__()


def test_revoking_a_device_closes_its_socket_and_its_door(show):
    phone = show.owner()
    with show.socket("/ws", phone) as ws:
        (device,) = show.part(Access).devices
        show.owner().delete(f"/settings/devices/{device.id}")
        assert close_code(ws) == REVOKED
    assert phone.get("/").status_code == 401


def test_a_replaced_api_token_stops_working(show):
    show.owner().post("/settings/api-token")
    assert show.api.get("/api/v1/wall").status_code == 401


def test_sockets_are_told_to_come_back_when_the_server_stops(show):
    with show.socket("/ws", show.owner()) as ws:
        ws.recv(PATIENCE)
        show.stop()
        assert close_code(ws) == RESTARTING


def test_a_socket_over_the_cap_is_refused_until_another_closes(show):
    owner = show.owner()

    def opens():
        try:
            with show.socket("/ws", owner):
                return True
        except InvalidStatus as refused:
            assert refused.response.status_code == 503  # noqa: PT017
            return False

    with ExitStack() as stack:
        sockets = [stack.enter_context(show.socket("/ws", owner, max_queue=None)) for _ in range(SOCKET_CAPS["owner"])]
        assert not opens()
        sockets[0].close()
        wait_until(opens)


@pytest.mark.parametrize("behind_proxy", [False, True])
def test_forwarded_headers_count_only_behind_a_proxy(tmp_path, behind_proxy):
    with Show(tmp_path / "data", behind_proxy=behind_proxy) as show:
        cookie = show.client().get(show.login_link(), headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
    assert ("Secure" in cookie, "HttpOnly" in cookie, "SameSite=Lax" in cookie) == (behind_proxy, True, True)


@pytest.mark.parametrize("back", ["//elsewhere.example", "https://elsewhere.example", "/\\elsewhere.example", "/\t/x"])
def test_the_language_switch_leads_back_only_to_our_own_pages(show, back):
    assert show.client().get("/language/en", params={"back": back}).headers["Location"] == "/"
