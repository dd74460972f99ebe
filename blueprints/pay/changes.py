"""Days worked, adjustments and locks."""

from flask import Response, request

from blueprints.parts import part
from blueprints.pay import pages, typed
from blueprints.replies import refresh
from blueprints.reports.asked import asked_number, who_asks
from services.pay.use_cases import Pay
from services.reports.calendar import parse_date, parse_dates


def set_worked() -> str:
    part(Pay).set_worked(request.args["host"], parse_date(request.form["day"]), request.form["worked"] == "yes")
    return pages.host()


def adjust() -> str:
    part(Pay).adjust(typed.adjustment())
    return pages.host()


def delete_adjustment() -> str:
    part(Pay).delete_adjustment(request.args["id"])
    return pages.host()


def lock() -> Response:
    part(Pay).lock(parse_dates(request.args["from"], request.args["to"]), request.form["fingerprint"], who_asks())
    return refresh()


def unlock() -> Response:
    part(Pay).unlock(asked_number("lock") or 0, request.form.get("reason", ""), who_asks())
    return refresh()
