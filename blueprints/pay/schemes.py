"""The schemes, with a worked example of the one being typed."""

from flask import Response, abort, render_template, request, url_for
from flask_babel import gettext as _
from msgspec.structs import replace

from blueprints.errors import explain
from blueprints.parts import part
from blueprints.pay import typed, writing
from blueprints.pay.words import WORDS
from blueprints.replies import go_to, toast
from games.pay import schemes
from games.pay.amounts import DIAMONDS, Unit
from games.pay.payroll import days_from
from games.pay.payslip import Day, payslip_of
from games.pay.schemes import MAX_TIERS, STUDIO, Scheme
from games.refusal import Refused
from services.pay import periods
from services.pay.use_cases import Pay
from services.reports.calendar import month_of, parse_date
from services.reports.use_cases import Reports
from storage.pay import terms
from storage.reports import lives

_DAYS = Unit((), periods.MAX_DAYS, whole=True)


def page() -> str:
    """With `since` the form edits that scheme. Without, it begins a new one from what applies now."""
    host = request.args.get("host", STUDIO)
    with part(Reports).queries() as queries:
        stored, hour = terms.all_schemes(queries.db), terms.day_begins(queries.db)
        today = periods.work_day_of(queries.db, queries.now)
        recorded = lives.first_and_last_moment(queries.db, queries.now)
        first_day = periods.work_day_of(queries.db, recorded[0]) if recorded else today
    hosts = {one.id: one for one in queries.roster}
    if host != STUDIO and host not in hosts:
        abort(404)
    edited = next((one for one in stored if (one.host, str(one.since)) == (host, request.args.get("since"))), None)
    current = schemes.scheme_on(today, host, stored)
    since = today if current and current.host == host else month_of(today if current else first_day).first
    return render_template(
        "pay/schemes.html",
        stored=stored[::-1],
        applying={schemes.scheme_on(today, one.host, stored) for one in stored},
        scheme=edited or replace(current or Scheme(host, since), host=host, since=since),
        edited=edited,
        hosts=hosts,
        hour=hour,
        zone=queries.zone,
        max_tiers=MAX_TIERS,
        write=writing,
    )


def example() -> str:
    try:
        scheme = typed.scheme()
        if scheme.follows_studio:
            with part(Reports).queries() as queries:
                studio = schemes.scheme_on(scheme.since, STUDIO, terms.all_schemes(queries.db))
            scheme = studio or Scheme(STUDIO, scheme.since)
        schemes.check(scheme)
        worked = int(typed.amount_or_zero(_("Days worked"), "days", _DAYS))
        diamonds = int(typed.amount_or_zero(_("Diamonds"), "diamonds", DIAMONDS))
    except Refused as refusal:
        return render_template("pay/_example.html", problem=explain(refusal, WORDS))
    first, *others = days_from(scheme.since, worked + 1)
    days = [Day(first, diamonds), *(Day(day, played=True) for day in others)]
    return render_template("pay/_example.html", slip=payslip_of(scheme.host, "", days, (), [scheme]), write=writing)


def save_scheme() -> Response:
    replacing = request.form.get("replacing")
    scheme = typed.scheme()
    part(Pay).save_scheme(scheme, parse_date(replacing) if replacing else None)
    return go_to(url_for("pay.page"))


def delete_scheme() -> Response:
    part(Pay).delete_scheme(request.args.get("host", STUDIO), parse_date(request.args["since"]))
    return go_to(url_for("pay.schemes"))


def set_day_begins() -> Response:
    part(Pay).set_day_begins(request.form.get("hour", -1, type=int))
    return toast(_("Saved"))
