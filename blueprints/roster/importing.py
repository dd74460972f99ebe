"""Importing hosts: a preview first, then all of the list or none of it."""

import msgspec
from flask import Blueprint, Response, abort, render_template, request
from flask_babel import gettext as _

from blueprints.errors import explain, explain_refusals
from blueprints.guard import body_limit
from blueprints.parts import part
from blueprints.replies import done
from blueprints.roster.words import IMPORT_WORDS
from blueprints.uploads import uploaded_file
from games.refusal import Refused
from services.hosts.editing import RosterEditor
from services.hosts.importing.listing import MAX_FILE_BYTES, Entry, Listing, read_file, read_text
from services.hosts.importing.plan import plan
from storage.documents import to_json

bp = Blueprint("roster_import", __name__, url_prefix="/hosts/import")
explain_refusals(bp, IMPORT_WORDS)

PROBLEMS_SHOWN = 20


@bp.get("")
def sheet() -> str:
    return render_template("roster/_import.html", max_bytes=MAX_FILE_BYTES)


@bp.post("/file")
@body_limit(2 * MAX_FILE_BYTES)
def preview_file() -> str:
    with uploaded_file() as file:
        return _preview(read_file(file.read(MAX_FILE_BYTES + 1), part(RosterEditor).parse_handle))


@bp.post("/text")
def preview_text() -> str:
    return _preview(read_text(request.form.get("text", ""), part(RosterEditor).parse_handle))


@bp.post("")
@body_limit(MAX_FILE_BYTES)
def confirm() -> Response:
    try:
        entries = msgspec.json.decode(request.form["entries"], type=list[Entry])
    except msgspec.DecodeError:
        abort(400)
    return done(_("Hosts imported: %(count)s.", count=part(RosterEditor).import_hosts(entries)))


def _preview(listing: Listing) -> str:
    steps, conflicts = plan(listing.entries, part(RosterEditor).show.roster.hosts)
    problems = sorted([*listing.problems, *conflicts], key=_row_of)
    changes = [Entry(step.row, step.name, step.handle) for step in steps if step.action != "keep"]
    return render_template(
        "roster/_preview.html",
        listing=listing,
        steps=steps,
        problems=[(_row_of(problem), explain(problem, IMPORT_WORDS)) for problem in problems[:PROBLEMS_SHOWN]],
        more_problems=len(problems[PROBLEMS_SHOWN:]),
        changes=len(changes),
        entries=to_json(changes),
    )


def _row_of(problem: Refused) -> int:
    return int(str(problem.details["row"]))
