"""The owner's time zone, and ranges of dates in it."""

import sys
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct
from sqlalchemy import Connection

from games.refusal import Refused
from storage.documents import Document
from storage.reports.lives import Period

EARLIEST, LATEST = date(1970, 1, 2), date(2999, 12, 31)
DAY = timedelta(days=1)
INDONESIAN_ZONES = {"Asia/Jakarta": "WIB", "Asia/Makassar": "WITA", "Asia/Jayapura": "WIT"}
# Windows has one zone for Bangkok and Jakarta, and so on. The clocks of each pair have agreed since 1982.
_INDONESIAN_TWINS = {"Asia/Bangkok": "Asia/Jakarta", "Asia/Singapore": "Asia/Makassar", "Asia/Tokyo": "Asia/Jayapura"}
_CHOSEN_ZONE = Document("time_zone", str)


class Dates(Struct, frozen=True):
    """Both are included."""

    first: date
    last: date

    def period(self, zone: ZoneInfo) -> Period:
        return Period(midnight(self.first, zone), midnight(self.last + DAY, zone))


def parse_date(typed: str) -> date:
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        raise Refused("bad_date") from None
    if not EARLIEST <= day <= LATEST:
        raise Refused("bad_date")
    return day


def parse_dates(first: str, last: str) -> Dates:
    dates = Dates(parse_date(first), parse_date(last))
    if dates.first > dates.last:
        raise Refused("dates_reversed")
    return dates


def month_of(day: date) -> Dates:
    first = day.replace(day=1)
    return Dates(first, (first + 31 * DAY).replace(day=1) - DAY)


def midnight(day: date, zone: ZoneInfo) -> int:
    return round(datetime.combine(day, time(), zone).timestamp()) * 1000


def local(moment: int, zone: ZoneInfo) -> datetime:
    return datetime.fromtimestamp(moment // 1000, zone)


@cache
def zone_names() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name == "UTC")


@cache
def machine_zone() -> ZoneInfo:
    import tzlocal

    try:
        name = tzlocal.get_localzone_name() or "UTC"
        return ZoneInfo(_INDONESIAN_TWINS.get(name, name) if sys.platform == "win32" else name)
    except (LookupError, ValueError, OSError):  # The page names the zone in use, so the owner can see and mend it.
        return ZoneInfo("UTC")


def zone_label(zone: ZoneInfo) -> str:
    return f"{INDONESIAN_ZONES[zone.key]} · {zone.key}" if zone.key in INDONESIAN_ZONES else zone.key


def chosen_zone(db: Connection) -> str | None:
    return _CHOSEN_ZONE.read(db) or None


def zone_of(db: Connection) -> ZoneInfo:
    name = chosen_zone(db)
    return ZoneInfo(name) if name else machine_zone()


def choose_zone(db: Connection, name: str) -> None:
    """An empty name follows the machine again."""
    _CHOSEN_ZONE.write(db, name)
