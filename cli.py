"""The `panggung` command. Each subcommand imports what it needs, so that the light ones answer at once."""

import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from runtime.folder import DATABASE_NAME, CannotStart, make_writable, occupied
from runtime.settings import DEFAULT_PORT, Settings, default_data_folder

if TYPE_CHECKING:
    from services.access import Access

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    default=default_data_folder,
    callback=lambda _context, _option, folder: folder.expanduser().absolute(),
    metavar="DIR",
    help="The folder that holds everything stored. Default: this user's data folder.",
)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        panggung(arguments, prog_name="panggung")
    except CannotStart as problem:
        sys.exit(str(problem))


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="panggung")
def panggung() -> None:
    """Live games for TikTok hosts. With no command, it serves: see `panggung serve --help`."""


def _origin(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path.strip("/"):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise click.BadParameter("give an address with no path, such as https://show.example.com")


@panggung.command()
@data_option
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, metavar="N")
@click.option("--no-browser", is_flag=True, help="Do not open Beranda.")
@click.option("--demo", is_flag=True, help="Show a furnished wall with made-up gifts.")
@click.option("--share", is_flag=True, help="Let other devices on this network in.")
@click.option("--public-url", metavar="URL", callback=_origin, help="The address at which a tunnel shows Panggung.")
@click.option("--behind-proxy", is_flag=True, help="Trust one proxy's X-Forwarded headers.")
def serve(
    data: Path, port: int, no_browser: bool, demo: bool, share: bool, public_url: str | None, behind_proxy: bool
) -> None:
    """Run the show."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # While there is nothing to put away, Ctrl-C ends it at once.
    from runtime.http.serving import listen, open_browser, serve_until, stop_requests

    with listen(share, port) as listener, occupied(data), _in_one_line(data):
        from app import create_app
        from blueprints import trusted
        from blueprints.parts import part
        from runtime.http.server import Server
        from runtime.hub import Hub
        from runtime.log import start_log
        from services.access import Access

        stop = stop_requests()
        stand_in = os.environ.get("PANGGUNG_TIKTOK_URL", "").rstrip("/") or None
        settings = Settings(data, listener.getsockname()[1], demo, share, public_url, behind_proxy, stand_in)
        start_log(data)
        with create_app(settings) as app:
            access = part(Access, app)
            access.remember_address(settings.local_url)
            link = _login_link(access)
            click.echo(f"Panggung siap. Buka Beranda / Open Beranda:\n  {link}")
            if settings.shared_url:
                click.echo(f"Perangkat lain / Other devices:\n  {settings.shared_url}")
            click.echo("Ctrl-C: berhenti / stop")
            if not no_browser and not stop.is_set():
                open_browser(link)
            serve_until(stop, Server(listener.dup(), app, trusted.recogniser(app)), part(Hub, app))


@panggung.command()
@data_option
def login(data: Path) -> None:
    """Print a one-time link to Beranda."""
    click.echo(_login_link(_access(data)))


@panggung.command()
@data_option
def token(data: Path) -> None:
    """Print the API token."""
    click.echo(_access(data).keys.api_token)


@panggung.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def replay(files: tuple[str, ...]) -> None:
    """Play scripts through the real rules and storage, and print what they look at."""
    from app import SCRIPT_GAMES
    from connectors.script.player import BadScript, play_file

    try:
        for name in files:
            for printed in play_file(name, SCRIPT_GAMES):
                click.echo(json.dumps(printed))
    except BadScript as problem:
        click.echo(problem, err=True)
        sys.exit(2)


@panggung.command()
@data_option
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, readable=False))
def backup(data: Path, file: Path) -> None:
    """Write all data and pictures to one file. Safe while the show runs."""
    from storage.backup import SUFFIX, write_backup

    file = file.expanduser()
    if not (data / DATABASE_NAME).is_file():
        sys.exit(f"The data folder {data} holds nothing to back up. Name another with --data.")
    if file.resolve().parent == data.resolve() and file.suffix != SUFFIX and file.exists():
        sys.exit(f"{file} is one of Panggung's own files. Choose another name for the backup.")
    with _backup_failure_told(file):
        write_backup(data, file)
    click.echo(f"Cadangan tersimpan / Backup written: {file}")


@panggung.command()
@data_option
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, readable=False))
def restore(data: Path, file: Path) -> None:
    """Replace all data with a backup's. What is replaced is kept as an automatic backup."""
    from storage.restore import unpacked

    with _backup_failure_told(file), file.expanduser().open("rb") as opened, occupied(data):
        with unpacked(opened, data) as backup:
            kept = backup.put_in_place(in_use=False)
        click.echo(f"Data dipulihkan / Restored: {file}")
    if kept:
        click.echo(f"Data sebelumnya / The replaced data: {kept}")


@contextmanager
def _backup_failure_told(file: Path) -> Iterator[None]:
    from games.refusal import Refused

    try:
        yield
    except OSError as error:
        sys.exit(f"{file}: {error.strerror or error}. Nothing was changed.")
    except Refused as refusal:
        from blueprints.backup_words import WORDS
        from blueprints.errors import explain

        refusal.details["file"] = file
        sys.exit(explain(refusal, WORDS))


def _access(data: Path) -> "Access":
    from runtime.hub import Hub
    from services.access import Access
    from storage.keys import KeyFile

    make_writable(data)
    with _in_one_line(data):
        return Access(KeyFile(data), Hub())


@contextmanager
def _in_one_line(data: Path) -> Iterator[None]:
    from runtime.service import CAUSES, StoreFailed

    try:
        yield
    except StoreFailed as failure:
        raise CannotStart(f"Cannot use the data folder {data}. {CAUSES[failure.cause]}") from failure
    except OSError as error:
        raise CannotStart(f"Cannot start: {error}.") from error


def _login_link(access: "Access") -> str:
    return f"{access.keys.local_url or Settings(Path()).local_url}/login/{access.new_ticket()}"
