"""Builds dist/Panggung-Setup.exe and dist/Panggung-Windows.zip, on Debian: uv run python installer/build.py"""

import shutil
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import click
from PIL import Image

from installer.bundled_python import DLL, bundle_python, conda_python
from installer.licences import gather_licences
from installer.tools import BUILD_TOOLS, DIST, HERE, MINGW, ROOT, WORK, call, emptied, require
from runtime.windows.icon import draw_icon

PACKAGE = WORK / "package" / "Panggung"
SETUP, ZIP = DIST / "Panggung-Setup.exe", DIST / "Panggung-Windows.zip"


def build(quick: bool) -> None:
    require(BUILD_TOOLS)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    emptied(PACKAGE)
    DIST.mkdir(exist_ok=True)
    click.echo("Gathering Python and the dependencies")
    bundle_python(PACKAGE / "python")
    gather_licences(PACKAGE / "licences", PACKAGE / "python", conda_python("win-64"))
    art = draw_art()
    compile_launcher(art, version)
    click.echo("Compressing")
    write_zip(quick)
    write_setup(art, version, quick)
    for file in (SETUP, ZIP):
        click.echo(f"{file.relative_to(ROOT)}: {file.stat().st_size / 1e6:.0f} MB")


def draw_art() -> Path:
    art, icon = emptied(WORK / "art"), draw_icon()
    icon.save(art / "panggung.ico", sizes=[(side, side) for side in (16, 24, 32, 48, 64, 256)])
    side = Image.new("RGB", (328, 628), "#0f0d17")  # Twice the size of the picture on the installer's first page.
    emblem = icon.resize((184, 184), Image.Resampling.LANCZOS)
    side.paste(emblem, (72, 120), emblem)
    side.save(art / "side.bmp")
    return art


def compile_launcher(art: Path, version: str) -> None:
    numbers = version.replace(".", ",")
    (art / "version.h").write_text(f'#define VERSION "{version}"\n#define VERSION_NUMBERS {numbers},0\n')
    for name in ("launcher.rc", "launcher.manifest"):
        shutil.copyfile(HERE / name, art / name)
    call(f"{MINGW}windres", "launcher.rc", "resources.o", cwd=art)
    options = ("-Os", "-s", "-Wall", "-Werror", "-municode", "-mwindows", f'-DPYTHON_DLL=L"{DLL}"')
    call(f"{MINGW}gcc", *options, HERE / "launcher.c", art / "resources.o", "-o", PACKAGE / "Panggung.exe")


def write_zip(quick: bool) -> None:
    with ZipFile(ZIP, "w", ZIP_DEFLATED, compresslevel=1 if quick else 6, strict_timestamps=False) as archive:
        for file in sorted(PACKAGE.rglob("*")):
            archive.write(file, file.relative_to(PACKAGE.parent))


def write_setup(art: Path, version: str, quick: bool) -> None:
    values = {
        "VERSION": version,
        "PACKAGE": PACKAGE,
        "ART": art,
        "OUTPUT": SETUP,
        "KILOBYTES": sum(file.stat().st_size for file in PACKAGE.rglob("*")) // 1024,
        "COMPRESSOR": "zlib" if quick else "lzma",
    }
    defined = [f"-D{name}={value}" for name, value in values.items()]
    call("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, HERE / "setup.nsi")


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="Compress lightly, for trying a change.")
def main(quick: bool) -> None:
    build(quick)


if __name__ == "__main__":
    main()
