"""Perang's pages, under /perang. The practice world has the same game pages, under /perang/practice."""

from flask import Flask

from blueprints.siege import accounts, admin, drawing, overlay, phrasebook, play, practice, refusals, words
from games.siege.goods import BANNED_BLOCKS
from games.siege.sides import WAR_ZONE
from games.siege.state import RANKS


def install(app: Flask) -> None:
    app.jinja_env.globals["perang"] = {
        "words": words,
        "draw": drawing,
        "why": refusals.why_not,
        "phrases": phrasebook.PHRASES,
        "commands": phrasebook.commands_by_topic(),
        "ranks": RANKS,
        "banned_blocks": BANNED_BLOCKS,
        "war_zone": WAR_ZONE,
        "overlay_url": overlay.address,
    }
    for prefix, bp in (
        ("", play.bp),
        ("", accounts.bp),
        ("", overlay.bp),
        ("/practice", practice.bp),
        ("/admin", admin.bp),
    ):
        app.register_blueprint(bp, url_prefix=f"/perang{prefix}")
