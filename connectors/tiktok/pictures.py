"""Downloads gift and avatar pictures. Their URLs come from strangers' messages, so only TikTok's hosts are asked."""

import re
import time
from functools import cache
from typing import TYPE_CHECKING

from games.refusal import Refused

if TYPE_CHECKING:
    import httpx

MAX_BYTES = 5 * 2**20
MAX_SECONDS = 15
_MAX_SILENCE = 5
_MAX_REDIRECTS = 3
_PICTURE_HOST = re.compile(r"([a-z0-9-]+\.)+(tiktokcdn|tiktokcdn-us|tiktokcdn-eu|ibyteimg|ibytedtos)\.com")


def download_picture(url: str, stand_in_url: str | None, transport: "httpx.BaseTransport | None" = None) -> bytes:
    """Refuses `bad_picture_url`, `picture_too_large`, `picture_unavailable` or `no_internet`."""
    import httpx

    deadline = time.monotonic() + MAX_SECONDS
    client = httpx.Client(transport=transport) if transport else _shared_client()
    try:
        source = httpx.URL(url)
        for _ in range(1 + _MAX_REDIRECTS):
            target = _target(source, stand_in_url)
            # A compressed reply could inflate past the limit in one step.
            with client.stream("GET", target, headers={"Accept-Encoding": "identity"}) as response:
                if not response.has_redirect_location:
                    return _body(response, deadline)
                source = source.join(response.headers["Location"])
                _check_host(source)
    except (httpx.InvalidURL, ValueError) as error:
        raise Refused("bad_picture_url") from error
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        raise Refused("no_internet") from error
    except httpx.HTTPError as error:
        raise Refused("picture_unavailable") from error
    raise Refused("picture_unavailable")


@cache
def _shared_client() -> "httpx.Client":
    """One for all: a gift list has hundreds of pictures on the same host."""
    import httpx

    return httpx.Client(timeout=_MAX_SILENCE)


def _target(source: "httpx.URL", stand_in_url: str | None) -> str:
    if stand_in_url and source.scheme in ("http", "https") and source.host:
        return stand_in_url.rstrip("/") + source.raw_path.decode().partition("?")[0]
    _check_host(source)
    return str(source)


def _check_host(url: "httpx.URL") -> None:
    if url.scheme != "https" or url.port is not None or url.userinfo or not _PICTURE_HOST.fullmatch(url.host):
        raise Refused("bad_picture_url")


def _body(response: "httpx.Response", deadline: float) -> bytes:
    if response.status_code != 200 or response.headers.get("Content-Encoding", "identity") != "identity":
        raise Refused("picture_unavailable")
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_BYTES:
            raise Refused("picture_too_large", limit=MAX_BYTES)
        if time.monotonic() > deadline:
            raise Refused("picture_unavailable")
    if not body:
        raise Refused("picture_unavailable")
    return bytes(body)
