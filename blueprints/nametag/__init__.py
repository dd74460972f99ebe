"""Rip the Name Tag's pages: the players' menu and rooms, the owner's list of rooms, and the overlay."""

from flask import Blueprint

from blueprints.errors import explain_refusals
from blueprints.nametag import menu, overlay, owner, room, words

bp = Blueprint("nametag", __name__, url_prefix="/nametag")
explain_refusals(bp, words.REFUSALS)
bp.add_app_template_filter(words.game_line, "nametag_line")
for page in (menu, room, owner, overlay):
    bp.register_blueprint(page.bp)
