"""Tells apart the ways in which reaching a live fails."""

import json

import httpx
from TikTokLive.client.errors import SignAPIError, UserNotFoundError, WebcastBlockedError
from TikTokLive.client.web.routes.fetch_room_id_live_html import FailedParseRoomIdError
from websockets.legacy.exceptions import InvalidStatusCode

from services.live.events import Problem

_LONGEST_RETRY_AFTER = 3600


class Failure(Exception):
    """Its text is safe to log: it never quotes a request or a reply, which may hold the sign key."""

    def __init__(self, problem: Problem, cause: str, retry_after: float = 0) -> None:
        super().__init__(f"{problem}: {cause}")
        self.problem: Problem = problem
        self.retry_after = retry_after


def explain(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    return Failure(_problem_of(error), type(error).__name__)


def refusal(response: httpx.Response, now: float, keyed: bool = False) -> Failure:
    """For a reply with an error status. `keyed` says that the request carried a sign key."""
    status = response.status_code
    cause = f"HTTP {status} from {response.url.path}"
    if keyed and status in (401, 402, 403):
        return Failure("bad_sign_key", cause)
    return Failure(_problem_of_status(status), cause, _retry_after(response.headers, now) if status == 429 else 0)


def _problem_of(error: BaseException) -> Problem:
    if isinstance(error, UserNotFoundError):
        return "unknown_handle"
    if isinstance(error, WebcastBlockedError | FailedParseRoomIdError | json.JSONDecodeError):
        return "blocked"  # A captcha page stands where the data should be.
    if isinstance(error, InvalidStatusCode):
        return _problem_of_status(error.status_code)
    if isinstance(error, SignAPIError) and error.reason is SignAPIError.ErrorReason.EMPTY_PAYLOAD:
        return "blocked"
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
