import time
from contextlib import nullcontext
from itertools import count
from statistics import median, quantiles

from bench.speed.load import on_air
from bench.speed.stock import stock_client
from tests.support.chromium import OVERLAY, chromium
from tests.support.tiktok_messages import frame, gift

GIFTS, WARM_UP, GAP = 300, 20, 0.1
TURNS, GIFTS_A_TURN = 4, 150  # The two take turns, so that a noisy minute on the machine does not fall on one alone.
WATCH = """() => {
  const slot = document.querySelector('[data-slot="a"]'), start = Number(slot.dataset.votes);
  window.seen = [];
  new MutationObserver(() => {
    while (seen.length < slot.dataset.votes - start) seen.push(performance.timeOrigin + performance.now());
  }).observe(slot, { attributeFilter: ["data-votes"] });
}"""
_ids = count(1)


def measure(tiktok):
    stock, ours = [], []
    with chromium() as browser:
        for _ in range(TURNS):
            with stock_client(tiktok) as address:
                stock += delays(browser, f"http://{address}/", tiktok, GIFTS_A_TURN)
            with on_air(tiktok) as program:
                ours += delays(browser, program.url + program.wall()["overlay"], tiktok, GIFTS_A_TURN)
    yield f"Stock client, plain socket, nothing stored: {summary(stock)}", None
    yield f"Panggung: {summary(ours)} (no worse)", p95(ours) <= p95(stock)


def delays(browser, url, tiktok, gifts=GIFTS, meanwhile=nullcontext):
    """Milliseconds from the stand-in's send to the change in the page's DOM."""
    page = browser.new_page(viewport=OVERLAY)
    page.goto(url)
    page.evaluate(WATCH)
    page.wait_for_timeout(1000)
    sent = []
    frames = [frame(gift(id=next(_ids), padded=True)) for _ in range(WARM_UP + gifts)]
    with meanwhile():
        for data in frames:
            sent.append(time.time() * 1000)
            tiktok.send(data)
            time.sleep(GAP)
    page.wait_for_function("count => seen.length >= count", arg=len(sent), timeout=120_000)
    seen = page.evaluate("seen")
    page.close()
    return [arrived - left for left, arrived in zip(sent, seen, strict=True)][WARM_UP:]


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def summary(values):
    return f"p50 {median(values):.1f} ms, p95 {p95(values):.1f} ms"
