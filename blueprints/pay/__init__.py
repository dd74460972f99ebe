"""Gaji. Every route is the owner's alone. A host's id can be any text, so it travels as a field."""

from flask import Blueprint

from blueprints.errors import explain_refusals
from blueprints.pay import changes, pages, schemes
from blueprints.pay.words import WORDS

bp = Blueprint("pay", __name__, url_prefix="/pay")
explain_refusals(bp, WORDS)

bp.get("", endpoint="page")(pages.period)
bp.get("/host")(pages.host)
bp.get("/payslips")(pages.payslips)
bp.get("/pay.xlsx")(pages.workbook)
bp.post("/days")(changes.set_worked)
bp.post("/adjustments")(changes.adjust)
bp.delete("/adjustments")(changes.delete_adjustment)
bp.post("/lock")(changes.lock)
bp.post("/unlock")(changes.unlock)
bp.get("/schemes", endpoint="schemes")(schemes.page)
bp.get("/schemes/example")(schemes.example)
bp.post("/schemes")(schemes.save_scheme)
bp.delete("/schemes")(schemes.delete_scheme)
bp.post("/day-begins")(schemes.set_day_begins)
