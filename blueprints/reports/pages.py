"""The reports' pages."""

from flask import Response, abort, request
from flask_babel import gettext

from blueprints.errors import htmx
from blueprints.parts import part
from blueprints.replies import go_to
from blueprints.reports.asked import EXACT_KEYS, SCOPE_KEYS, asked_dates, asked_number, asked_search, search_keys
from blueprints.reports.chart import chart_of
from blueprints.reports.showing import show
from services.reports import calendar, search
from services.reports.calendar import DAY, Dates
from services.reports.use_cases import Reports
from storage.reports import lives, sums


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
        report = queries.on_dates(asked or calendar.month_of(recorded.last), asked_number("page") or 1)
        return show("dates", queries, report=report, presets=presets, chart_of=chart_of)


def live(number: int) -> str:
    with part(Reports).queries() as queries:
        report = queries.on_live(number, asked_number("page") or 1) or abort(404)
        return show("live", queries, report=report, chart_of=chart_of)


def round(number: int) -> str:
    with part(Reports).queries() as queries:
        return show("round", queries, report=queries.on_round(number) or abort(404), chart_of=chart_of)


def supporters() -> str:
    """A range of dates asks for these apart, since a long one has to sum every viewer."""
    dates = asked_dates() or abort(404)
    with part(Reports).queries() as queries:
        top = sums.top_supporters_in(queries.db, dates.period(queries.zone))
        return show("_supporters", queries, supporters=top, scope={"from": dates.first, "to": dates.last})


def gifts() -> str:
    shown = asked_number("shown") or 0
    room = search.ROWS_A_PAGE - shown % search.ROWS_A_PAGE
    with part(Reports).queries() as queries:
        wanted = asked_search(queries.zone)
        live = None if wanted.live is None else lives.find_live(queries.db, wanted.live) or abort(404)
        found = search.find(queries, wanted, asked_number("before"), room)
        return show(
            "_found" if htmx else "gifts",
            queries,
            live=live,
            place=lives.place_in_live(queries.db, live.number, wanted.round) if live and wanted.round else None,
            found=found,
            wanted=wanted,
            keys=search_keys(),
            scope_keys=SCOPE_KEYS,
            exact_keys=EXACT_KEYS,
            shown=shown,
            summed=asked_number("summed") or 0,
            full=len(found.entries) == room,
        )
