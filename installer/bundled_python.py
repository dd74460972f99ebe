"""The package's own Python: conda-forge's build for Windows, cut down, with Panggung and its dependencies in it."""

import re
import shutil
import sys
from pathlib import Path

from installer.tools import MINGW, WORK, call, emptied

VERSION = "3.13"
DLL = "python313.dll"
_PROGRAM = ("python.exe", "pythonw.exe", "python3.dll", DLL)
_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "test", "idlelib", "ensurepip", "venv", "pydoc_data", "tkinter", "turtle*"),
    *("_tkinter.pyd", "_test*.pyd", "*_test.pyd", "xxlimited*.pyd", "*.ico"),
)
_LOCALES = re.compile(r"(root|en|en_US|en_US_POSIX|en_001|id|id_ID)\.dat|LICENSE.*")
_PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|crypt32|gdi32|iphlpapi|kernel32|msvcrt|ntdll|ole32|oleaut32"
    r"|propsys|psapi|rpcrt4|shell32|user32|userenv|version|winmm|ws2_32)\.dll"
)


def conda_python(platform: str | None = None) -> Path:
    """Fetched once. With no platform it is this machine's, which compiles the bytecode."""
    folder = WORK / f"conda-{platform or 'here'}"
    if not (done := folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        source = ("--override-channels", "--channel", "conda-forge", *(("--platform", platform) if platform else ()))
        call("micromamba", "create", "--yes", "--quiet", "--prefix", folder, *source, f"python={VERSION}")
        done.touch()
    return folder


def bundle_python(python: Path) -> None:
    conda = conda_python("win-64")
    python.mkdir()
    for name in _PROGRAM:
        shutil.copyfile(conda / name, python / name)
    for name in ("DLLs", "Lib"):
        shutil.copytree(conda / name, python / name, ignore=_UNUSED)
    # With this file Python heeds neither the environment nor the registry, so no other Python on the PC gets in.
    (python / DLL).with_suffix("._pth").write_text("DLLs\nLib\nLib\\site-packages\nimport site\n")

    wheels = emptied(WORK / "wheel")
    call("uv", "build", "--wheel", "--out-dir", wheels)
    packages = python / "Lib" / "site-packages"
    install_for_windows(packages, *wheels.glob("*.whl"))
    _remove_unused(packages)
    _add_libraries(python, conda)
    compile_bytecode(python / "Lib")


def install_for_windows(target: Path, *requirements: object) -> None:
    """Called in the checkout, so that its pinned versions apply."""
    call(
        *("uv", "pip", "install", "--python", conda_python() / "bin" / "python", "--target", target),
        *("--python-platform", "x86_64-pc-windows-msvc", "--no-compile-bytecode", "--link-mode", "copy"),
        *requirements,
    )


def compile_bytecode(folder: Path) -> None:
    """Unchecked, since a ZIP changes modification times."""
    options = ("-q", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", folder)
    call(conda_python() / "bin" / "python", "-W", "ignore", "-m", "compileall", *options, folder)


def _remove_unused(packages: Path) -> None:
    for commands_and_manuals in ("bin", "share"):
        shutil.rmtree(packages / commands_and_manuals, ignore_errors=True)
    locales = [file for file in (packages / "babel" / "locale-data").iterdir() if not _LOCALES.fullmatch(file.name)]
    for file in (*locales, *packages.glob("*.dist-info/direct_url.json"), *packages.glob(".lock")):
        file.unlink()


def _add_libraries(python: Path, conda: Path) -> None:
    """Every DLL that is imported must be bundled, or be part of Windows 10. Wine has some that Windows lacks."""
    offered = {file.name.lower(): file for folder in (conda / "Library" / "bin", conda) for file in folder.iterdir()}
    unread = [file for file in python.rglob("*") if file.suffix.lower() in (".dll", ".pyd", ".exe")]
    bundled = {file.name.lower() for file in unread}
    while unread:
        file = unread.pop()
        for name in re.findall(r"DLL Name: (\S+)", call(f"{MINGW}objdump", "-p", file)):
            if (name := name.lower()) in bundled or _PART_OF_WINDOWS.fullmatch(name):
                continue
            if name not in offered:
                sys.exit(f"{file.relative_to(python)} needs {name}, which is neither bundled nor part of Windows.")
            unread.append(shutil.copyfile(offered[name], python / offered[name].name))
            bundled.add(name)
