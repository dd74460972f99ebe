"""Spreadsheets and logs, sent as they are written."""

from flask import Response, abort, render_template, request

from blueprints.language import chosen
from blueprints.parts import part
from blueprints.reports.asked import asked_dates
from services.reports.calendar import local
from services.reports.exports.order import Form
from services.reports.use_cases import Reports
from storage.reports import lives
from storage.reports.lives import Period

MAX_TICKET = 64
MAX_POLLS_UNHEARD = 60
_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-16",
    "jsonl": "application/x-ndjson",
}


def export_dates(form: Form) -> Response:
    with part(Reports).queries() as queries:
        dates = asked_dates() or queries.all_dates() or abort(404)
    return _send(form, dates.period(queries.zone), f"{dates.first}_{dates.last}")


def export_live(number: int, form: Form) -> Response:
    with part(Reports).queries() as queries:
        live = lives.find_live(queries.db, number) or abort(404)
    return _send(form, number, f"{local(live.began_at, queries.zone).date()}-live-{number}")


def progress(ticket: str) -> str:
    """A page can ask before its download has reached the server, or after the browser has dropped it."""
    known, polls = part(Reports).downloads.progress(ticket), request.args.get("polls", 0, type=int) + 1
    given_up = known is None and polls > MAX_POLLS_UNHEARD
    return render_template("reports/_progress.html", progress=known, ticket=ticket, polls=polls, given_up=given_up)


def _send(form: Form, of: int | Period, name: str) -> Response:
    download = part(Reports).export(form, of, chosen(), request.args.get("ticket", "")[:MAX_TICKET])
    headers = {"Content-Disposition": f"attachment; filename=panggung-{name}-{form}"}
    return Response(download, content_type=_TYPES[form.partition(".")[2]], headers=headers)
