"""What every report's template is given."""

from zoneinfo import ZoneInfo

from babel.dates import format_datetime
from flask import render_template
from flask_babel import gettext

from blueprints.language import chosen
from blueprints.parts import part
from services.reports.calendar import local, zone_label
from services.reports.queries import ReportQueries
from services.reports.use_cases import Reports
from services.reports.words import Words
from storage.reports.lives import Period


class When:
    """Moments, in the owner's time zone and the reader's language."""

    def __init__(self, zone: ZoneInfo, now: int) -> None:
        self.zone, self.now, self._language = zone, now, chosen()
        self.zone_label = zone_label(zone)

    def written(self, moment: int, pattern: str) -> str:
        return format_datetime(local(moment, self.zone), pattern, locale=self._language)

    def day(self, moment: int) -> str:
        return self.written(moment, "EEE, d MMM y")

    def days(self, period: Period) -> str:
        """Work days, which do not begin at midnight, are given their hours."""
        if self.time(period.start) != "00:00":
            return " – ".join(self.written(moment, "d MMM y, HH:mm") for moment in (period.start, period.end))
        first, last = (self.written(moment, "d MMM y") for moment in (period.start, period.end - 1))
        return first if first == last else f"{first} – {last}"

    def time(self, moment: int, seconds: bool = False) -> str:
        return local(moment, self.zone).strftime("%H:%M:%S" if seconds else "%H:%M")

    def span(self, start: int, end: int | None, seconds: bool = False) -> str:
        """An end on another day is given its date."""
        if end is None:
            return f"{self.time(start, seconds)} – {gettext('now')}"
        same_day = local(start, self.zone).date() == local(end, self.zone).date()
        day = "" if same_day else f" ({self.written(end, 'd MMM')})"
        return f"{self.time(start, seconds)} – {self.time(end, seconds)}{day}"

    def length(self, start: int, end: int | None) -> str:
        minutes, seconds = divmod(-((start - (self.now if end is None else end)) // 1000), 60)
        hours, minutes = divmod(minutes, 60)
        if hours:
            return str(gettext("%(hours)s h %(minutes)s min", hours=hours, minutes=minutes))
        parts = [gettext("%(n)s min", n=minutes)] if minutes else []
        return " ".join(parts + ([gettext("%(n)s s", n=seconds)] if seconds or not minutes else []))


def show(template: str, queries: ReportQueries, **values: object) -> str:
    return render_template(
        f"reports/{template}.html",
        when=When(queries.zone, queries.now),
        words=Words(gettext),
        hosts={host.id: host for host in queries.roster},
        stickers=part(Reports).show.gift_list.view,
        **values,
    )
