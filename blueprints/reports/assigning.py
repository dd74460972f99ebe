"""Berikan ke…: its dialog, the list of corrections, and the offers that follow linking an account."""

from secrets import token_urlsafe
from typing import cast, get_args

from flask import Response, abort, make_response, request
from flask_babel import gettext

from blueprints.parts import part
from blueprints.reports.asked import asked_number, asked_search, search_keys, who_asks
from blueprints.reports.showing import show
from services.reports import offers
from services.reports.assigning import Assignment, Way, hosts_tapped, select_gifts
from services.reports.reasons import MAX_REASON
from services.reports.use_cases import Reports
from storage.pay import attendance
from storage.reports import decisions, entries, lives
from storage.reports.decisions import Decision

DECISIONS_A_PAGE = 30
MAX_ID = 64


def dialog() -> str:
    """`give` ticks a host, and `there` all who played in the live."""
    with part(Reports).queries() as queries:
        db, wanted = queries.db, asked_search(queries.zone)
        selection = select_gifts(db, wanted, queries.roster)
        matches = selection.matches
        entry = entries.at_rows(db, [matches[0].row])[0] if len(matches) == 1 else None
        live = entry.live if entry else wanted.live
        there = attendance.hosts_who_played(db, live) if live else set()
        return show(
            "_assign",
            queries,
            selection=selection,
            entry=entry,
            keys=search_keys() | {"up_to": matches[-1].row if matches else 0},
            choices=sorted(
                (host for host in queries.roster if not host.deleted or host.id in there),
                key=lambda host: (host.id not in there, host.name.casefold()),
            ),
            ticked=there if "there" in request.args else request.args.getlist("give"),
            all_tapped=hosts_tapped(matches, queries.roster) is not None,
            decision=token_urlsafe(9),
            max_reason=MAX_REASON,
        )


def assign() -> Response:
    reports, form = part(Reports), request.form
    way = cast(Way, form["way"]) if form.get("way") in get_args(Way) else "hosts"
    assignment = Assignment(form["decision"][:MAX_ID], way, form.getlist("hosts"), form.get("reason", ""), who_asks())
    shown = form.get("gifts", 0, type=int), form.get("diamonds", 0, type=int)
    return _outcome(reports.assigner.assign(asked_search(reports.zone()), assignment, shown))


def undo() -> Response:
    return _outcome(part(Reports).assigner.undo(request.args["decision"], gettext("Correction undone"), who_asks()))


def corrections() -> str:
    page = asked_number("page") or 1
    with part(Reports).queries() as queries:
        wanted = asked_search(queries.zone)
        live = None if wanted.live is None else lives.find_live(queries.db, wanted.live) or abort(404)
        found = decisions.latest_decisions(queries.db, wanted, DECISIONS_A_PAGE + 1, (page - 1) * DECISIONS_A_PAGE)
        more = len(found) > DECISIONS_A_PAGE
        values = {"decisions": found[:DECISIONS_A_PAGE], "next_page": page + 1 if more else None, "keys": search_keys()}
        return show("corrections", queries, wanted=wanted, live=live, **values)


def open_offers() -> str:
    with part(Reports).queries() as queries:
        return show("_offers", queries, offers=offers.open_offers(queries.db, queries.roster))


def decline_offer() -> str:
    part(Reports).decline_offer(request.args["account"][:MAX_ID], asked_number("up_to") or 0)
    return open_offers()


def _outcome(decision: Decision) -> Response:
    with part(Reports).queries() as queries:
        return make_response(show("_assigned", queries, decision=decision), {"HX-Trigger": "corrected"})
