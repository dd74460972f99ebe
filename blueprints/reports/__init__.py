"""Laporan: the reports from which hosts are paid."""

from flask import Blueprint

from blueprints.errors import explain_refusals
from blueprints.reports import assigning, downloads, pages, upkeep
from blueprints.reports.words import WORDS

bp = Blueprint("reports", __name__, url_prefix="/reports")

explain_refusals(bp, WORDS)

# No more than fits the store's integers.
_NUMBER = "<int(max=999999999999):number>"
_SHEETS = "'report.xlsx', 'gifts.csv', 'hosts.csv'"

bp.get("", endpoint="page")(pages.dates)
bp.get(f"/lives/{_NUMBER}")(pages.live)
bp.get(f"/rounds/{_NUMBER}")(pages.round)
bp.get("/gifts")(pages.gifts)
bp.get("/supporters")(pages.supporters)
bp.get("/assign")(assigning.dialog)
bp.post("/assign")(assigning.assign)
bp.get("/corrections")(assigning.corrections)
bp.post("/corrections/undo")(assigning.undo)
bp.get("/offers")(assigning.open_offers)
bp.delete("/offers")(assigning.decline_offer)
bp.get(f"/<any({_SHEETS}):form>")(downloads.export_dates)
bp.get(f"/lives/{_NUMBER}/<any({_SHEETS}, 'log.jsonl'):form>")(downloads.export_live)
bp.get("/downloads/<ticket>")(downloads.progress)
bp.get("/settings")(upkeep.settings)
bp.post("/zone")(upkeep.choose_zone)
bp.get("/old-lives")(upkeep.old_lives)
bp.delete("/old-lives")(upkeep.delete_old_lives)
bp.delete(f"/lives/{_NUMBER}")(upkeep.delete_live)
