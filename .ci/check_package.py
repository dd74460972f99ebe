"""Installs Panggung outside the checkout, and uses it as a host would.

uv run python .ci/check_package.py                    the wheel, with uv
uv run python .ci/check_package.py --from sdist --from git --with pip --python 3.13
"""

import json
import os
import re
import subprocess
import sys
import tarfile
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.support.show import ROOT, Program, card, wait_until
from tests.support.tiktok_messages import gift
from tests.support.tiktok_stand_in import StandIn

SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


def call(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def install(source, installer, python, folder):
    """Returns the environment that it is in."""
    if installer == "uv":
        places = {"UV_TOOL_DIR": str(folder), "UV_TOOL_BIN_DIR": str(folder / "links")}
        call("uv", "tool", "install", "--python", python, source, cwd=folder, env=os.environ | places)
    else:
        call("uv", "venv", "--seed", "--no-project", "--python", python, "panggung", cwd=folder)
        call(folder / "panggung" / SCRIPTS / "pip", "install", "--no-compile", source, cwd=folder)
    return folder / "panggung"


def check_sdist(sdist):
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    junk = held - {"PKG-INFO", *call("git", "ls-files", cwd=ROOT).splitlines()}
    assert not junk, f"The sdist holds files that git does not: {sorted(junk)}"


def check_files(environment):
    (record,) = environment.glob("**/site-packages/panggung-*.dist-info/RECORD")
    installed = {line.partition(",")[0] for line in record.read_text("utf-8").splitlines()}
    tops = {path.partition("/")[0] for path in installed}
    assert tops == {"panggung", record.parent.name, ".."}, f"In site-packages: {tops}"  # `..` leads to the command.
    left_out = (f":!:{folder}" for folder in ("tests", "bench", "docs", ".ci", "installer", "panggung"))
    tracked = call("git", "ls-files", "--", ".", *left_out, cwd=ROOT)
    missing = [path for path in tracked.splitlines() if "/" in path and f"panggung/_app/{path}" not in installed]
    assert not missing, f"Not installed: {missing}"


def check_demo(installed, folder):
    with installed(folder / "demo", "--demo") as program:
        owner, first = program.owner(), program.wall()
        assert "Reset Suara" in owner.get("/").text
        assert "Reset Suara" not in owner.get("/?lang=en").text
        wait_until(lambda: program.wall()["received"] > first["received"])
        assert "data-votes" in owner.get(first["overlay"]).text
        assert list((ROOT / "static" / "vendor").glob("*.woff2"))
        for file in (ROOT / "static").rglob("*.*"):
            served = owner.get(f"/{file.relative_to(ROOT).as_posix()}")
            assert served.is_success, file
        for page in set(re.findall(r'<a [^>]*href="(/(?!language/)[^"]*)"', owner.get("/").text)):
            assert owner.get(page, follow_redirects=True).is_success, page


def check_replay(command, folder):
    (folder / "script.jsonl").write_text('{"game": "wall"}\n{"do": "start"}\n', "utf-8")
    assert json.loads(call(command, "replay", "script.jsonl", cwd=folder))["refused"] == "no_card"


def check_live(installed, folder):
    with StandIn() as tiktok, installed(folder / "live", tiktok_url=tiktok.url) as program:
        tiktok.go_live()
        program.put_card(card(mode="unlimited"))
        program.connect()
        tiktok.wait_for_client()
        tiktok.push(gift(count=7))
        wait_until(lambda: program.wall()["votes"]["a"] == 7)
        assert "Viewer 11" in program.owner().get("/reports/lives/1/gifts.csv").text  # A child process writes it.


@click.command(help=__doc__)
@click.option("--from", "sources", multiple=True, default=["wheel"], type=click.Choice(["wheel", "sdist", "git"]))
@click.option("--with", "installers", multiple=True, default=["uv"], type=click.Choice(["uv", "pip"]))
@click.option("--python", default=sys.executable)
def main(sources, installers, python):
    with TemporaryDirectory(prefix="panggung-package-") as scratch:
        call("uv", "build", "--out-dir", scratch, cwd=ROOT)  # The wheel is built from the sdist.
        (wheel,), (sdist,) = Path(scratch).glob("*.whl"), Path(scratch).glob("*.tar.gz")
        check_sdist(sdist)
        commit = call("git", "rev-parse", "HEAD", cwd=ROOT).strip()
        places = {"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}@{commit}"}
        for source, installer in product(sources, installers):
            folder = Path(scratch, f"{source} by {installer} é")  # Hosts' folders have spaces and accents.
            folder.mkdir()
            environment = install(places[source], installer, python, folder)
            command = environment / SCRIPTS / "panggung"
            installed = type("Installed", (Program,), {"command": (str(command),), "folder": folder})
            check_files(environment)
            check_demo(installed, folder)
            check_replay(command, folder)
            check_live(installed, folder)
            click.echo(f"{source} by {installer} on {call(command.with_name('python'), '-V').strip()}: works")


if __name__ == "__main__":
    main()
