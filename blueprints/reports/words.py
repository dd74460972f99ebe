"""Why something was refused in the reports."""

from flask_babel import lazy_gettext as _l

from blueprints.errors import Words

WORDS: Words = {
    "bad_date": _l("That is not a date. Write it as year-month-day, like 2026-12-31."),
    "dates_reversed": _l("The first date is after the last. Swap them."),
    "exports_busy": _l("Other downloads are still running. Try again when one has finished."),
    "gifts_changed": _l(
        "These gifts have changed since you were asked, so nothing was done. Close this and choose again."
    ),
    "live_is_on": _l("This live is still on. It can be deleted once it has ended."),
    "locked": _l("That day's pay is locked. Unlock its period under Payroll, or make an adjustment in a later one."),
    "no_host_chosen": _l("Choose at least one host."),
    "no_reason": _l("Write a few words on why."),
    "reason_too_long": _l("Keep it to {most} characters."),
    "search_too_long": _l("A search takes at most {limit} characters."),
    "too_many_gifts": _l("One correction takes at most {most} gifts. Narrow the search."),
    "unknown_host": _l("That host is not in Daftar Host. Reload the page."),
    "unknown_zone": _l("That is not a time zone. Choose one from the list."),
}
