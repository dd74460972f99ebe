"""Posts the outbox to a Discord webhook, in order, from a thread of its own."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from games.siege.state import Killed
from services.siege.outbox import Outbox, Post

if TYPE_CHECKING:
    import httpx

log = logging.getLogger(__name__)

DISCORD = "https://discord.com"
MAX_LENGTH = 2000
POSTS_READ = 100
SUPPRESS_EMBEDS = 4
TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 3600


@dataclass(frozen=True)
class Pace:
    """In seconds."""

    after_kills: float = 3  # so that the next kills gather into one message
    first_retry: float = 1
    last_retry: float = 60


@dataclass(frozen=True)
class Reply:
    outcome: Literal["sent", "limited", "gone", "forbidden", "rejected", "unreachable"]
    wait: float = 0


def post(base_url: str, webhook: str, content: str) -> Reply:
    import httpx  # Most installs never post, and it is slow to import.

    from connectors.tls import tls_context

    # The stored path has no version, and without one Discord answers with a deprecated API.
    path = webhook.replace("/api/", "/api/v10/", 1)
    # With `wait`, Discord answers only once the message is saved, so messages keep their order.
    url = f"{base_url}{path}{'&' if '?' in webhook else '?'}wait=true"
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        response = httpx.post(
            url, json=message, timeout=TIMEOUT_SECONDS, verify=tls_context(), trust_env=base_url == DISCORD
        )
    except httpx.HTTPError as error:
        log.info("Discord cannot be reached: %s", type(error).__name__)  # Its text may hold the secret address.
        return Reply("unreachable")
    if response.is_success:
        spent = response.headers.get("X-RateLimit-Remaining") == "0"
        return Reply("sent", _seconds(response.headers.get("X-RateLimit-Reset-After")) if spent else 0)
    if response.status_code == 429:
        return Reply("limited", _retry_after(response))
    if response.status_code in (401, 404):
        return Reply("gone")
    if response.status_code == 403:
        return Reply("forbidden")
    return Reply("rejected" if response.status_code in (400, 413) else "unreachable")


class DiscordSender:
    def __init__(
        self, outbox: Outbox, word: Callable[[Post, str], str], base_url: str | None = None, pace: Pace | None = None
    ) -> None:
        self._outbox, self._word = outbox, word
        self._base_url, self._pace = base_url or DISCORD, pace or Pace()
        self._retry = self._pace.first_retry
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="discord", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._outbox.stirred.set()
        self._thread.join(timeout=0.8)

    def _serve(self) -> None:
        while True:
            self._outbox.stirred.clear()
            if self._closing.is_set():
                return
            webhook = self._outbox.webhook
            try:
                pause = self._send_next(webhook)
            except Exception as error:
                log.warning("Posting to Discord failed, and will be tried again: %s", type(error).__name__)
                pause = self._back_off()
            if pause is None:
                self._outbox.stirred.wait()
            else:
                self._pause(pause, webhook)

    def _pause(self, seconds: float, webhook: str | None) -> None:
        """A wait belongs to its webhook, so a new one ends it."""
        until = time.monotonic() + seconds
        while not self._closing.is_set() and (left := until - time.monotonic()) > 0:
            if self._outbox.webhook != webhook:
                self._retry = self._pace.first_retry
                return
            self._outbox.stirred.wait(left)
            self._outbox.stirred.clear()

    def _send_next(self, webhook: str | None) -> float | None:
        """Returns how long to pause, or None when there is nothing to do."""
        if webhook is None or self._outbox.view.problem == "gone":
            return None
        waiting = self._outbox.waiting(POSTS_READ)
        if not waiting:
            return None
        through, content = self._compose(waiting)
        reply = post(self._base_url, webhook, content)
        if reply.outcome == "limited":
            self._outbox.report_problem(reply.outcome, webhook)
            return reply.wait
        if reply.outcome in ("gone", "forbidden", "unreachable"):
            log.warning("Discord's webhook is %s", reply.outcome)
            self._outbox.report_problem(reply.outcome, webhook)
            return 0 if reply.outcome == "gone" else self._back_off()
        self._retry = self._pace.first_retry
        self._outbox.mark_done(through, rejected=reply.outcome == "rejected")
        if reply.outcome == "rejected":  # It would be rejected for ever, and hold up all that follow.
            log.warning("Discord rejected a post, which is left out")
        return max(reply.wait, self._pace.after_kills if isinstance(waiting[0][1], Killed) else 0)

    def _compose(self, waiting: list[tuple[int, Post]]) -> tuple[int, str]:
        """The next message and the last post in it. Kills that follow each other share a message."""
        language = self._outbox.view.language
        (through, first), *rest = waiting
        content = self._word(first, language)
        for number, following in rest if isinstance(first, Killed) else ():
            longer = f"{content}\n{self._word(following, language)}"
            if not isinstance(following, Killed) or _length(longer) > MAX_LENGTH:
                break
            through, content = number, longer
        return through, content.encode("utf-16-le")[: 2 * MAX_LENGTH].decode("utf-16-le", "ignore")

    def _back_off(self) -> float:
        pause, self._retry = self._retry, min(self._retry * 2, self._pace.last_retry)
        return pause


def _length(text: str) -> int:
    """In UTF-16 units, the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def _retry_after(response: "httpx.Response") -> float:
    with suppress(ValueError, KeyError, TypeError):
        return _seconds(response.json()["retry_after"])
    return _seconds(response.headers.get("Retry-After"))


def _seconds(value: str | float | None) -> float:
    with suppress(ValueError, TypeError):
        if math.isfinite(seconds := float(value)):  # type: ignore[arg-type]
            return min(max(seconds, 0.05), LONGEST_WAIT_SECONDS)
    return 1
