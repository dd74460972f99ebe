"""Draws Game Skor's samples of each style and frame from the real overlay, and the picture in wall.md.

Run it after changing the overlay's art: uv run python docs/draw_editor.py
"""

import io
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from PIL import Image

from games.wall.card import Frame, Style
from services.live.gift_list import BUILT_IN
from tests.support.chromium import DESKTOP, OVERLAY, chromium
from tests.support.overlay import STICKERS, card_of, overlay_url, votes_for
from tests.support.show import ROOT, Show

SAMPLES = ROOT / "static" / "editor" / "samples"
VOTES = (860, 540, 2450, 1280, 315, 990, 1735, 1120)
PAIR, LEADER = (150, 150, 340, 420), (190, 110, 260, 470)
STILL = """async (bare) => {
  if (bare) document.querySelector(".leader").classList.remove("leader");
  document.body.offsetWidth;
  await document.fonts.ready;
  for (const animation of document.getAnimations()) { animation.pause(); animation.currentTime = 700; }
}"""


def stickers_worth(slot, votes):
    price = BUILT_IN[STICKERS[slot]].diamonds
    return votes_for(slot, price, count=votes // price)


def draw_samples(show, page):
    def take(name, slots, area, height, **looks):
        show.put_card(card_of(slots, mode="unlimited", **looks))
        page.wait_for_selector(".style-{style}.frame-{frame} .leader".format(**looks))
        page.evaluate(STILL, slots > 1)
        clip = dict(zip(("x", "y", "width", "height"), area, strict=True))
        shot = Image.open(io.BytesIO(page.screenshot(clip=clip, omit_background=True)))
        shot.thumbnail((height, height), Image.Resampling.LANCZOS)
        shot.save(SAMPLES / f"{name}.webp", quality=80, alpha_quality=70)

    show.put_card(card_of(2, mode="unlimited", frame="gem"))
    show.send(*(stickers_worth(slot, VOTES[slot]) for slot in range(2)))
    page.goto(overlay_url(show))
    page.wait_for_selector('[data-link="up"]')
    for style in get_args(Style):
        take(style, 2, PAIR, 280, style=style, frame="gold")
    for style, frame in product(get_args(Style), get_args(Frame)):
        take(f"{style}-{frame}", 1, LEADER, 310, style=style, frame=frame)


def draw_page(show, page):
    step = card_of(9, name="Malam Minggu", style="starfield")
    step["slots"][2]["text"] = "ultah"
    show.put_card(step)
    show.press("start")
    show.send(*(stickers_worth(slot, votes) for slot, votes in enumerate(VOTES)))
    page.goto(show.login_link())
    page.goto(f"{show.url}/editor/card?card=Malam Minggu")
    page.locator("#step-slots").evaluate("step => scrollBy(0, step.getBoundingClientRect().top - 14)")
    page.frame_locator("#preview").locator("#page-1.current").wait_for()
    Image.open(io.BytesIO(page.screenshot())).save(ROOT / "docs" / "pictures" / "editor.webp", quality=82)


def main():
    SAMPLES.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, Show(Path(scratch, "data")) as show, chromium() as browser:
        show.begin_live()
        draw_samples(show, browser.new_page(viewport=OVERLAY))
        draw_page(show, browser.new_page(viewport=DESKTOP | {"height": 900}))


if __name__ == "__main__":
    main()
