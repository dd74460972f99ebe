"""The programs that building and checking call, and where they work."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HERE, WORK, DIST = ROOT / "installer", ROOT / "build" / "windows", ROOT / "dist"
MINGW = "x86_64-w64-mingw32-"

# With how to get each.
BUILD_TOOLS = {
    "uv": "see docs.astral.sh/uv",
    "micromamba": "see mamba.readthedocs.io",
    "makensis": "apt install nsis",
    **dict.fromkeys((f"{MINGW}gcc", f"{MINGW}windres", f"{MINGW}objdump"), "apt install gcc-mingw-w64-x86-64-win32"),
}


def require(tools: Mapping[str, str]) -> None:
    if missing := [f"  {tool}: {remedy}" for tool, remedy in tools.items() if not shutil.which(tool)]:
        sys.exit("\n".join(["These tools are missing:", *missing]))


def call(*command: object, cwd: Path = ROOT) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        sys.exit(f"Failed: {' '.join(words)}\n{result.stdout}{result.stderr}")
    return result.stdout


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
