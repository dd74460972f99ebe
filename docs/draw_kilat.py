"""Draws docs/pictures/kilat.webp from a rehearsed siege: uv run python docs/draw_kilat.py"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.chromium import chromium
from tests.support.show import Show, card

MOMENTS = (17, 330, 587)  # Seconds into the siege.
WIDTH, HEIGHT, GAP = 540, 960, 12
STEP, WATCHED = 0.5, 3


def shot_at(second, show, browser, began):
    """The page sees only the last seconds, and those at their real pace."""
    while show.clock.now() < began + (second - WATCHED) * 1000:
        show.advance(STEP)
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
    page.goto(show.url + show.wall()["overlay"] + "/stage")
    page.wait_for_selector(".soldier")
    for _ in range(round(WATCHED / STEP)):
        show.advance(STEP)
        page.wait_for_timeout(STEP * 1000)
    shot = Image.open(io.BytesIO(page.screenshot()))
    page.close()
    return shot


def main():
    sheet = Image.new("RGB", (len(MOMENTS) * (WIDTH + GAP) - GAP, HEIGHT), "white")
    with TemporaryDirectory() as scratch, Show(Path(scratch, "data")) as show, chromium() as browser:
        show.put_card(card("Ayu", "Bima"))
        show.owner().post("/rehearsal").raise_for_status()
        show.api.post("/api/v1/blitz", json={"attack": "Ayu", "defence": "Bima"}).raise_for_status()
        began = show.clock.now()
        for place, second in enumerate(MOMENTS):
            sheet.paste(shot_at(second, show, browser, began), (place * (WIDTH + GAP), 0))
    sheet.save(Path(__file__).parent / "pictures" / "kilat.webp", quality=82)


if __name__ == "__main__":
    main()
