"""The sentences for what the card list and the editor refuse."""

from flask_babel import lazy_gettext as _l

from blueprints import wall_words
from blueprints.errors import Words

WORDS: Words = {
    **wall_words.WORDS,
    "card_on_air": _l("This card is on air. Put another on air before you delete it."),
    "name_empty": _l("Type a name with at least one letter, digit or emoji."),
    "name_too_long": _l("A name here holds at most {limit} characters."),
    "no_next_card": _l("There is no other card to put on air."),
    "no_such_card": _l("There is no such card. It may have been deleted."),
    "no_such_host": _l("That host has been deleted."),
    "pairing_incomplete": _l("Choose at least one host for each side."),
    "pairing_too_large": _l("A PK holds {most} hosts. Untick {extra}."),
    "pairing_twice": _l("A host cannot be on both sides."),
    "round_began": _l("A round has begun since you opened this. Close it and open it again to end that round."),
}
