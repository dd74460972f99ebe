"""A period's pay, one host's part of it, the payslips and the spreadsheet."""

from io import BytesIO
from secrets import token_urlsafe

from flask import Response, abort, render_template, request, send_file
from flask_babel import gettext

from blueprints.errors import htmx
from blueprints.parts import part
from blueprints.pay import writing
from blueprints.replies import go_to
from blueprints.reports.asked import asked_dates, asked_number
from blueprints.reports.showing import When
from services.pay import payrolls, periods
from services.pay.open_points import open_points
from services.pay.payrolls import PayPeriod
from services.pay.workbook import sheets_of
from services.reports.calendar import Dates
from services.reports.exports.xlsx_file import write_xlsx
from services.reports.queries import ReportQueries
from services.reports.reasons import MAX_REASON
from services.reports.use_cases import Reports
from storage.pay import locks, terms
from storage.reports import earnings


def period() -> str | Response:
    if htmx and (dates := asked_dates()):  # The form asks first, so that a refusal shows beside it.
        periods.days_of(dates)
        return go_to(request.full_path)
    with part(Reports).queries() as queries:
        db, asked = queries.db, _asked_period(queries)
        paid = {payslip.host for payslip in asked.payroll.payslips}
        return _show(
            "period",
            queries,
            asked,
            neighbours=periods.neighbours(asked.dates),
            has_schemes=bool(terms.all_schemes(db)),
            idle=[host for host in queries.roster if not host.deleted and host.id not in paid],
            points=None if asked.lock else open_points(db, asked, queries.now),
            fingerprint=payrolls.fingerprint(asked.payroll),
            received_since=sum(earnings.by_host(db, asked.moments).values()) - asked.payroll.received
            if asked.lock
            else 0,
        )


def host() -> str:
    with part(Reports).queries() as queries:
        asked, id = _asked_period(queries), request.values.get("host")
        found = next((host for host in queries.roster if host.id == id), None) or abort(404)
        today = periods.work_day_of(queries.db, queries.now)
        return _show(
            "host",
            queries,
            asked,
            slip=payrolls.payslip_in(asked.payroll, found),
            usual_day=min(max(today, asked.dates.first), asked.dates.last),
            form_id=token_urlsafe(12),
        )


def payslips() -> str:
    """One host's, or everyone's on a sheet each."""
    with part(Reports).queries() as queries:
        asked, id = _asked_period(queries), request.args.get("host")
        slips = [slip for slip in asked.payroll.payslips if (slip.host == id if id else not slip.is_empty)]
        return _show("payslips", queries, asked, slips=slips or abort(404))


def workbook() -> Response:
    with part(Reports).queries() as queries:
        asked = _asked_period(queries)
    file = BytesIO()
    write_xlsx(file, sheets_of(asked.payroll, writing.state_of(asked), gettext))
    file.seek(0)
    return send_file(
        file, as_attachment=True, download_name=f"panggung-{asked.dates.first}_{asked.dates.last}-pay.xlsx"
    )


def _asked_period(queries: ReportQueries) -> PayPeriod:
    db = queries.db
    if (number := asked_number("lock")) is not None:
        lock = locks.find_lock(db, number) or abort(404)
        return payrolls.pay_period(db, Dates(lock.first, lock.last), lock)
    return payrolls.pay_period(db, asked_dates() or periods.latest_month(db, queries.now))


def _show(template: str, queries: ReportQueries, period: PayPeriod, **values: object) -> str:
    is_old = period.lock and not writing.is_final(period)
    scope = (
        {"lock": period.lock.number}
        if period.lock and is_old
        else {"from": period.dates.first, "to": period.dates.last}
    )
    return render_template(
        f"pay/{template}.html",
        period=period,
        payroll=period.payroll,
        scope=scope,
        hosts={host.id: host for host in queries.roster},
        when=When(queries.zone, queries.now),
        write=writing,
        max_reason=MAX_REASON,
        **values,
    )
