"""Draws the portrait overlay's pictures from the real page: uv run python docs/draw_portrait.py [--review FOLDER]

With --review it writes, instead, the sheets to judge a change by, each frame as wide as a 390 px phone: every kind in
every style, and the moments and awkward line-ups of each kind.
"""

import argparse
import io
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from draw_overlay import FANS, FRAMES, STYLES, VOTES, save
from PIL import Image

from games.wall.kinds import KINDS
from services.show.shows import Shows
from tests.support.chromium import chromium
from tests.support.overlay import AWKWARD_NAMES, NAMES, card_of, card_of_kind, pk_of, votes_for
from tests.support.portrait import portrait_url, switch_on_every_layer
from tests.support.show import ROOT, Show

PHONE = {"width": 390, "height": 693}
SCENERY = """async () => {
  document.body.style.background = "url(/static/portrait/stage.svg) 0 0 / cover";
  const controls = document.body.appendChild(new Image(innerWidth));
  controls.style.position = "absolute";
  controls.src = "/static/portrait/tiktok.svg";
  await Promise.all([document.fonts.ready, controls.decode()]);
}"""
HEADS = ("long", "short", "hijab", "long", "hijab", "short", "long")
SKINS = ("#f0c09a", "#c98c62", "#e8b48c", "#b57a52")
HAIRS = {"long": ("#3a1a1c", "#1d1420", "#7a3a1c"), "short": ("#1d1420",), "hijab": ("#f7d9a8", "#c9a7f0", "#ff9ab5")}


class Camera:
    def __init__(self, show, page):
        self.show, self.page, self._takes = show, page, count()

    def give_hosts_faces(self):
        """The heads of the drawn stage, in other colours."""
        self.show.put_card(card_of(len(NAMES)))
        art = (ROOT / "static/portrait/stage.svg").read_text("utf-8").partition("</defs>")[0].partition("<defs>")[2]
        heads = "".join(
            f'<svg width="160" viewBox="-88 -92 176 176" style="float: left; --skin: {SKINS[n % 4]}; '
            f"--hair: {HAIRS[head][n % len(HAIRS[head])]}; --cloth: hsl({n * 47 + 330} 70% 55%); "
            f'background: hsl({n * 47 + 170} 60% 72%)"><use href="#{head}"/></svg>'
            for n, head in zip(range(len(NAMES)), cycle(HEADS), strict=False)
        )
        page = self.page.context.browser.new_page(viewport={"width": 160 * len(NAMES), "height": 160})
        page.set_content(f'<body style="margin: 0">{heads}<svg height="0"><defs>{art}</defs></svg>')
        strip, owner = Image.open(io.BytesIO(page.screenshot())), self.show.owner()
        page.close()
        for host in self.show.part(Shows).real.roster.view.values():
            photo, left = io.BytesIO(), 160 * NAMES.index(host.name)
            strip.crop((left, 0, left + 160, 160)).save(photo, "PNG")
            owner.post("/hosts/photo", data={"id": host.id}, files={"file": photo.getvalue()}).raise_for_status()

    def take(self, step, seconds=23, times=1, then=(), thanked=False):
        show = self.show
        show.put_card(step | {"id": str(next(self._takes))})
        show.press("start")
        for n in range(len(step["slots"]) if times else 0):
            for turn, part in enumerate((0.6, 0.25, 0.15)):
                fan = (n * 3 + turn) % len(FANS)
                show.send(votes_for(n, round(VOTES[n] * part * times), fan + 1, FANS[fan]))
        for action in then:
            show.press(action)
        for _ in range(5):  # Time passes in steps, as it does on air, so that the lists catch up.
            show.advance(seconds / 5)
        return self.shoot(portrait_url(show), thanked)

    def shoot(self, url, thanked=False):
        self.page.goto(url)
        self.page.wait_for_selector('.settled[data-link="up"]')
        self.page.evaluate(SCENERY)
        if thanked:
            while self.show.part(Shows).real.thanks.view:
                self.show.advance(5)
            self.show.send(votes_for(0, 1999, 3, FANS[2]))
            self.show.advance(1)
            self.page.wait_for_selector(f'[data-alert="{self.show.part(Shows).real.thanks.view.id}"]', state="attached")
            self.page.wait_for_timeout(1200)
            return Image.open(io.BytesIO(self.page.screenshot()))
        return Image.open(io.BytesIO(self.page.screenshot(animations="disabled")))

    def take_sample(self, kind):
        """As the set-up page shows it: with the layers that come and go."""
        self.page.goto(self.show.login_link())
        return self.shoot(f"{self.show.url}/portrait/{kind}/sample")


def usual(kind, **settings):
    slots = {"pk": 2, "wall": 12, "knockout": 6}.get(kind, 10)
    return card_of_kind(kind, slots, **settings) | ({"target": 10_000} if "target" in KINDS[kind].settings else {})


def for_the_docs(camera, folder):
    looks = zip(KINDS, ("classic", "neon", "starfield", "foil", "chrome"), cycle(FRAMES), strict=False)
    shots = [
        camera.take(usual(kind, style=style, frame=frame), 83, thanked=kind == "solo") for kind, style, frame in looks
    ]
    save(folder / "portrait-kinds.webp", shots, len(shots), 390 * len(shots))
    duels = (camera.take(pk_of("llrr", style=style, frame=FRAMES[n % 4])) for n, style in enumerate(STYLES))
    save(folder / "portrait-styles.webp", (shot.crop((0, 160, 780, 460)) for shot in duels), 2, 1280)
    camera.show.put_card(usual("arena", id="setup", style="starfield"))
    page = camera.page.context.browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(camera.show.login_link())
    page.goto(f"{camera.show.url}/portrait/arena")
    page.frame_locator("iframe").locator(".settled").wait_for()
    page.hover('.handle[data-layer="supporters"]')
    page.wait_for_timeout(1000)
    save(folder / "portrait-setup.webp", [Image.open(io.BytesIO(page.screenshot()))], 1, 1366)


def for_review(camera, folder):
    def sheet(name, shots):
        save(folder / f"{name}.png", (shot.crop((0, 140, 780, 960)) for shot in shots), 4, 4 * 390)

    take = camera.take
    for kind in KINDS:
        sheet(kind, (take(usual(kind, style=style, frame=FRAMES[n % 4])) for n, style in enumerate(STYLES)))
    fogged, counting = pk_of("lllrrr", fog=40, style="foil"), pk_of("llrr", grace=9, how_to=True, style="ice")
    moments = (
        *(take(step, seconds) for step, seconds in ((fogged, 53), (counting, 62), (pk_of("llrr", style="neon"), 60))),
        *(take(card_of_kind(kind, 5, style="washi"), then=["end"]) for kind in KINDS if not KINDS[kind].sides),
        take(card_of_kind("arena", 5, how_to=True), times=0),
    )
    sheet("moments", moments)
    awkward = [card_of(1), card_of(4), card_of(6, AWKWARD_NAMES), card_of(24, AWKWARD_NAMES, how_to=True)]
    awkward += [pk_of("lllllllr", AWKWARD_NAMES), pk_of("lr", AWKWARD_NAMES, countdown="below")]
    awkward += [card_of(24, AWKWARD_NAMES, kind="knockout"), card_of(3, AWKWARD_NAMES, kind="solo")]
    sheet("awkward", (take(step, times=3617) for step in awkward))
    for kind in KINDS:
        switch_on_every_layer(camera.show.owner(), kind)
    sheet("layers", map(camera.take_sample, KINDS))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--review", type=Path, metavar="FOLDER")
    review = parser.parse_args().review
    folder = review or Path(__file__).parent / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, Show(Path(scratch, "data")) as show, chromium() as browser:
        camera = Camera(show, browser.new_page(viewport=PHONE, device_scale_factor=2))
        camera.give_hosts_faces()
        show.begin_live()
        (for_review if review else for_the_docs)(camera, folder)


if __name__ == "__main__":
    main()
