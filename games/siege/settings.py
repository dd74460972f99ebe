"""What the owner may choose, and the calendar that follows from it. Times are milliseconds since 1970."""

from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from msgspec import Struct

from games.refusal import Refused

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

SESSIONS = 7
SESSION_LENGTH = HOUR
MINUTES_A_DAY = 24 * 60
MAX_POINTS = 10_000
THURSDAY = 3


class Pace(Struct, frozen=True, omit_defaults=True):
    """How long things take in a siege. Only Perang Kilat departs from these."""

    session: int = SESSION_LENGTH
    taking_banner: int = 7 * MINUTE
    banner_pays_every: int = MINUTE
    dead: int = 30 * SECOND


class SiegeSettings(Struct, frozen=True):
    zone: str = "Asia/Jakarta"
    # When each session starts, in minutes on the clock after Saturday 00:00.
    sessions: tuple[int, ...] = tuple(hour * 60 for hour in (1, 8, 15, 22, 29, 36, 43))
    kill_points: int = 50
    minute_points: int = 100


def validate(settings: SiegeSettings) -> None:
    try:
        ZoneInfo(settings.zone)
    except (KeyError, ValueError, OSError):
        raise Refused("bad_zone", zone=settings.zone[:60]) from None
    if len(settings.sessions) != SESSIONS or not all(0 <= start < 2 * MINUTES_A_DAY for start in settings.sessions):
        raise Refused("bad_sessions")
    for number, (earlier, later) in enumerate(pairwise(settings.sessions), 2):
        if (later - earlier) * MINUTE < SESSION_LENGTH:
            raise Refused("sessions_overlap", number=number)
    if not all(1 <= points <= MAX_POINTS for points in (settings.kill_points, settings.minute_points)):
        raise Refused("bad_points", most=MAX_POINTS)


def is_thursday(settings: SiegeSettings, now: int) -> bool:
    return _local_day(settings, now).weekday() == THURSDAY


def next_thursday(settings: SiegeSettings, now: int) -> int:
    """The start of the first Thursday after today."""
    today = _local_day(settings, now)
    return _instant(settings, today + timedelta(days=(THURSDAY - today.weekday() - 1) % 7 + 1))


def next_midnight(settings: SiegeSettings, now: int) -> int:
    return _instant(settings, _local_day(settings, now) + timedelta(days=1))


def session_starts(settings: SiegeSettings, declared_at: int) -> tuple[int, ...]:
    saturday = _local_day(settings, declared_at) + timedelta(days=2)
    starts: list[int] = []
    for minutes in settings.sessions:
        start = _instant(settings, saturday, minutes)
        # When the clocks go forward, sessions set an hour apart would otherwise overlap.
        starts.append(max(start, starts[-1] + SESSION_LENGTH) if starts else start)
    return tuple(starts)


def _local_day(settings: SiegeSettings, now: int) -> date:
    return datetime.fromtimestamp(now // SECOND, ZoneInfo(settings.zone)).date()


def _instant(settings: SiegeSettings, day: date, minutes: int = 0) -> int:
    midnight = datetime(day.year, day.month, day.day, tzinfo=ZoneInfo(settings.zone))
    return int((midnight + timedelta(minutes=minutes)).timestamp()) * SECOND
