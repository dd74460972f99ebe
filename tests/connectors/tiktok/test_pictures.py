import itertools

import httpx
import pytest

from connectors.tiktok import pictures
from connectors.tiktok.pictures import download_picture
from games.refusal import Refused
from tests.support.tiktok_messages import PICTURES
from tests.support.tiktok_stand_in import picture


def download(url, *replies):
    """Through a mock that fails the test if asked more often than it has replies."""
    remaining = list(replies)
    return download_picture(url, None, httpx.MockTransport(lambda _: remaining.pop(0)))


def redirect(to):
    return httpx.Response(302, headers={"Location": to})


def test_a_stand_in_is_asked_for_the_pictures_path(tiktok):
    url = "https://p16.example.invalid/img/a~tplv.webp?x-expires=1"
    assert download_picture(url, tiktok.url) == picture("/img/a~tplv.webp")


def test_a_redirect_within_tiktoks_hosts_is_followed():
    assert download(f"{PICTURES}/a", redirect("/b"), httpx.Response(200, content=b"png")) == b"png"


@pytest.mark.parametrize(
    "url",
    [
        "http://p16.tiktokcdn.com/a",
        "https://p16.tiktokcdn.com:8443/a",
        "https://p16.tiktokcdn.com.example.invalid/a",
        "https://p16.tiktokcdn.com@example.invalid/a",
        "https://p16.nottiktokcdn.com/a",
        "https://example.invalid/p16.tiktokcdn.com",
    ],
)
def test_no_other_address_is_asked_even_by_redirect(url):
    with pytest.raises(Refused, match="bad_picture_url"):
        download(url)
    with pytest.raises(Refused, match="bad_picture_url"):
        download(f"{PICTURES}/a", redirect(url))


@pytest.mark.parametrize("url", ["", "junk", "https://", "https://[", "https://p16.tiktokcdn.com/\n"])
def test_what_is_no_url_is_refused(url):
    with pytest.raises(Refused, match="bad_picture_url"):
        download(url)


@pytest.mark.parametrize(
    ("replies", "code"),
    [
        ([httpx.Response(403)], "picture_unavailable"),
        ([httpx.Response(200)], "picture_unavailable"),
        ([redirect("/a") for _ in range(4)], "picture_unavailable"),
        ([httpx.Response(200, content=itertools.repeat(bytes(65536)))], "picture_too_large"),
    ],
)
def test_a_bad_reply_is_refused(replies, code):
    with pytest.raises(Refused, match=code):
        download(f"{PICTURES}/a", *replies)


def test_a_trickle_is_given_up_on(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_SECONDS", 0.01)
    with pytest.raises(Refused, match="picture_unavailable"):
        download(f"{PICTURES}/a", httpx.Response(200, content=itertools.repeat(b"x")))


def test_no_connection_is_told_apart(tiktok):
    tiktok.refuse()
    with pytest.raises(Refused, match="no_internet"):
        download_picture(f"{PICTURES}/a", tiktok.url)
