import pytest

from blueprints import trusted
from services.access import Access


@pytest.fixture
def is_trusted(show):
    def judge(client, path="/static/overlay/main.js"):
        headers = client.build_request("GET", path).headers
        lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        return trusted.recogniser(show.app)("\r\n".join(lines).encode())

    return judge


def test_the_owner_the_api_and_the_overlay_with_its_files_are_trusted(show, is_trusted):
    obs, overlay = show.client(), show.wall()["overlay"]
    assert is_trusted(show.owner())
    assert is_trusted(show.api)
    assert is_trusted(obs, overlay)
    assert is_trusted(obs, f"/perang{overlay}/ws")
    assert not is_trusted(obs)
    obs.get(overlay)
    assert is_trusted(obs)


def test_a_wrong_or_revoked_secret_is_not_trusted(show, is_trusted):
    owner, obs, stranger, access = show.owner(), show.client(), show.client(), show.part(Access)
    obs.get(show.wall()["overlay"])
    stranger.get("/overlay/guess")
    access.revoke_device(access.devices[0].id)
    access.renew_overlay_key()
    access.renew_api_token()
    assert not any(is_trusted(client) for client in (owner, obs, show.api, stranger, show.visitor("/")))
    assert not is_trusted(stranger, "/overlay/guess")
