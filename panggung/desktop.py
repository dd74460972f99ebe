"""What Panggung.exe and Panggung.cmd start: the same command, with a tray icon and message boxes for a console."""

import io
import sys
import traceback
from contextlib import redirect_stdout, suppress
from pathlib import Path
from tempfile import gettempdir

from panggung import find_application

assert sys.platform == "win32"

_TRY_AGAIN = "Panggung tidak bisa dimulai. Mulai ulang komputer, lalu buka Panggung lagi."


def main() -> None:
    find_application()
    from runtime.windows.message_box import tell

    try:
        problem = _run()
    except Exception as error:
        report = Path(gettempdir(), "panggung-error.txt")
        with suppress(OSError):
            report.write_text(traceback.format_exc(), "utf-8", "replace")
        problem = (
            "Panggung berhenti karena kesalahan yang tak terduga. Buka lagi. Jika terulang, pasang ulang Panggung: "
            f"data Anda tidak akan hilang.\n\n{error!r}\nRincian: {report}"
        )
    if problem:
        tell(problem, is_error=True)
        sys.exit(1)


def _run() -> str | None:
    """Returns what went wrong, and what to do about it."""
    import click

    import cli
    from runtime.folder import CannotStart
    from runtime.front import prepare_output
    from runtime.windows.message_box import tell
    from runtime.windows.tray import Tray

    prepare_output()
    arguments = cli.with_default_command(sys.argv[1:])
    try:
        if {"-h", "--help", "--version"} & set(arguments):
            with redirect_stdout(io.StringIO()) as printed:
                cli.panggung(arguments if "--version" in arguments else ["serve", "-h"], "Panggung", None, False)
            tell(printed.getvalue())
        else:
            cli.panggung(arguments, prog_name="Panggung", standalone_mode=False, obj=Tray())
    except CannotStart as problem:
        return f"{problem.indonesian or _TRY_AGAIN}\n\n{problem}"
    except click.ClickException as problem:
        return f"Ada yang salah di kolom Target pada pintasan Panggung. Perbaiki dahulu.\n\n{problem.format_message()}"
    return None


if __name__ == "__main__":
    main()
