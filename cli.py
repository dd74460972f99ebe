"""The `panggung` command. Each subcommand imports what it needs, so that the light ones answer at once."""

import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from runtime.folder import DATABASE_NAME, CannotStart, make_writable, occupied
from runtime.front import BROWSER_WAIT_SECONDS, Front, Running, Terminal, open_browser, prepare_output
from runtime.listening import EVERY_NETWORK, LOOPBACK, LanListeners, Listener, listen_near, listen_on_named_port
from runtime.second_start import occupy_or_find_running
from runtime.settings import DEFAULT_PORT, Settings, default_data_folder, parse_public_url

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
    prepare_output()
    try:
        panggung(with_default_command(sys.argv[1:]), prog_name="panggung")
    except CannotStart as problem:
        sys.exit(str(problem))


def with_default_command(arguments: list[str]) -> list[str]:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        return ["serve", *arguments]
    return arguments


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="panggung")
def panggung() -> None:
    """Live games for TikTok hosts. With no command, it serves: see `panggung serve --help`."""


def _origin(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    if url := parse_public_url(typed):
        return url
    raise click.BadParameter("give an address with no path, such as https://show.example.com")


@panggung.command()
@data_option
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=f"Default: {DEFAULT_PORT}, if it is free.")
@click.option("--no-browser", is_flag=True, help="Do not open Beranda.")
@click.option("--demo", is_flag=True, help="Show a furnished wall with made-up gifts.")
@click.option("--share", is_flag=True, help="Let other devices on this network in.")
@click.option("--public-url", metavar="URL", callback=_origin, help="The address at which a tunnel shows Panggung.")
@click.option("--behind-proxy", is_flag=True, help="Trust one proxy's X-Forwarded headers.")
@click.pass_obj
def serve(front: Front | None, /, data: Path, port: int | None, no_browser: bool, **flags: Any) -> None:
    """Run the show."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # While there is nothing to put away, Ctrl-C ends it at once.
    front = front or Terminal()
    stand_in = os.environ.get("PANGGUNG_TIKTOK_URL", "").rstrip("/") or None
    settings = Settings(data, tiktok_url=stand_in, **flags)
    host = EVERY_NETWORK if settings.share else LOOPBACK
    reopens = (port is None or front.always_reopens) and not settings.demo
    with ExitStack() as held:
        listener = None
        if port is not None and not reopens:  # First, so that a port in use is found before anything is changed.
            listener = listen_on_named_port(host, port)
        if not reopens:
            held.enter_context(occupied(data))
        elif not occupy_or_find_running(data, held, lambda: _access(data).keys.local_url):
            _offer_beranda(_login_link(_access(data)), no_browser, wait=BROWSER_WAIT_SECONDS)
            return
        held.enter_context(front.shown())
        held.enter_context(_in_one_line(data))
        listener = listener or _listen(host, port, data)
        _run(replace(settings, port=listener.getsockname()[1]), listener, front, no_browser)


def _listen(host: str, named_port: int | None, data: Path) -> Listener:
    if named_port is not None:
        return listen_on_named_port(host, named_port)
    access = _access(data)
    usual = access.keys.network.port or DEFAULT_PORT
    listener = listen_near(host, usual)
    if (port := listener.getsockname()[1]) != usual:
        access.change_network(port=port, port_is_news=True)
        click.echo(f"Port {usual} -> {port}: OBS perlu alamat baru / OBS needs the new address")
    return listener


def _run(settings: Settings, listener: Listener, front: Front, no_browser: bool) -> None:
    from app import create_app
    from blueprints import trusted
    from blueprints.parts import part
    from runtime.awake import awake_while
    from runtime.http.server import Server
    from runtime.http.serving import serve_until, stop_requests
    from runtime.hub import Hub
    from runtime.log import start_log
    from services.access import Access
    from services.guide import Guide
    from services.live.link import LINK_TOPIC, LiveLink
    from services.live.lives import LIVE_TOPIC
    from services.sharing import Sharing
    from services.show.shows import Shows

    stop = stop_requests()
    start_log(settings.data)
    with create_app(settings) as app, ExitStack() as running:
        access, hub, lives = part(Access, app), part(Hub, app), part(Shows, app).real.lives
        access.remember_address(settings.local_url)
        server = Server(listener, app, trusted.recogniser(app))
        server.prepare()
        on_the_lan = running.enter_context(closing(LanListeners(settings.port, server.also_listen_on)))
        part(Sharing, app).listen_with(on_the_lan)

        def is_live() -> bool:
            return lives.is_on and not settings.demo

        running.enter_context(awake_while(is_live, hub, LIVE_TOPIC))
        first_page = "?guide" if part(Guide, app).is_due else ""
        _offer_beranda(_login_link(access) + first_page, no_browser or stop.is_set())
        if shared_url := part(Settings, app).shared_url:
            click.echo(f"Perangkat lain / Other devices:\n  {shared_url}")
        link = part(LiveLink, app)
        front.ready(Running(lambda: _login_link(access), lambda: link.view.status.connection, is_live, hub, LINK_TOPIC))
        serve_until(stop, server, hub)


def _offer_beranda(link: str, no_browser: bool, wait: float = 0) -> None:
    click.echo(f"Panggung siap. Buka Beranda / Open Beranda:\n  {link}")
    if not no_browser:
        open_browser(link).join(wait)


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
        raise CannotStart(
            f"Cannot use the data folder {data}. {CAUSES[failure.cause]}",
            f"Folder data {data} tidak bisa dipakai. Pastikan disk tidak penuh, tutup program lain yang membuka "
            "isinya, lalu buka Panggung lagi.",
        ) from failure
    except OSError as error:
        raise CannotStart(f"Cannot start: {error}.") from error


def _login_link(access: "Access") -> str:
    return f"{access.keys.local_url or Settings(Path()).local_url}/login/{access.new_ticket()}"
