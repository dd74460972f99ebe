"""The package's `licences` folder: the terms of all that is in it."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from installer.tools import ROOT

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)
_UNSTATED = "its makers state no licence in the package"
_INTRODUCTION = """Panggung is under the MIT licence. Each folder here holds the terms of one thing that comes with it.
The source of every Python package is in python\\Lib\\site-packages, where it can be read and replaced.
Read TikTokLive's terms before offering Panggung as a service.

"""


@dataclass(frozen=True)
class Terms:
    name: str
    version: str
    declared: str  # The licence's name.
    files: list[Path]


def gather_licences(folder: Path, python: Path, conda: Path) -> None:
    packages = python / "Lib" / "site-packages"
    vendored = sorted((packages / "panggung" / "_app" / "static" / "vendor").glob("*.LICENSE.txt"))
    everything = [
        *_of_conda_packages(conda, python),
        *_of_wheels(packages),
        Terms("scripts-and-fonts", "", "MIT, 0BSD and OFL-1.1", vendored),
    ]
    lines = []
    for terms in sorted(everything, key=lambda terms: terms.name.lower()):
        if terms.declared == _UNSTATED:
            print(f"Note: {terms.name} states no licence.")
        (own := folder / terms.name).mkdir(parents=True)
        for number, file in enumerate(terms.files):
            shutil.copyfile(file, own / (f"{number}-{file.name}" if (own / file.name).exists() else file.name))
        lines.append(f"{terms.name} {terms.version}: {terms.declared or 'see its folder'}\n")
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    (folder / "README.txt").write_text(_INTRODUCTION + "".join(lines), "utf-8", newline="\r\n")


def _of_conda_packages(conda: Path, python: Path) -> Iterator[Terms]:
    """Those of which a DLL was bundled."""
    bundled = {file.name for file in python.glob("*.dll")}
    for record in conda.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if bundled & {Path(file).name for file in package["files"]}:
            texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            files = [file for file in texts if file.is_file() and file.suffix.lower() not in (".rtf", ".docx")]
            yield Terms(package["name"], package["version"], package["license"], files)


def _of_wheels(packages: Path) -> Iterator[Terms]:
    for wheel in metadata.distributions(path=[str(packages)]):
        about = wheel.metadata
        classifiers = [line for line in about.get_all("Classifier", []) if line.startswith("License ::")]
        declared = about.get("License-Expression") or about.get("License") or ", ".join(classifiers)
        own = [Path(str(file.locate())) for file in wheel.files or () if file.parts[0].endswith(".dist-info")]
        files = [file for file in own if _LICENCE_FILE.search(file.relative_to(packages).as_posix())]
        if not files:  # Then all that its makers say of their terms is in here.
            files, declared = [file for file in own if file.name == "METADATA"], declared or _UNSTATED
        yield Terms(wheel.name, wheel.version, declared.strip().partition("\n")[0], files)
