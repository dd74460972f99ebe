"""A Windows of our own to try things in: a fresh Wine prefix, on a screen of its own."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from installer.tools import HERE, MINGW, call, emptied

WINE_TOOLS = {"wine": "apt install wine wine64", "Xvfb": "apt install xvfb", "xdotool": "apt install xdotool"}


@dataclass(frozen=True)
class Wine:
    prefix: Path
    environment: Mapping[str, str]

    @property
    def home(self) -> Path:
        (folder,) = (user for user in (self.prefix / "drive_c" / "users").iterdir() if user.name != "Public")
        return folder

    def start(self, program: Path | str, *arguments: str) -> subprocess.Popen[bytes]:
        """With nothing to write to, as after a double click."""
        nothing = subprocess.DEVNULL
        command = ["wine", str(program), *arguments]
        return subprocess.Popen(command, env=self.environment, stdin=nothing, stdout=nothing, stderr=nothing)

    def output_of(self, *command: Path | str) -> str:
        return self.on_screen("wine", *command)

    def on_screen(self, *command: Path | str) -> str:
        with TemporaryFile() as output:  # Wine's own programs would inherit a pipe, and hold it open.
            subprocess.run(command, env=self.environment, stdout=output, stderr=subprocess.DEVNULL)
            output.seek(0)
            return output.read().decode(errors="replace")


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def fresh_wine(prefix: Path, **variables: str) -> Iterator[Wine]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        assert screen.stdout
        own = {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(emptied(prefix)),
            "WINEDEBUG": "-all",
            # WMI crashes Wine 8. The menu builder would put our shortcuts on this machine's own desktop.
            "WINEDLLOVERRIDES": "mscoree,mshtml,wbemprox,winemenubuilder.exe=",
        }
        wine = Wine(prefix, os.environ | own | variables)
        try:
            # Or Wine boots again for each program.
            subprocess.run(["wineserver", "--persistent"], env=wine.environment, check=True)
            wine.start("wineboot", "--init").wait()
            for link in filter(Path.is_symlink, list(wine.home.iterdir())):  # Its Desktop would be this machine's.
                link.unlink()
                link.mkdir()
            wine.start("winecfg", "-v", "win10").wait()
            library = prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
            call(f"{MINGW}gcc", "-shared", HERE / "process_prng.c", "-o", library)
            yield wine
        finally:
            subprocess.run(["wineserver", "--kill"], env=wine.environment)  # This prefix's alone.
            screen.terminate()
