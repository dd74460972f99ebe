"""Amounts as people type them, in Indonesian or English form."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from games.refusal import Refused

MAX_DECIMALS = 6
MAX_LENGTH = 40


class Unit(Struct, frozen=True):
    signs: tuple[str, ...]  # What may be typed beside the number.
    most: int
    whole: bool


_RUPIAH_SIGNS = ("rp", "idr", "rupiah")
RUPIAH = Unit(_RUPIAH_SIGNS, 10**12, whole=True)
RUPIAH_A_DIAMOND = Unit(_RUPIAH_SIGNS, 10**6, whole=False)
PERCENT = Unit(("%", "persen", "percent"), 100, whole=False)
DIAMONDS = Unit(("💎", "berlian", "diamond", "diamonds"), 10**12, whole=True)

_MULTIPLES = {"k": 3, "rb": 3, "ribu": 3, "thousand": 3, "jt": 6, "juta": 6, "million": 6}
_AMOUNT = re.compile(
    r"(?P<sign>[-+])? ?((?P<before>rp|idr|%|💎)\.? ?)?(?P<inner_sign>[-+])? ?"
    r"(?P<number>[0-9]([0-9., ]*[0-9])?)(?P<no_cents>[.,]--?)? ?"
    rf"(?P<multiple>{'|'.join(_MULTIPLES)})? ?(?P<after>[a-z]+|%|💎)?"
)
# The separator of thousands, and that of decimals.
_FORMS = [
    re.compile(rf"(?P<whole>[1-9][0-9]{{0,2}}({re.escape(group)}[0-9]{{3}})+|[0-9]+)(\{point}(?P<decimals>[0-9]+))?")
    for group, point in (".,", ",.", " ,", " .")
]


def parse_amount(typed: str, unit: Unit, *, signed: bool = False) -> Decimal:
    """Refuses `no_amount`, `not_an_amount`, `ambiguous_amount`, `not_whole`, `negative` and `too_much`."""
    text = _tidied(typed)
    if not text:
        raise Refused("no_amount")
    found = _AMOUNT.fullmatch(text) if len(text) <= MAX_LENGTH else None
    if not found or (found["sign"] and found["inner_sign"]):
        raise Refused("not_an_amount")
    signs = [sign for sign in found.group("before", "after") if sign]
    if any(sign not in unit.signs for sign in signs):
        raise Refused("not_an_amount")
    amount = _one_of(set(_readings(found["number"], _MULTIPLES.get(found["multiple"], 0), unit)), unit)
    if unit is PERCENT and not signs and 0 < amount < 1:  # A spreadsheet holds 35% as 0.35.
        raise Refused("ambiguous_amount", one=f"{as_typed(amount)}%", other=f"{as_typed(amount * 100)}%")
    if "-" in found.group("sign", "inner_sign") and amount:
        if not signed:
            raise Refused("negative")
        return -amount
    return amount


def as_typed(amount: Decimal, point: str = ",") -> str:
    """With no separator of thousands, and never three decimals, so that it can be read in one way only."""
    whole, _, decimals = f"{amount:f}".partition(".")
    decimals = decimals.rstrip("0")
    return f"{whole}{point}{decimals}{'0' * (len(decimals) == 3)}" if decimals else whole


def _tidied(typed: str) -> str:
    """Pasted text brings odd spaces, dashes and unseen marks. NFKC alone would read 10² as 102."""
    letters = (
        "-" if letter == "−" or unicodedata.category(letter) == "Pd" else letter
        for letter in typed
        if unicodedata.category(letter) != "Cf" and letter != "\ufe0f"
    )
    plain = "".join("?" if unicodedata.category(letter) == "No" else letter for letter in letters)
    return " ".join(unicodedata.normalize("NFKC", plain).lower().split())


def _readings(number: str, zeros: int, unit: Unit) -> Iterator[Decimal]:
    for form in _FORMS:
        if found := form.fullmatch(number):
            decimals = found["decimals"] or ""
            most_decimals = 2 if unit.whole and not zeros else MAX_DECIMALS  # So 75.000 is never 75 rupiah.
            if len(decimals) <= most_decimals:
                yield Decimal(f"{re.sub('[., ]', '', found['whole'])}.{decimals}e{zeros}")


def _one_of(readings: set[Decimal], unit: Unit) -> Decimal:
    if not readings:
        raise Refused("not_an_amount")
    if min(readings) > unit.most:
        raise Refused("too_much", most=unit.most)
    amount, *others = sorted(reading for reading in readings if reading <= unit.most)
    if others:
        raise Refused("ambiguous_amount", one=as_typed(amount), other=as_typed(others[0]))
    if unit.whole and amount % 1:
        raise Refused("not_whole")
    return amount.normalize() if amount % 1 else Decimal(int(amount))
