"""TikTokLive's client, set up for one attempt, and the questions that we ask through it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import httpx
from TikTokLive import TikTokLiveClient
from TikTokLive.client.errors import UserOfflineError
from TikTokLive.client.web.routes.fetch_room_id_api import FetchRoomIdAPIRoute
from TikTokLive.client.web.web_settings import WebDefaults

from connectors.tiktok import replies
from connectors.tiktok.frames import MAX_FRAME
from connectors.tiktok.pacing import Timings
from connectors.tiktok.problems import Failure, explain, of_sign_server, refusal, same_domain, sign_refusal
from connectors.tiktok.quota import Quota
from connectors.tls import tls_context
from services.live.events import GiftInfo, Person

_OFFLINE = 4


class Client:
    """Every method raises Failure, and none can wait for ever."""

    def __init__(
        self,
        handle: str,
        sign_key: str | None,
        stand_in_url: str | None,
        timings: Timings,
        quota: Quota,
        clock: Callable[[], float],
    ) -> None:
        self.owner: Person | None = None  # If looking the handle up revealed them.
        self.signed = False  # Whether a request left for the sign server, and so counts against the quota.
        self._quota = quota
        self._socket_url = ""
        self._handle = handle
        self._timings = timings
        self._clock = clock
        self._socket_options: dict[str, Any] = {"max_size": MAX_FRAME, "open_timeout": timings.request}
        if stand_in_url:
            stand_in_url = stand_in_url.rstrip("/")
            WebDefaults.tiktok_app_url = WebDefaults.tiktok_sign_url = stand_in_url
            WebDefaults.tiktok_webcast_url = f"{stand_in_url}/webcast"
        web_options = {
            "httpx_kwargs": {"verify": tls_context(), "timeout": None, "event_hooks": {"response": [self._check]}},
            "signer_kwargs": {"sign_api_key": sign_key, "sign_api_base": stand_in_url},
        }
        self._live = TikTokLiveClient(handle, web_kwargs=web_options, ws_kwargs=self._socket_options)
        self._live.logger.setLevel(logging.CRITICAL)  # We report each failure ourselves, in one line.
        self._web: Any = self._live.web
        self._sign_client: httpx.AsyncClient | None = None

    @property
    def keyed(self) -> bool:
        return bool(self._web.signer.sign_api_key)

    async def close(self) -> None:
        await self._web.close()
        if self._sign_client:
            await self._sign_client.aclose()

    async def look_up(self) -> str | None:
        """The room in which the handle is on air, if any. The small API reply is tried before the whole page."""
        try:
            return await self._look_up_by_api()
        except Failure as failure:
            if failure.problem in ("no_internet", "rate_limited"):
                raise
            of_api = failure
        try:
            return await self._look_up_by_page()  # The API can deny knowing someone who is live.
        except Failure as of_page:
            raise of_api if of_api.problem == "unknown_handle" else of_page from None

    async def is_alive(self, room: str) -> bool | None:
        """None if TikTok would not say."""
        try:
            async with self._request():
                return bool((await self._web.fetch_is_live.fetch_is_live_room_ids(int(room)))[0])
        except Failure:
            return None

    async def room_info(self, room: str) -> replies.RoomInfo:
        # Not fetch_room_info(), which takes any short reply for an age restriction.
        async with self._request():
            response = await self._web.get(f"{WebDefaults.tiktok_webcast_url}/room/info/", {"room_id": room})
            return replies.read_room_info(response.json())

    async def gift_list(self, region: str, room: str | None, may_sign: bool) -> list[GiftInfo]:
        """If TikTok refuses, it is asked once more with a signature. Raises TikTok's first refusal."""
        asking = {"region": region, "priority_region": region} | ({"room_id": room} if room else {})
        try:
            return await self._ask_for_gifts(asking, sign=False)
        except Failure as failure:
            if failure.problem != "blocked" or not may_sign or not (self.keyed or self._quota.can_spare_one()):
                raise
            try:
                self._prepare_signing()
                return await self._ask_for_gifts(asking, sign=True)
            except Failure as signed:
                raise Failure("blocked", f"{failure.cause}, and when signed, {signed.cause}") from None

    async def join(
        self, room: str, socket: Callable[..., object], on_signed: Callable[[Any], Awaitable[None]]
    ) -> asyncio.Task[None]:
        """Spends a sign request, hands its reply to `on_signed`, and returns the library's task that opens `socket`."""
        self._prepare_signing()
        fetch_signed = self._web.fetch_signed_websocket

        async def fetch_and_hand_over(platform: object) -> Any:
            reply = await fetch_signed(platform)
            self._socket_url = reply.push_server
            await on_signed(reply)
            return reply

        self._web.fetch_signed_websocket = fetch_and_hand_over
        self._socket_options["create_protocol"] = socket
        try:
            async with self._request(self._timings.sign_request):
                # We have the backlog from `on_signed`, so the library need not decode it.
                task: asyncio.Task[None] = await self._live.start(
                    room_id=int(room), fetch_live_check=False, process_connect_events=False
                )
                return task
        except Failure as failure:
            raise of_sign_server(failure) from None

    def socket_failure(self, error: BaseException) -> Failure:
        """When it is down, the sign server may hand out a dead socket of its own, or none."""
        failure, url = explain(error), self._socket_url
        assert self._sign_client
        is_tiktoks = url.startswith("ws") and not same_domain(url, str(self._sign_client.base_url))
        return failure if is_tiktoks else Failure("sign_server", f"its socket: {failure.cause}")

    def _prepare_signing(self) -> None:
        """In place of the library's own HTTP client, which would send the key without checking the certificate."""
        signer = self._web.signer
        key = signer.sign_api_key or ""
        if not (key.isascii() and key.isprintable()):
            raise Failure("bad_sign_key", "it has characters that no key has")
        if self._sign_client is None:
            self._sign_client = httpx.AsyncClient(
                base_url=signer.client.base_url,
                headers=signer.client.headers,
                verify=tls_context(),
                timeout=None,
                event_hooks={"request": [self._watch_signing], "response": [self._check_signed]},
            )
            signer.sdk_client.set_async_httpx_client(self._sign_client)

    async def _ask_for_gifts(self, asking: dict[str, str], sign: bool) -> list[GiftInfo]:
        async with self._request():
            response = await self._web.get(f"{WebDefaults.tiktok_webcast_url}/gift/list/", asking, sign_url=sign)
            return replies.read_gift_list(response.content)

    async def _look_up_by_page(self) -> str | None:
        async with self._request():
            try:
                return replies.read_id(await self._web.fetch_room_id_from_html(self._handle))
            except UserOfflineError:
                return None

    async def _look_up_by_api(self) -> str | None:
        async with self._request():
            data = (await FetchRoomIdAPIRoute.fetch_user_room_data(self._web, self._handle))["data"]
            self.owner = replies.read_person(data)
            if data["liveRoom"]["status"] == _OFFLINE:
                return None
            return replies.read_id(data["user"]["roomId"])

    @asynccontextmanager
    async def _request(self, seconds: float | None = None) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds or self._timings.request):
                yield
        except Exception as error:
            raise explain(error) from None

    async def _check(self, response: httpx.Response) -> None:
        if response.is_error and response.status_code != 404:  # The body of a 404 may say that the handle is unknown.
            raise refusal(response, self._clock())

    async def _watch_signing(self, request: httpx.Request) -> None:
        async def trace(step: str, details: dict[str, Any]) -> None:
            if step.endswith("send_request_headers.started") and details["request"].method != b"CONNECT":
                self.signed = True
                self._quota.spend()

        request.extensions["trace"] = trace

    async def _check_signed(self, response: httpx.Response) -> None:
        if response.is_error:
            raise sign_refusal(response, self._clock(), self.keyed)
