"""The names of the editor's choices, and the sentences for its refusals."""

from flask_babel import lazy_gettext as _l

from blueprints.cards import words as card_words
from blueprints.errors import Words
from blueprints.roster import words as roster_words

CHOICE_NAMES: dict[str, Words] = {
    "style": {
        "classic": _l("Classic"),
        "starfield": _l("Purple-Gold Starfield"),
        "neon": _l("Neon eSports"),
        "foil": _l("Onyx Gold Foil"),
        "ice": _l("Frosted Ice Glass"),
        "arcade": _l("Retro Arcade"),
        "washi": _l("Washi Lacquer"),
        "chrome": _l("Holographic Chrome"),
    },
    "frame": {
        "gold": _l("Classic Gold"),
        "neon": _l("Neon Pulse"),
        "sparkle": _l("Sparkle Burst"),
        "gem": _l("Gem Frame"),
    },
    "mode": {"timed": _l("Timed"), "unlimited": _l("No time limit")},
    "countdown": {"above": _l("Above"), "below": _l("Below")},
    "decay": {"none": _l("No decay"), "reset": _l("Reset when idle"), "fade": _l("Fade")},
    "side": {"left": _l("Left"), "right": _l("Right")},
}

WORDS: Words = {
    **card_words.WORDS,
    "bad_gift_id": _l("A gift's id is a whole number, such as 5655."),
    "bad_gift_price": _l("Type the price in coins as a whole number, such as 1 or 1000."),
    "gift_is_listed": _l("That id is already in the list, as {name}."),
    "confirm_first": _l("Change the mode now? The open round is saved to the reports, and its votes are cleared."),
    "cannot_restore": _l("That slot can no longer be brought back."),
    "gift_in_use.restored": _l("Another slot has taken its sticker. Give that one another, then undo."),
    "name_taken": roster_words.WORDS["name_taken"],
    "no_such_gift": _l("That gift is not in the list. Refresh the list and choose again."),
    "no_such_host": roster_words.WORDS["no_such_host"],
    "no_such_setting": _l("This kind of card has no such setting."),
    "no_such_slot": _l("That slot has just been removed elsewhere."),
    "out_of_range.duration": _l("A round lasts from 5 seconds to 24 hours, in whole seconds."),
    "out_of_range.number": _l("Type a whole number in the range {allowed}."),
    "too_many_hosts": roster_words.WORDS["too_many_hosts"],
}
REFRESH_FAILED: Words = {
    "no_internet": _l("TikTok cannot be reached. Check this computer's internet and try again."),
    "failed": _l(
        "TikTok did not give its gift list. The list below still works: every gift received in a live joins it, and "
        "you can add one yourself at the bottom."
    ),
}
