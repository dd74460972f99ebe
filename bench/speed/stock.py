"""The baseline, in a process of its own: a stock TikTokLiveClient that stores nothing.

It counts gifts and sends the count over a plain WebSocket: after each gift, or only after every so many.
"""

import asyncio
import subprocess
import sys
from contextlib import contextmanager

from tests.support.show import ROOT, free_port

PAGE = """<b data-slot="a" data-votes="0"></b><script>
const slot = document.querySelector("b");
new WebSocket(`ws://${location.host}/socket`).onmessage = ({ data }) => (slot.textContent = slot.dataset.votes = data);
</script>"""


@contextmanager
def stock_client(tiktok, every=1):
    """Yields its host and port, once it is in the stand-in's room."""
    port = free_port()
    process = subprocess.Popen([sys.executable, "-m", "bench.speed.stock", tiktok.url, str(port), str(every)], cwd=ROOT)
    try:
        tiktok.wait_for_client()
        yield f"127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()
        tiktok.drop()


async def _run(tiktok_url, port, every):
    from TikTokLive import TikTokLiveClient
    from TikTokLive.client.web.web_settings import WebDefaults
    from TikTokLive.events import GiftEvent
    from websockets.asyncio.server import broadcast, serve

    WebDefaults.tiktok_app_url = WebDefaults.tiktok_sign_url = tiktok_url
    WebDefaults.tiktok_webcast_url = f"{tiktok_url}/webcast"
    client, count = TikTokLiveClient("host"), 0

    def page(connection, request):
        if request.path == "/socket":
            return None
        response = connection.respond(200, PAGE)
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "text/html"
        return response

    async with serve(lambda socket: socket.wait_closed(), "127.0.0.1", port, process_request=page) as server:

        @client.on(GiftEvent)
        def on_gift(_):
            nonlocal count
            count += 1
            if count % every == 0:
                broadcast(server.connections, str(count))

        await client.connect()


if __name__ == "__main__":
    asyncio.run(_run(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
