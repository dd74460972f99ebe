"""Name Tag has no accounts: the session holds a random id, and the name last used."""

import secrets

from flask import Response, session, url_for

from blueprints.replies import go_to
from games.names import clean_name


def player_id() -> str:
    if "nametag_player" not in session:
        session["nametag_player"] = secrets.token_urlsafe(12)
        session.permanent = True
    return str(session["nametag_player"])


def last_name() -> str:
    return str(session.get("nametag_name", ""))


def enter(code: str, name: str) -> Response:
    """Send the player to their room, and offer them the same name next time."""
    session["nametag_name"] = clean_name(name)
    return go_to(url_for("nametag.room.page", code=code))
