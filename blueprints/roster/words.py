"""The sentences for the roster's refusals."""

from flask_babel import lazy_gettext as _l

from blueprints import wall_words
from blueprints.errors import Words

WORDS: Words = {
    **wall_words.WORDS,
    "account_taken": _l("That account is already linked to {name}."),
    "file_too_large": _l("“{file}” is too large. The limit is {most} MB."),
    "handle_taken": _l("@{handle} already belongs to {name}."),
    "host_on_air": _l(
        "{name} is on the wall in an open round. Take them off the card first, or wait until the round is over."
    ),
    "name_empty": _l("Type the host's name."),
    "name_taken": _l("There is already a host named {name}. Use a name that tells them apart."),
    "name_too_long": _l("A host's name holds at most {limit} characters."),
    "no_file": _l("Choose a file first."),
    "no_such_host": _l("That host has been deleted."),
    "no_tiktok_photo": _l("TikTok has not shown this host's photo yet. It comes when they appear in a live."),
    "not_a_picture": _l("“{file}” is not a picture. Choose a JPG, PNG or WebP file."),
    "not_seen": _l("That person is no longer in this live's list."),
    "picture_damaged": _l("“{file}” is damaged or incomplete. Save the picture again, or choose another."),
    "picture_format": _l(
        "“{file}” is in the {format} format, which Panggung cannot read. Save it as JPG or PNG first."
    ),
    "tiktok_photo_failed": _l("The photo could not be fetched from TikTok. Try again later, or upload one."),
    "too_many_hosts": _l("Daftar Host holds at most {most} hosts."),
    "too_many_pixels": _l("“{file}” has more than {most} megapixels. Choose a smaller picture."),
}
