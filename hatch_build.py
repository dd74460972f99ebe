"""Build hook: fetch the front-end packages and compile the translations, so that a user needs only uv."""

import compileall
import os
import shutil
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Name in static/vendor: (package, file in it).
VENDORED = {
    "htmx.js": ("htmx.org", "dist/htmx.min.js"),
    "htmx-ws.js": ("htmx-ext-ws", "dist/ws.min.js"),
    "idiomorph.js": ("idiomorph", "dist/idiomorph-ext.min.js"),
    "idiomorph-core.js": ("idiomorph", "dist/idiomorph.min.js"),  # For the overlay, which has no htmx.
    "sortable.js": ("sortablejs", "Sortable.min.js"),
    **{
        f"{font}.woff2": (f"@fontsource-variable/{font}", f"files/{font}-latin-wght-normal.woff2")
        for font in ("cinzel", "orbitron", "oxanium", "plus-jakarta-sans")
    },
    "press-start-2p.woff2": ("@fontsource/press-start-2p", "files/press-start-2p-latin-400-normal.woff2"),
    "shippori-mincho.woff2": ("@fontsource/shippori-mincho", "files/shippori-mincho-latin-700-normal.woff2"),
}


def find_deno() -> Path:
    """By its package's list of files. Its own `find_deno_bin` misses the folder in which pip builds."""
    (program,) = (file for file in metadata.files("deno") or () if file.name in ("deno", "deno.exe"))
    return Path(program.locate()).resolve()


def vendor_front_end(root: Path) -> None:
    # The system's certificates too: antivirus and office proxies bring their own.
    environment = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1", **os.environ}
    subprocess.run([find_deno(), "install", "--frozen", "--quiet"], cwd=root, env=environment, check=True)
    vendor = root / "static" / "vendor"
    vendor.mkdir(parents=True, exist_ok=True)
    for name, (package, file) in VENDORED.items():
        folder = root / "node_modules" / package
        shutil.copyfile(folder / file, vendor / name)
        for licence in folder.glob("LICENSE*"):
            shutil.copyfile(licence, vendor / f"{Path(name).stem}.LICENSE.txt")


def compile_translations(folder: Path) -> None:
    """The source strings are English. Each part of the product keeps its Indonesian in a .po of its own."""
    merged = Catalog(locale="id", fuzzy=False)
    for source in sorted(folder.glob("*.po")):
        with source.open("rb") as file:
            for message in read_po(file, locale="id", abort_invalid=True):
                if message.id:
                    merged[message.id] = message
    target = folder / "id" / "LC_MESSAGES" / "messages.mo"
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        write_mo(file, merged)


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        vendor_front_end(root)
        compile_translations(root / "translations")
        if version == "editable":  # uv compiles only what it installs, and a checkout's own code stays where it is.
            for package in ("panggung", "blueprints", "connectors", "games", "runtime", "services", "storage"):
                compileall.compile_dir(root / package, quiet=2)
