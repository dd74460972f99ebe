"""Sentences for the refusals of thank-yous, the goal and sound."""

from flask_babel import lazy_gettext as _l

from blueprints.errors import Words

WORDS: Words = {
    "bad_number": _l("“{typed}” was not saved. Type a whole number from {least} to {most}."),
    "grand_too_low": _l("Not saved yet: the grand thank-you must start at {least} diamonds or more."),
    "label_too_long": _l("The label is too long. It can have {limit} characters."),
    "no_file": _l("Choose a sound file first."),
    "sound_too_large": _l("“{file}” is too large. The limit is {most} MB."),
    "not_a_sound": _l("“{file}” is not a sound file. Use MP3, WAV, OGG, M4A or FLAC."),
    "sound_format": _l("The overlay cannot play the format of “{file}”. Save it as MP3."),
    "sound_damaged": _l("“{file}” is damaged or has no sound in it. Download or save it again."),
    "sound_off": _l("Sound is switched off. Switch it on first."),
    "overlay_hidden": _l("The overlay is hidden, and so is silent. Show it again on Beranda."),
    "no_speaker": _l("No portrait overlay is ready to sound. Open it in OBS, or click once on it in a browser."),
}
