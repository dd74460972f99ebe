"""The sentences for a backup or a restore that is refused. The commands print them too."""

from flask_babel import lazy_gettext as _l

from blueprints.errors import Words

WORDS: Words = {
    "backup_damaged": _l("“{file}” is damaged or incomplete, so nothing was changed. Try another copy of it."),
    "backup_newer": _l("“{file}” is from a newer Panggung, so nothing was changed. Update Panggung first."),
    "data_damaged": _l("The database is damaged and cannot be backed up. Repair it first, under Settings → Backup."),
    "beyond_repair": _l("Too little of the damaged file can be read, so nothing was changed. Restore a backup."),
    "inside_data_folder": _l("That is inside Panggung’s data folder, and would be lost with it. Choose another."),
    "no_such_folder": _l("There is no such folder. Copy its whole address from the file manager, and paste it here."),
    "not_damaged": _l("The data is in order again. Reload this page."),
    "demo": _l("The demo keeps no data. To back up or restore, stop Panggung and open it as usual."),
    "disk_trouble": _l("A file could not be read or written ({problem}), so nothing was changed."),
    "live_on": _l("A live is on. Restore when it has ended, or disconnect on Beranda first."),
    "no_file": _l("Choose a file first."),
    "no_room": _l("Restoring needs {megabytes} MB of free disk space, so nothing was changed."),
    "no_such_backup": _l("That backup is no longer there."),
    "not_a_backup": _l("“{file}” is not a Panggung backup, so nothing was changed."),
    "nothing_stored": _l("The data folder holds nothing to back up."),
}
