"""Draws Beranda, Daftar Host, a report and the OBS page for the docs: uv run python docs/draw_home.py"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.chromium import DESKTOP, OVERLAY, chromium
from tests.support.overlay import card_of, overlay_url
from tests.support.show import ROOT, Show
from tests.support.tiktok_messages import gift, link, user
from tests.support.tiktok_stand_in import StandIn

GIFTS = (
    {"viewer": user(1, "Rina"), "count": 860, "group": 1, "end": True},
    {"viewer": user(2, "Dimas"), "gift": 5827, "name": "Ice Cream Cone", "count": 540},
    {"viewer": user(3, "Sari ✨"), "gift": 6064, "name": "GG", "count": 952},
    {"viewer": user(4, "Yusuf"), "gift": 5879, "name": "Doughnut", "diamonds": 30, "count": 21},
    {"viewer": user(5, "Mega"), "gift": 6097, "name": "Little Crown", "diamonds": 99, "count": 3},
    {"viewer": user(6, "Wulan"), "gift": 5658, "name": "Perfume", "diamonds": 20},
    {"viewer": user(3, "Sari ✨"), "gift": 6007, "name": "Boxing Gloves", "diamonds": 299},
    {"viewer": user(7, "Nanda"), "gift": 5585, "name": "Confetti", "diamonds": 100, "to_user": 806},
)


def save(page, name):
    Image.open(io.BytesIO(page.screenshot())).save(ROOT / "docs" / "pictures" / f"{name}.webp", quality=82)


def main():
    with (
        TemporaryDirectory() as scratch,
        StandIn() as tiktok,
        Show(Path(scratch, "data"), tiktok_url=tiktok.url) as show,
        chromium() as browser,
    ):
        tiktok.answer("/gift/", 404)  # The stand-in's pictures are plain squares, so keep our own stickers.
        tiktok.answer("/avatar/", 404)
        tiktok.go_live()
        step = card_of(6, name="Malam Minggu")
        show.put_card(step | {"slots": [slot | {"account": str(801 + n)} for n, slot in enumerate(step["slots"])]})
        show.connect("malamminggu")
        show.press("start")
        show.advance(83)
        show.send(*(gift(id=n, **fields) for n, fields in enumerate(GIFTS, 1)))
        browser.new_page(viewport=OVERLAY).goto(overlay_url(show))
        page = browser.new_page(viewport=DESKTOP)
        page.goto(show.login_link())
        page.wait_for_selector('[data-check="overlay"].good')
        save(page, "beranda")
        tiktok.push(link(user(801, "Ayu", "ayu.live"), user(850, "Nadia", "nadia.id")))
        page.goto(f"{show.url}/hosts")
        page.get_by_text("nadia.id").first.wait_for()
        save(page, "hosts")
        page.goto(f"{show.url}/reports")
        page.locator('main a[href*="/live"]').first.click()
        page.wait_for_url("**/lives/1")
        save(page, "report")
        page.goto(f"{show.url}/obs")
        page.set_viewport_size(DESKTOP | {"height": 545})
        save(page, "obs")


if __name__ == "__main__":
    main()
