"""The reports' pages."""

from typing import cast, get_args
from zoneinfo import ZoneInfo

from flask import Response, abort, request
from flask_babel import gettext

from blueprints.errors import htmx
from blueprints.parts import part
from blueprints.replies import go_to
from blueprints.reports.chart import chart_of
from blueprints.reports.showing import show
from services.reports import calendar, search
from services.reports.calendar import DAY, Dates
from services.reports.use_cases import Reports
from storage.reports import lives
from storage.reports.entries import Search, Went

MAX_NUMBER = 10**12


def dates() -> str | Response:
    asked = asked_dates()
    if htmx:  # The form asks first, so that a refusal shows beside it and keeps what was typed.
        return go_to(request.full_path)
    with part(Reports).queries() as queries:
        today, recorded = calendar.local(queries.now, queries.zone).date(), queries.all_dates()
        if recorded is None:
            return show("nothing_yet", queries)
        this_month = calendar.month_of(today)
        presets = {
            gettext("Today"): Dates(today, today),
            gettext("Yesterday"): Dates(today - DAY, today - DAY),
            gettext("7 days"): Dates(today - 6 * DAY, today),
            gettext("This month"): this_month,
            gettext("Last month"): calendar.month_of(this_month.first - DAY),
            gettext("All time"): recorded,
        }
        report = queries.on_dates(asked or calendar.month_of(recorded.last), _number("page") or 1)
        return show("dates", queries, report=report, presets=presets, chart_of=chart_of)


def live(number: int) -> str:
    with part(Reports).queries() as queries:
        report = queries.on_live(number, _number("page") or 1) or abort(404)
        return show("live", queries, report=report, chart_of=chart_of)


def round(number: int) -> str:
    with part(Reports).queries() as queries:
        return show("round", queries, report=queries.on_round(number) or abort(404), chart_of=chart_of)


def gifts() -> str:
    typed, shown = request.args.get("q", ""), _number("shown") or 0
    room = search.ROWS_A_PAGE - shown % search.ROWS_A_PAGE
    with part(Reports).queries() as queries:
        wanted = _asked_search(typed, queries.zone)
        live = None if wanted.live is None else lives.find_live(queries.db, wanted.live) or abort(404)
        place = lives.place_in_live(queries.db, live.number, wanted.round) if live and wanted.round else None
        found = search.find(queries, wanted, _number("before"), room)
        values = {"found": found, "wanted": wanted, "typed": typed, "shown": shown, "full": len(found.entries) == room}
        return show("_found" if htmx else "gifts", queries, live=live, place=place, roster=queries.roster, **values)


def asked_dates() -> Dates | None:
    first, last = request.args.get("from"), request.args.get("to")
    return calendar.parse_dates(first or "", last or "") if first or last else None


def _asked_search(typed: str, zone: ZoneInfo) -> Search:
    went, dates = request.args.get("went"), asked_dates()
    return Search(
        search.words_of(typed),
        _number("live"),
        _number("round"),
        request.args.get("host") or None,
        cast(Went, went) if went in get_args(Went) else None,
        dates.period(zone) if dates else None,
    )


def _number(name: str) -> int | None:
    number = request.args.get(name, type=int)
    return None if number is None else max(0, min(number, MAX_NUMBER))
