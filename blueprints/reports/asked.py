"""What a request asks for: dates, a search of the ledger, and who is asking."""

from typing import Any, get_args
from zoneinfo import ZoneInfo

from flask import request, session

from blueprints.parts import part
from services.access import Access
from services.reports import calendar, search
from services.reports.calendar import Dates
from storage.reports.entries import Only, Search, Went
from storage.reports.lives import Period
from storage.reports.totals import Part

MAX_NUMBER = 2 * 10**14  # A moment that still has a date.
SCOPE_KEYS = ("live", "round", "from", "to", "start", "end")
EXACT_KEYS = ("host", "part", "viewer", "recipient", "decision", "row")  # Set by links, and not by the search's form.
_SEARCH_KEYS = (*SCOPE_KEYS, *EXACT_KEYS, "q", "earner", "went", "only")


def asked_dates() -> Dates | None:
    first, last = request.args.get("from"), request.args.get("to")
    return calendar.parse_dates(first or "", last or "") if first or last else None


def asked_number(name: str) -> int | None:
    number = request.args.get(name, type=int)
    return None if number is None else max(0, min(number, MAX_NUMBER))


def asked_search(zone: ZoneInfo) -> Search:
    dates, start, end = asked_dates(), asked_number("start"), asked_number("end")
    texts = {name: request.args.get(name) or None for name in ("host", "earner", "viewer", "recipient", "decision")}
    return Search(
        search.words_of(request.args.get("q", "")),
        live=asked_number("live"),
        round=asked_number("round"),
        period=dates.period(zone) if dates else Period(start, end) if start and end else None,
        went=_one_of(Went, "went"),
        part=_one_of(Part, "part"),
        only=_one_of(Only, "only"),
        row=asked_number("row"),
        up_to=asked_number("up_to"),
        **texts,
    )


def search_keys() -> dict[str, str]:
    """For a link to the same search."""
    return {key: request.args[key] for key in _SEARCH_KEYS if request.args.get(key)}


def who_asks() -> str:
    """An install has one owner, so a change is signed with the device that it was made on."""
    return next((device.label for device in part(Access).devices if device.id == session.get("device")), "")


def _one_of(choices: object, name: str) -> Any:
    value = request.args.get(name)
    return value if value in get_args(choices) else None
