"""Importing hosts: a preview whose rows can be unticked and corrected, then all of the ticked ones or none."""

from collections.abc import Sequence

from flask import Blueprint, Response, abort, render_template, request
from flask_babel import gettext as _

from blueprints.errors import explain, explain_refusals
from blueprints.guard import body_limit
from blueprints.parts import part
from blueprints.replies import done
from blueprints.roster.words import IMPORT_WORDS
from blueprints.uploads import uploaded_file
from services.hosts.editing import RosterEditor
from services.hosts.importing.listing import MAX_FILE_BYTES, Line, Listing, read_file, read_text
from services.hosts.importing.text import MAX_ROWS
from services.hosts.importing.tidying import MAX_CELL

bp = Blueprint("roster_import", __name__, url_prefix="/hosts/import")
explain_refusals(bp, IMPORT_WORDS)

DETAILS = ("team", "sticker", "here")


@bp.get("")
def sheet() -> str:
    return render_template("roster/_import.html", max_bytes=MAX_FILE_BYTES)


@bp.post("/file")
@body_limit(2 * MAX_FILE_BYTES)
def preview_file() -> str:
    with uploaded_file() as file:
        return _preview(read_file(file.read(MAX_FILE_BYTES + 1)))


@bp.post("/text")
def preview_text() -> str:
    return _preview(read_text(request.form.get("text", "")))


@bp.post("/check")
@body_limit(MAX_FILE_BYTES)
def check() -> str:
    """Only the verdicts, so that an answer never overwrites what is being typed."""
    return render_template("roster/_verdicts.html", **_judged(_lines_posted()))


@bp.post("")
@body_limit(MAX_FILE_BYTES)
def confirm() -> Response:
    return done(_("Hosts imported: %(count)s.", count=part(RosterEditor).import_hosts(_lines_posted())))


def _preview(listing: Listing) -> str:
    details = [detail for detail in DETAILS if any(getattr(line, detail) for line in listing.lines)]
    return render_template("roster/_preview.html", listing=listing, details=details, **_judged(listing.lines))


def _judged(lines: Sequence[Line]) -> dict[str, object]:
    verdicts = part(RosterEditor).preview_import(lines)
    return {
        "verdicts": verdicts,
        "problems": {v.line.row: explain(v.problem, IMPORT_WORDS) for v in verdicts if v.problem},
        "changes": sum(verdict.action in ("add", "update") for verdict in verdicts),
    }


def _lines_posted() -> list[Line]:
    form = request.form
    rows = form.getlist("row", type=int)
    if not 0 < len(rows) <= MAX_ROWS:
        abort(400)

    def line(row: int) -> Line:
        name, handle, team, sticker, here = (
            form.get(f"{c}-{row}", "")[:MAX_CELL] for c in ("name", "handle", *DETAILS)
        )
        return Line(row, name, handle, team, sticker, here, ticked=f"ticked-{row}" in form)

    return [line(row) for row in rows]
