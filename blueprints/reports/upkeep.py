"""The time zone, and deleting lives."""

from flask import Response, request, url_for

from blueprints.parts import part
from blueprints.replies import go_to
from blueprints.reports.showing import show
from services.reports import calendar
from services.reports.use_cases import Reports
from storage.reports import lives


def settings() -> str:
    reports = part(Reports)
    with reports.queries() as queries:
        return show(
            "settings",
            queries,
            chosen=calendar.chosen_zone(queries.db),
            machine=calendar.zone_label(calendar.machine_zone()),
            usual=calendar.INDONESIAN_ZONES,
            zones=calendar.zone_names(),
            erasing=len(reports.eraser.unfinished()),
        )


def choose_zone() -> Response:
    part(Reports).choose_zone(request.form.get("zone", ""))
    return go_to(url_for("reports.page"))


def old_lives() -> str:
    """Says what would be deleted, before anything is."""
    day = calendar.parse_date(request.args.get("before", ""))
    with part(Reports).queries() as queries:
        moment = calendar.midnight(day, queries.zone)
        return show("_old_lives", queries, day=day, moment=moment, count=len(lives.ended_before(queries.db, moment)))


def delete_old_lives() -> Response:
    day = calendar.parse_date(request.values.get("before", ""))
    with part(Reports).queries() as queries:
        moment = calendar.midnight(day, queries.zone)
    part(Reports).eraser.delete_before(moment)
    return go_to(url_for("reports.page"))


def delete_live(number: int) -> Response:
    part(Reports).eraser.delete_live(number)
    return go_to(url_for("reports.page"))
