"""Draws the pictures in overlay.md from the real overlay: uv run python docs/draw_overlay.py [--review FOLDER]

With --review it writes, instead, the full set to judge a change by: every style over both backdrops, with each frame,
at 1, 3, 8, 9 and 24 slots, and with awkward names and 7-digit votes.
"""

import argparse
import io
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from PIL import Image

from games.wall.card import Frame, Style
from tests.support.chromium import OVERLAY, chromium
from tests.support.overlay import AWKWARD_NAMES, card_of, overlay_url, pk_of, votes_for
from tests.support.show import Show

STYLES, FRAMES = get_args(Style), get_args(Frame)
# A lit room and a dark one, each with enough going on to stand for video.
BACKDROPS = [
    f"radial-gradient(circle at 18% 38%, {lamp}, transparent 32%), radial-gradient(circle at 84% 58%, {window}, "
    f"transparent 40%), repeating-linear-gradient(97deg, {wall} 0 70px, {curtain} 110px, {wall} 150px)"
    for lamp, window, wall, curtain in (
        ("#ffd7a8", "#c4e6ff", "#fffdf8", "#e9dfd2"),
        ("#5a2458", "#0f3d52", "#08080d", "#1a1826"),
    )
]
VOTES = (1280, 2450, 860, 1735, 540, 990, 315, 1120, *range(290, 0, -18))
FANS = ("Rani", "Dimas", "Sekar", "Bayu", "Intan", "Yoga")
WHOLE, ROW, TRIO = (0, 0, 640, 720), (0, 190, 640, 280), (80, 144, 480, 426)
STILL = """async (backdrop) => {
  document.body.style.background = backdrop;
  await document.fonts.ready;
  for (const animation of document.getAnimations()) { animation.pause(); animation.currentTime = 700; }
}"""


class Camera:
    def __init__(self, show, page):
        self._show, self._page, self._takes = show, page, 0

    def take(self, step, backdrop, area=WHOLE, times=1, seconds=23):
        self._takes += 1
        slots = [slot | {"text": "ultah" if n == 2 else ""} for n, slot in enumerate(step["slots"])]
        self._show.put_card(step | {"id": str(self._takes), "slots": slots})
        self._show.press("start")
        gifts = product(range(len(slots)), enumerate((0.6, 0.25, 0.15)))
        fans = ((n, (n * 3 + turn) % len(FANS), part) for n, (turn, part) in gifts)
        self._show.send(*(votes_for(n, round(VOTES[n] * part * times), fan + 1, FANS[fan]) for n, fan, part in fans))
        self._show.advance(seconds)
        self._page.goto(overlay_url(self._show))
        self._page.wait_for_selector('[data-link="up"]')
        self._page.evaluate(STILL, BACKDROPS[backdrop % 2])
        clip = dict(zip(("x", "y", "width", "height"), area, strict=True))
        return Image.open(io.BytesIO(self._page.screenshot(clip=clip)))


def save(path, shots, columns, width=1600):
    shots = list(shots)
    wide, tall = shots[0].size
    sheet = Image.new("RGB", (wide * columns, tall * -(-len(shots) // columns)))
    for n, shot in enumerate(shots):
        sheet.paste(shot, (n % columns * wide, n // columns * tall))
    sheet.resize((width, sheet.height * width // sheet.width), Image.Resampling.LANCZOS).save(
        path, quality=60, method=6
    )
    print(path)


def for_the_docs(take, folder):
    styles = list(enumerate(STYLES))
    rows = (take(card_of(9, style=style), n + n // 2 + 1, ROW) for n, style in styles)
    save(folder / "overlay-styles.webp", rows, 2, 1280)
    pairs = product(styles, enumerate(FRAMES))
    trios = (take(card_of(3, style=style, frame=frame), n + m, TRIO) for (n, style), (m, frame) in pairs)
    save(folder / "overlay-frames.webp", trios, 4, 880)
    # Sides, and seconds into the minute: plain, tense, fogged and finished.
    moments = (
        ("lr", 23),
        ("llrr", 23),
        ("lr", 53),
        ("lllrrr", 23),
        ("lr", 60),
        ("llrr", 45),
        ("llrr", 60),
        ("lrr", 23),
    )
    duels = (
        take(pk_of(sides, style=style, frame=FRAMES[n % 4], fog=20 * (at == 45)), n + n // 4 + 1, seconds=at)
        for (n, style), (sides, at) in zip(styles, moments, strict=True)
    )
    save(folder / "overlay-pk.webp", duels, 4)
    ladders = (take(card_of(24, kind="arena", style=style, frame=FRAMES[n % 4]), n + n // 4 + 1) for n, style in styles)
    save(folder / "overlay-arena.webp", ladders, 4)


def for_review(take, folder):
    for style in STYLES:
        steps = [card_of(count, frame=frame) for count, frame in zip((1, 3, 8, 9, 24), FRAMES * 2, strict=False)]
        cases = [(step, 1) for step in (*steps, pk_of("llrr"), card_of(24, kind="arena"))]
        awkward = (card_of(8, AWKWARD_NAMES), pk_of("lllllllr", AWKWARD_NAMES), card_of(9, AWKWARD_NAMES, kind="arena"))
        cases += [(step, 3617) for step in awkward]
        shots = (take(step | {"style": style}, dark, times=times) for dark in (0, 1) for step, times in cases)
        save(folder / f"{style}.webp", shots, 5, 3200)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--review", type=Path, metavar="FOLDER")
    review = parser.parse_args().review
    folder = review or Path(__file__).parent / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, Show(Path(scratch, "data")) as show, chromium() as browser:
        show.begin_live()
        camera = Camera(show, browser.new_page(viewport=OVERLAY))
        (for_review if review else for_the_docs)(camera.take, folder)


if __name__ == "__main__":
    main()
