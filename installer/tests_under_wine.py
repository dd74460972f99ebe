"""Runs the tests that need no browser on the package's own Python, under Wine. Build first.

uv run python installer/tests_under_wine.py [PYTEST ARGUMENTS]
"""

import shutil
import sys
import tomllib
from subprocess import PIPE, STDOUT, Popen

from installer.build import PACKAGE
from installer.bundled_python import DLL, compile_bytecode, install_for_windows
from installer.tools import BUILD_TOOLS, ROOT, WORK, call, require
from installer.wine import WINE_TOOLS, fresh_wine

NOT_FOR_TESTS = ("import-linter", "mypy", "ruff", "types-")
BUILT_FOLDERS = ("static/vendor", "translations/id")


def main() -> None:
    require(BUILD_TOOLS | WINE_TOOLS)
    if not (PACKAGE / "Panggung.exe").exists():
        sys.exit("Build the package first: uv run python installer/build.py")
    with fresh_wine(WORK / "wine-for-tests", TEST_PATIENCE="120") as wine:
        disk = wine.prefix / "drive_c"
        source, python, tools = disk / "source", disk / "python", disk / "tools"
        for name in call("git", "ls-files", "-z").split("\0")[:-1]:
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, source / name)
        for name in BUILT_FOLDERS:
            shutil.copytree(ROOT / name, source / name)
        shutil.copytree(PACKAGE / "python", python)
        shutil.rmtree(python / "Lib" / "site-packages" / "panggung")
        wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]["dev"]
        install_for_windows(tools, *(name for name in wanted if not name.startswith(NOT_FOR_TESTS)))
        compile_bytecode(tools)
        search_path = (python / DLL).with_suffix("._pth")
        search_path.write_text(f"..\\source\n{search_path.read_text()}..\\tools\n")

        command = ["wine", str(python / "python.exe"), "-u", "-m", "pytest", "-m", "not browser"]
        command += sys.argv[1:]
        # Under Wine, Python's standard streams must be pipes.
        pytest = Popen(command, cwd=source, env=wine.environment, stdin=PIPE, stdout=PIPE, stderr=STDOUT)
        printer = Popen(["cat"], stdin=pytest.stdout)
        pytest.wait()
    printer.wait()  # Wine's own programs hold the pipe open until Wine ends.
    sys.exit(pytest.returncode)


if __name__ == "__main__":
    main()
