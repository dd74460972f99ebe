"""A table on its way into a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal


class Rupiah(Decimal):
    """A number that a spreadsheet shows as money."""


# Whatever is not a quantity is text, ids above all: a spreadsheet keeps only 15 digits of a number.
Cell = str | int | Decimal | date | None
Row = Sequence[Cell]


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Mapping[str, int]  # Each heading, and its width in characters.
    rows: Iterable[Row]
    filters: bool = True
