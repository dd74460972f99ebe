"""Draws the detectives' picture of docs/nametag.md: uv run python docs/draw_detectives.py"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from services.nametag.bot_room import BotRoom
from services.show.shows import Shows
from tests.support.chromium import chromium
from tests.support.overlay import pk_of
from tests.support.portrait import portrait_url
from tests.support.show import Show

PICTURE = Path(__file__).parent / "pictures" / "nametag-detectives.webp"
BACKDROP = "html { background: url(/static/portrait/stage.svg) center / cover } * { animation: none !important }"
PHONE = {"width": 390, "height": 693}
MOMENTS = (
    lambda seen: seen.board.turn == 2,
    lambda seen: len(seen.out) > 1 and seen.board.phase == "action" and seen.lines[-1].kind == "out",
    lambda seen: seen.ending,
)


def main():
    with TemporaryDirectory() as folder, Show(Path(folder, "data")) as show, chromium() as browser:
        show.put_card(pk_of("lr", duration=900))
        owner = show.owner()
        owner.post("/rehearsal").raise_for_status()
        owner.post("/games/nametag/bots").raise_for_status()
        room = show.part(Shows).on_air.game(BotRoom)
        page = browser.new_page(viewport=PHONE)
        sheet = Image.new("RGB", (len(MOMENTS) * PHONE["width"], PHONE["height"]))
        for n, has_come in enumerate(MOMENTS):
            while not has_come(room.seen()):
                show.advance(0.5)
            show.sync()
            page.goto(portrait_url(show))
            page.add_style_tag(content=BACKDROP)
            page.wait_for_selector("#stage.settled")
            page.wait_for_timeout(500)
            sheet.paste(Image.open(BytesIO(page.screenshot())), (n * PHONE["width"], 0))
            page.goto("about:blank")
        sheet.save(PICTURE, quality=88)


if __name__ == "__main__":
    main()
