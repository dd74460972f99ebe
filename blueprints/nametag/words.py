"""Sentences for the game's lines and refusals."""

from flask_babel import gettext
from flask_babel import lazy_gettext as _l
from markupsafe import Markup

from blueprints import language
from blueprints.errors import Words
from games.nametag.resolve import ActionLine
from services.nametag.wording import sentence

REFUSALS: Words = {
    "name_empty": _l("Type your name first, with at least one letter, digit or emoji."),
    "name_too_long": _l("That name is too long. Use at most {limit} characters."),
    "name_taken": _l("Someone in this room already has a name like “{name}”. Choose another."),
    "title_too_long": _l("That room name is too long. Use at most {limit} characters."),
    "too_many_rooms": _l("All {limit} rooms are in use. Join one, or try again later."),
    "no_such_room": _l("This room has closed, or its link is mistyped."),
    "room_full": _l("This room already has {limit} players. Others can only watch."),
    "room_packed": _l("This room already holds {limit} people, watchers included. Try another."),
    "kicked": _l("You were removed from this room."),
    "owners_ban": _l("The owner removed this player, so only the owner can let them back in."),
    "not_in_room": _l("You are not in this room. Reload the page to join it."),
    "not_creator": _l("Only the room's creator can do that."),
    "in_progress": _l("A game is under way. Wait until it is over."),
    "too_few": _l("A game needs at least {limit} players."),
    "odd_count": _l("A game needs an even number of players."),
    "unknown_player": _l("There is no such player here."),
    "self_target": _l("You cannot choose yourself."),
    "target_out": _l("That player is already out. Choose another."),
    "player_out": _l("You are out, but you can still chat."),
    "not_now": _l("You can choose only while the countdown runs."),
    "stale_choice": _l("That turn is over. Choose again."),
    "no_action": _l("Choose Attack, Hold or Help."),
    "no_target": _l("Tap a player's name first."),
    "watching": _l("You are watching. You can play and chat when this game is over."),
    "chat_closed": _l("Chat is closed during the action."),
    "chat_empty": _l("Type a message first."),
    "chat_too_long": _l("That message is too long. Use at most {limit} characters."),
    "chat_flood": _l("You are sending too fast. Wait a moment."),
    "muted": _l("The owner has muted you in this room."),
}


def game_line(line: ActionLine) -> Markup:
    """Each name is in a <bdi>, so that it stands out and right-to-left text cannot reorder the sentence."""
    return Markup(sentence(line, language.chosen(), gettext, Markup("<bdi>{}</bdi>").format))
