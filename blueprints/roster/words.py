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
    "team_too_long": _l("A team's name holds at most {limit} characters."),
    "tiktok_photo_failed": _l("The photo could not be fetched from TikTok. Try again later, or upload one."),
    "too_many_hosts": _l("Daftar Host holds at most {most} hosts."),
    "too_many_pixels": _l("“{file}” has more than {most} megapixels. Choose a smaller picture."),
}

# Those with no {row} or {file} of their own are shown after their row's number.
IMPORT_WORDS: Words = {
    **WORDS,
    "bad_handle": _l("“{value}” is not a TikTok username. Write it like @name, or leave the cell empty."),
    "details_differ": _l("{value} is on row {other} too, with another team, sticker or attendance."),
    "empty_list": _l("No hosts were found. Put one on each line: a name, then their @username."),
    "garbled_name": _l("The name “{value}” is garbled. Type it again, and save the file as XLSX or CSV UTF-8."),
    "handle_in_name": _l("“{value}” seems to hold a username too. Write it as: name, @username."),
    "handle_twice": _l("@{value} is on row {other} too, under another name."),
    "name_empty": _l("“{value}” is not a name."),
    "name_too_long": _l("“{value}” is longer than the {limit} characters that a name may have."),
    "name_twice": _l("{value} is on row {other} too, with another username. Use names that tell them apart."),
    "no_name": WORDS["name_empty"],
    "not_a_list": _l("That is not a list that Panggung can read. Save it as XLSX or CSV, or paste the names."),
    "numeric_handle": _l("{value} looks like a phone number or an id. If it is a username, put @ before it."),
    "old_workbook": _l(
        "“{file}” is an old Office file, or has a password. Save it as XLSX with no password, or as CSV."
    ),
    "other_handle": _l("{name} is already in Daftar Host as @{handle}, not @{value}. Correct one of the two."),
    "rows_to_correct": _l("Nothing was imported. Correct or untick these rows: {rows}."),
    "several_sheets": _l("“{file}” has several sheets that could be the list: {sheets}. Paste the one you want."),
    "short_link": _l("“{value}” is a short link, which does not hold the username. Write it like @name."),
    "sticker_namesakes": _l("Several gifts are called “{value}”. Write the ID of one: {ids}."),
    "swapped_cells": _l("“{value}” is in the column of names. Put the name and the username in their own columns."),
    "too_many_rows": _l("The list has more than {most} rows."),
    "two_columns": _l("Row {row}: the columns “{value}” and “{other}” seem to hold the same thing. Remove one."),
    "unclear_columns": _l(
        "Row {row}: it is unclear what in “{value}” is the name and what the username. Put one host on each line, "
        "under the headings “Name” and “Username”."
    ),
    "unclear_heading": _l(
        "Row {row}: it is unclear what the column “{value}” holds. Use the headings “Name” and “Username”."
    ),
    "unclear_here": _l("Is “{value}” here or away? Write yes or no."),
    "unknown_sticker": _l("No gift is called “{value}”. Write its English name or its ID, or leave the cell empty."),
    "unclosed_quote": _l("Row {row}: a double quote is opened and never closed."),
    "workbook_damaged": _l("“{file}” is damaged or incomplete. Open it and save it again as XLSX or CSV."),
    "workbook_too_large": _l("“{file}” holds too much. Copy the hosts into a new file, or paste them here."),
}
