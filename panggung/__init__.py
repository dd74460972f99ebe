"""The launcher. The application's modules sit in `_app` when installed, and beside this folder in a checkout."""

import sys
from pathlib import Path


def find_application() -> None:
    here = Path(__file__).resolve().parent
    installed = here / "_app"
    sys.path.insert(0, str(installed if installed.is_dir() else here.parent))


def main() -> None:
    find_application()
    try:
        import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)
