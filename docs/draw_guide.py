"""Draws the first-start guide for the docs: uv run python docs/draw_guide.py

After installer/check_under_wine.py, it also cuts the installer and the tray's menu out of that run's screens.
"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from installer.check_under_wine import SCREENS
from runtime.clock import RealClock
from tests.support.chromium import DESKTOP, chromium
from tests.support.show import ROOT, Show

PICTURES = ROOT / "docs" / "pictures"
TRAY_MENU = (0, 0, 125, 63)


def main():
    with TemporaryDirectory() as scratch, Show(Path(scratch, "data"), RealClock()) as show, chromium() as browser:
        owner = show.owner()
        for name in ("Ayu", "Bunga", "Citra", "Dewi"):
            owner.post("/guide/hosts", data={"name": name})
        owner.post("/guide/card", data={"kind": "wall"})
        page = browser.new_page(viewport=DESKTOP | {"height": 740})
        page.goto(show.login_link())
        page.goto(f"{show.url}/guide/rehearsal")
        page.click("#test-gift")
        page.wait_for_selector("#finish-guide")
        page.wait_for_timeout(1000)
        Image.open(io.BytesIO(page.screenshot())).save(PICTURES / "guide.webp", quality=82)
    for name, part in (("setup", None), ("tray", TRAY_MENU)):
        if (SCREENS / f"{name}.png").exists():
            screen = Image.open(SCREENS / f"{name}.png").crop(part)
            screen.crop(screen.getbbox()).save(PICTURES / f"windows-{name}.webp", lossless=True)


if __name__ == "__main__":
    main()
