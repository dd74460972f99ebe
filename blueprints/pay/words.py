"""Why something was refused on the pages of pay."""

from flask_babel import lazy_gettext as _l

from blueprints.errors import Words
from blueprints.reports.words import WORDS as OF_REPORTS

WORDS: Words = {
    **OF_REPORTS,
    "ambiguous_amount": _l("{field}: “{typed}” can be read in two ways. Write {one} or {other}."),
    "bad_hour": _l("Choose an hour from the list."),
    "form_used": _l("This form has been saved already. Reload the page to add another."),
    "half_a_share": _l("A share needs both rupiah a diamond and a percent. Fill in both, or neither."),
    "locks_overlap": _l("Some of these days are in another locked period. Choose other dates."),
    "negative": _l("{field}: “{typed}” cannot be below zero."),
    "no_amount": _l("{field}: write an amount."),
    "not_an_amount": _l("{field}: “{typed}” is not an amount that fits here. Write it like {example}."),
    "not_whole": _l("{field}: “{typed}” must be a whole number."),
    "nothing_to_adjust": _l("An adjustment of 0 changes nothing. Write another amount."),
    "period_too_long": _l("A period of pay has at most {most} days."),
    "scheme_exists": _l("A scheme already begins on that date. Edit that one, or choose another date."),
    "sign_disagrees": _l("The amount has a sign that disagrees with Add or Deduct. Write it without one."),
    "stale": _l("The figures have changed since this page was opened. Reload it, check them, and lock again."),
    "tier_twice": _l("Two bonus tiers have the same number of diamonds. Remove one."),
    "too_many_tiers": _l("A scheme has at most {most} bonus tiers."),
    "too_much": _l("{field}: “{typed}” is too much. The most is {most}."),
}
