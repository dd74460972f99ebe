"""Tells apart the ways in which reaching a live fails."""

import json
from urllib.parse import urlsplit

import httpx
from TikTokLive.client.errors import UserNotFoundError, WebcastBlockedError
from TikTokLive.client.web.routes.fetch_room_id_live_html import FailedParseRoomIdError
from websockets.legacy.exceptions import InvalidStatusCode

from services.live.events import Problem

_LONGEST_RETRY_AFTER = 3600


class Failure(Exception):
    """Its text is safe to log: it never quotes a request or a reply, which may hold the sign key."""

    def __init__(self, problem: Problem, cause: str, retry_after: float = 0) -> None:
        super().__init__(f"{problem}: {cause}")
        self.problem: Problem = problem
        self.cause = cause
        self.retry_after = retry_after


def explain(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    causes = (type(each).__name__ for each in (error, error.__cause__) if each)
    return Failure(_problem_of(error), " from ".join(causes))


def refusal(response: httpx.Response, now: float) -> Failure:
    """For a reply with an error status."""
    status = response.status_code
    path = "the live's page" if response.url.path.startswith("/@") else response.url.path  # No handle in the log.
    retry_after = _retry_after(response.headers, now) if status == 429 else 0
    return Failure(_problem_of_status(status), f"HTTP {status} from {path}", retry_after)


def sign_refusal(response: httpx.Response, now: float, keyed: bool) -> Failure:
    """`keyed` says that the request carried a sign key."""
    failure = refusal(response, now)
    if keyed and response.status_code in (401, 402, 403):
        return Failure("bad_sign_key", failure.cause)
    return of_sign_server(failure)


def of_sign_server(failure: Failure) -> Failure:
    """TikTok has just answered us, so neither it nor the host's network is at fault."""
    return failure if failure.problem in ("rate_limited", "bad_sign_key") else Failure("sign_server", failure.cause)


def same_domain(one: str, other: str) -> bool:
    """Of two URLs, by the last two labels of their hosts."""
    first, second = ((urlsplit(url).hostname or "").split(".")[-2:] for url in (one, other))
    return first == second


def _problem_of(error: BaseException) -> Problem:
    if isinstance(error, UserNotFoundError):
        return "unknown_handle"
    if isinstance(error, WebcastBlockedError | FailedParseRoomIdError | json.JSONDecodeError):
        return "blocked"  # A captcha page stands where the data should be.
    if isinstance(error, InvalidStatusCode):
        return _problem_of_status(error.status_code)
    if isinstance(error, httpx.NetworkError | httpx.TimeoutException | httpx.ProxyError | OSError):
        return "no_internet"
    return _problem_of(error.__cause__) if error.__cause__ else "failed"


def _problem_of_status(status: int) -> Problem:
    return "rate_limited" if status == 429 else "blocked" if status in (401, 403, 451) else "failed"


def _retry_after(headers: httpx.Headers, now: float) -> float:
    """Servers give a number of seconds, or a moment in seconds or milliseconds."""
    for name in ("Retry-After", "RateLimit-Reset", "X-RateLimit-Reset"):
        text = headers.get(name, "")
        if text.isdecimal() and len(text) < 20:
            number = int(text)
            seconds = number / 1000 - now if number > 1e12 else number - now if number > 1e9 else number
            return min(max(seconds, 0), _LONGEST_RETRY_AFTER)
    return 0
