"""Laporan: the reports from which hosts are paid."""

from flask import Blueprint
from flask_babel import lazy_gettext as _l

from blueprints.errors import explain_refusals
from blueprints.reports import downloads, pages, upkeep

bp = Blueprint("reports", __name__, url_prefix="/reports")

explain_refusals(
    bp,
    {
        "bad_date": _l("That is not a date. Write it as year-month-day, like 2026-12-31."),
        "dates_reversed": _l("The first date is after the last. Swap them."),
        "exports_busy": _l("Other downloads are still running. Try again when one has finished."),
        "live_is_on": _l("This live is still on. It can be deleted once it has ended."),
        "search_too_long": _l("A search takes at most {limit} characters."),
        "unknown_zone": _l("That is not a time zone. Choose one from the list."),
    },
)

# No more than fits the store's integers.
_NUMBER = "<int(max=999999999999):number>"
_SHEETS = "'report.xlsx', 'gifts.csv', 'hosts.csv'"

bp.get("", endpoint="page")(pages.dates)
bp.get(f"/lives/{_NUMBER}")(pages.live)
bp.get(f"/rounds/{_NUMBER}")(pages.round)
bp.get("/gifts")(pages.gifts)
bp.get(f"/<any({_SHEETS}):form>")(downloads.export_dates)
bp.get(f"/lives/{_NUMBER}/<any({_SHEETS}, 'log.jsonl'):form>")(downloads.export_live)
bp.get("/downloads/<ticket>")(downloads.progress)
bp.get("/settings")(upkeep.settings)
bp.post("/zone")(upkeep.choose_zone)
bp.get("/old-lives")(upkeep.old_lives)
bp.delete("/old-lives")(upkeep.delete_old_lives)
bp.delete(f"/lives/{_NUMBER}")(upkeep.delete_live)
