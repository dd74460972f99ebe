"""The file that an owner sends with a bug report. It holds no secret, name, handle or pay."""

import platform
import sqlite3
from importlib.metadata import version
from pathlib import Path

from runtime.shareable_log import read_shareable_log
from services.live.events import LinkStatus
from storage.database import Database
from storage.live.odd_gifts import odd_gifts_as_json

_PACKAGES = ("panggung", "TikTokLive", "TikTokLiveProto", "websockets", "protobuf", "httpx", "flask", "sqlalchemy")


def diagnostic_text(folder: Path, database: Database, link: LinkStatus, has_sign_key: bool) -> str:
    with database.reading() as db:
        odd_gifts = odd_gifts_as_json(db)
    sections = {
        "Versions": [
            *(f"{package} {version(package)}" for package in _PACKAGES),
            f"Python {platform.python_version()}",
            f"SQLite {sqlite3.sqlite_version}",
            platform.platform(),
        ],
        "Link": [f"connection: {link.connection}", f"problem: {link.problem}", f"has a sign key: {has_sign_key}"],
        "Flagged gifts": odd_gifts,
        "Log": read_shareable_log(folder).splitlines(),
    }
    return "\n".join("\n".join([f"# {title}", *lines, ""]) for title, lines in sections.items())
