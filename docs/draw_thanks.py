"""Draws the pictures of docs/thanks.md: uv run python docs/draw_thanks.py"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from services.live.events import Comment, Follow, GiftInfo, Person
from services.show.shows import Shows
from tests.support.chromium import chromium
from tests.support.overlay import overlay_url, pk_of, play, votes_for
from tests.support.show import Show
from tests.support.thanks import DIMAS, DUCK, RANI, SEKAR, YOGA, give

PICTURES = Path(__file__).parent / "pictures"
LOOKS = ("classic", "gold"), ("starfield", "gold"), ("neon", "neon"), ("washi", "gem")
CROWN = GiftInfo(6097, "Little Crown", 99, combo=False)
BACKDROP = "html { background: linear-gradient(#2a1a44, #8a4a6a 55%, #241c2c) } * { animation: none !important }"
CLIP = {"x": 0, "y": 320, "width": 540, "height": 330}
COMMENTS = (YOGA, "Semangat Ayu!"), (SEKAR, "Lagu berikutnya apa kak?"), (DIMAS, "Bima jangan mau kalah 🔥")


def draw_layers(show, browser):
    page = browser.new_page(viewport={"width": 540, "height": 960})
    page.goto(f"{overlay_url(show)}/stage")
    page.add_style_tag(content=BACKDROP)
    page.wait_for_selector('[data-link="up"]')
    sheet = Image.new("RGB", (2 * CLIP["width"], 2 * CLIP["height"]))
    for n, (style, frame) in enumerate(LOOKS):
        show.put_card(pk_of("llrr", duration=600, style=style, frame=frame))
        show.advance(10)
        show.part(Shows).real.play(Follow(Person(f"follower-{n}", ("Intan", "Bayu", "Wulan", "Raka")[n])))
        give(show, *((RANI, CROWN, 30) if n in (1, 2) else (DIMAS, DUCK, 2)))
        show.advance(1)
        page.wait_for_timeout(800)
        sheet.paste(Image.open(BytesIO(page.screenshot(clip=CLIP))), (n % 2 * CLIP["width"], n // 2 * CLIP["height"]))
    sheet.save(PICTURES / "thanks.webp", quality=85)
    page.close()


def draw_mc(show, browser):
    for viewer, text in COMMENTS:
        show.part(Shows).real.play(Comment(viewer, text))
    show.part(Shows).real.big_gifts.tick(range(5))
    page = browser.new_page(viewport={"width": 1180, "height": 760})
    page.goto(show.login_link("mc"))
    page.wait_for_timeout(500)
    Image.open(BytesIO(page.screenshot())).save(PICTURES / "mc.webp", quality=85)


def main():
    with TemporaryDirectory() as folder, Show(Path(folder, "data")) as show, chromium() as browser:
        show.owner().post("/thanks/goal", data={"label": "Joget bareng", "unit": "diamonds", "target": "10.000"})
        play(show, pk_of("llrr", duration=600))
        for slot, viewer in enumerate((RANI, SEKAR, DIMAS)):
            show.send(votes_for(slot, 1, viewer.id, viewer.name, count=90 - 20 * slot))
        draw_layers(show, browser)
        draw_mc(show, browser)


if __name__ == "__main__":
    main()
