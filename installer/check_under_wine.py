"""Builds the Windows package and uses it under Wine as a host would: uv run python installer/check_under_wine.py

The stand-in for TikTok and the browser run on this side. Pictures of Wine's screen go to build/windows/screens.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from subprocess import Popen
from typing import Any
from zipfile import ZipFile

import click
import httpx
import openpyxl
from PIL import ImageGrab

from installer.build import SETUP, ZIP, build
from installer.tools import BUILD_TOOLS, HERE, MINGW, WORK, call, emptied, require
from installer.wine import WINE_TOOLS, Wine, fresh_wine, windows_path
from tests.support.chromium import chromium, find_chromium
from tests.support.show import card, free_port
from tests.support.tiktok_messages import gift
from tests.support.tiktok_stand_in import StandIn

PATIENCE_SECONDS = 900
SCREENS, USER = WORK / "screens", WORK / "user.exe"
TRAY_ICON, OPEN_BERANDA, STOP = ("13", "32"), ("60", "11"), ("60", "52")  # Places on Wine's screen.
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Panggung"


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "Waited too long."
        time.sleep(0.5)


@contextmanager
def step(name: str) -> Iterator[None]:
    began = time.monotonic()
    yield
    click.echo(f"ok  {name} ({time.monotonic() - began:.0f} s)")


class Computer:
    """The host's PC."""

    def __init__(self, wine: Wine) -> None:
        self.wine, self.port = wine, free_port()
        local = wine.home / "AppData" / "Local"
        self.folder, self.data = local / "Programs" / "Panggung", local / "panggung"
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", timeout=PATIENCE_SECONDS, trust_env=False)
        self._opened = wine.prefix / "drive_c" / "opened.txt"
        self._opened.touch()

    def shortcuts(self) -> list[Path]:
        return list(self.wine.home.rglob("Panggung.lnk"))

    def start(self, *flags: str, folder: Path | None = None) -> Popen[bytes]:
        return self.wine.start((folder or self.folder) / "Panggung.exe", "--port", str(self.port), *flags)

    def link_opened_by(self, act: Callable[[], object]) -> str:
        before = len(self._opened.read_text().split())
        act()
        wait_until(lambda: len(self._opened.read_text().split()) > before)
        return self._opened.read_text().split()[before]

    def open_panggung(self, folder: Path | None = None) -> tuple[Popen[bytes], str]:
        """The process, and the link that it gave to the browser."""
        started = []
        link = self.link_opened_by(lambda: started.append(self.start(folder=folder)))
        return started[0], link

    def api(self, method: str, path: str, body: object = None) -> Any:
        token = json.loads((self.data / "keys.json").read_bytes())["api_token"]
        reply = self.http.request(method, f"/api/v1/{path}", headers={"Authorization": f"Bearer {token}"}, json=body)
        return reply.raise_for_status().json()

    def wall(self) -> Any:
        return self.api("GET", "wall")

    def press(self, button: str, beside: str, picture: str | None = None) -> None:
        wait_until(lambda: beside in self.wine.output_of(USER, "read"))
        if picture:
            self.photograph(picture)
        wait_until(lambda: "pressed" in self.wine.output_of(USER, "press", button))

    def choose_in_tray(self, entry: tuple[str, str]) -> None:
        self.wine.on_screen("xdotool", "mousemove", *TRAY_ICON, "sleep", "1", "click", "3")
        wait_until(lambda: "a menu is open" in self.wine.output_of(USER, "read"))
        self.photograph("tray")
        self.wine.on_screen("xdotool", "mousemove", *entry, "sleep", "1", "click", "1")

    def photograph(self, name: str) -> None:
        time.sleep(3)  # For Wine to draw.
        ImageGrab.grab(xdisplay=self.wine.environment["DISPLAY"]).save(SCREENS / f"{name}.png")

    def files_of_data(self) -> dict[Path, bytes]:
        return {file: file.read_bytes() for file in self.data.rglob("*") if file.is_file()}


def install(pc: Computer) -> None:
    setup = pc.wine.start(SETUP)
    pc.press("Pasang", "Pasang Panggung", "setup")
    wait_until(lambda: "Panggung siap" in pc.wine.output_of(USER, "read"))
    pc.photograph("setup-done")
    pc.press("Buka Panggung sekarang", "Panggung siap")  # Unticks it, since it is started here on a free port.
    pc.press("Selesai", "Panggung siap")
    assert setup.wait(PATIENCE_SECONDS) == 0
    assert len(pc.shortcuts()) == 2
    assert "DisplayVersion" in pc.wine.output_of("reg", "query", LISTING)
    assert not pc.data.exists()


def count_gifts(pc: Computer, tiktok: StandIn, link: str) -> None:
    tiktok.go_live()
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(link)
        assert page.url.endswith("/guide/account"), page.url
        pc.api("PUT", "wall/card", card("Ayu", "Бюди 🌸", mode="unlimited"))
        pc.api("POST", "live", {"handle": "host"})
        wait_until(lambda: pc.wall()["connection"] == "connected")
        page.goto(f"{pc.http.base_url}{pc.wall()['overlay']}/stage")
        tiktok.push(gift(id=1, count=7, group=1, end=True, sent=tiktok.now()))
        page.wait_for_selector('[data-slot="a"][data-votes="7"]', state="attached")
        page.screenshot(path=SCREENS / "overlay.png")


def export_report(pc: Computer) -> None:
    book = openpyxl.load_workbook(BytesIO(pc.http.get("/reports/lives/1/report.xlsx").raise_for_status().content))
    assert any("Ayu" in row and 7 in row for sheet in book for row in sheet.values)
    assert "Viewer 11" in pc.http.get("/reports/lives/1/gifts.csv").text


def upgrade(pc: Computer, running: Popen[bytes]) -> None:
    (left_over := pc.folder / "python" / "of_the_old_version.py").touch()
    setup = pc.wine.start(SETUP)
    pc.press("Pasang", "Pasang Panggung")
    pc.press("No", "Panggung sedang berjalan", "setup-asks")
    assert setup.wait(PATIENCE_SECONDS) == 1
    assert pc.wall()["connection"] == "connected"

    assert pc.wine.start(SETUP, "/S").wait(PATIENCE_SECONDS) == 0
    assert running.wait(PATIENCE_SECONDS) == 0
    assert not left_over.exists()


def uninstall(pc: Computer) -> None:
    before = pc.files_of_data()
    pc.wine.start(pc.folder / "Hapus Panggung.exe", "/S").wait()
    wait_until(lambda: not pc.folder.exists())
    assert not pc.shortcuts()
    assert "DisplayVersion" not in pc.wine.output_of("reg", "query", LISTING)
    assert pc.files_of_data() == before


def use(pc: Computer, tiktok: StandIn) -> None:
    with step("installs, with two shortcuts"):
        install(pc)
    with step("a start that fails says what to do"):
        failing = pc.start("--data", r"C:\opened.txt\data")
        pc.press("OK", "tidak bisa menulis ke folder data", "cannot-start")
        assert failing.wait(PATIENCE_SECONDS) == 1
    with step("starts, and opens the browser"):
        running, link = pc.open_panggung()
    with step("counts a gift on the overlay"):
        count_gifts(pc, tiktok, link)
    with step("opened again, it opens Beranda"):
        again, link = pc.open_panggung()
        assert again.wait(PATIENCE_SECONDS) == 0
        assert pc.http.get(link, follow_redirects=True).raise_for_status().url.path == "/"
    with step("exports a report"):
        export_report(pc)
    with step("the tray opens Beranda, and asks before it stops a live"):
        pc.link_opened_by(lambda: pc.choose_in_tray(OPEN_BERANDA))
        pc.choose_in_tray(STOP)
        pc.press("No", "LIVE sedang berlangsung", "tray-asks")
    with step("upgrades over the running copy, after asking"):
        upgrade(pc, running)
    with step("goes on with the live and its votes"):
        running, _ = pc.open_panggung()
        wait_until(lambda: pc.wall()["connection"] == "connected")
        tiktok.push(gift(id=2, count=3, group=2, end=True, sent=tiktok.now()))
        wait_until(lambda: pc.wall()["votes"]["a"] == 10)
    with step("logging off ends it cleanly"):
        assert pc.wine.start("wineboot", "--end-session").wait(PATIENCE_SECONDS) == 0
        assert running.wait(PATIENCE_SECONDS) == 0
        assert "Traceback" not in (pc.data / "panggung.log").read_text("utf-8")
    with step("uninstalls, and keeps the data"):
        uninstall(pc)
    with step("the ZIP says when it is not extracted, then runs on that data and stops from the tray"):
        folder = pc.wine.home / "Unduhan saya é"
        with ZipFile(ZIP) as archive:
            archive.extract("Panggung/Panggung.exe", folder)
            pc.start(folder=folder / "Panggung")
            pc.press("OK", "Extract All")
            archive.extractall(folder, set(archive.namelist()) - {"Panggung/Panggung.exe"})
        running, _ = pc.open_panggung(folder / "Panggung")
        assert pc.wall()["votes"]["a"] == 10
        pc.choose_in_tray(STOP)
        pc.press("Yes", "LIVE sedang berlangsung")
        assert running.wait(PATIENCE_SECONDS) == 0


@click.command(help=__doc__)
@click.option("--no-build", is_flag=True, help="Use what is in dist/.")
def main(no_build: bool) -> None:
    require(BUILD_TOOLS | WINE_TOOLS | ({} if find_chromium() else {"chromium": "apt install chromium"}))
    if not no_build:
        build(quick=False)
    emptied(SCREENS)
    call(f"{MINGW}gcc", HERE / "user.c", "-o", USER)
    with StandIn() as tiktok:
        stand_ins = {"PANGGUNG_TIKTOK_URL": tiktok.url, "BROWSER": windows_path(USER)}
        with fresh_wine(WORK / "wine", **stand_ins) as wine:
            pc = Computer(wine)
            try:
                use(pc, tiktok)
            finally:
                pc.photograph("last")


if __name__ == "__main__":
    main()
