"""Rows from an XLSX workbook. openpyxl trusts its input, so it is given only a copy that has been measured."""

import re
import warnings
from io import BytesIO
from typing import Any
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from games.refusal import Refused
from services.hosts.importing.text import MAX_COLUMNS, MAX_ROWS, Row

MAX_XML_BYTES = 8 * 2**20
MAX_ELEMENTS = 150_000
MAX_SHEETS = 50
LAST_ROW = 20_000

_NEEDED = re.compile(r"\[Content_Types\]\.xml|xl/(_rels/)?[^/]+\.(xml|rels)|xl/(work|chart)sheets/[^/]+\.xml")
_NOT_NEEDED = ("xl/styles.xml", "xl/calcChain.xml")


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by name."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of features that it cannot save.
            book = load_workbook(_measured_copy(data), read_only=True, data_only=True, keep_links=False)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {sheet.title: rows for sheet in visible if (rows := _rows(sheet))}
    except Refused:
        raise
    except Exception as error:  # Broken archives and broken XML raise a dozen kinds.
        raise Refused("workbook_damaged") from error


def _measured_copy(data: bytes) -> BytesIO:
    copy, bytes_left, meter = BytesIO(), MAX_XML_BYTES, _Meter()
    with ZipFile(BytesIO(data)) as original, ZipFile(copy, "w") as kept:
        if "xl/workbook.xml" not in original.namelist():
            raise Refused("not_a_list")
        for entry in original.infolist():
            if not _NEEDED.fullmatch(entry.filename) or entry.filename in _NOT_NEEDED:
                continue
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others inflate without a bound.
                raise Refused("workbook_damaged")
            with original.open(entry) as file:
                xml = file.read(bytes_left + 1)
            bytes_left -= len(xml)
            if bytes_left < 0:
                raise Refused("workbook_too_large")
            meter.measure(xml)
            kept.writestr(entry.filename, xml)
    return copy


class _Meter:
    """Counts elements and their attributes, and refuses the declarations by which XML could expand."""

    def __init__(self) -> None:
        self._elements = self._attributes = self._sheets = 0

    def measure(self, xml: bytes) -> None:
        self._attributes += xml.count(b"=")  # Counted first: the parser loads a whole element at once.
        self._check()
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler = self._count
        parser.Parse(xml, True)

    def _count(self, name: str, _attributes: object) -> None:
        self._elements += 1
        self._sheets += name.rpartition(":")[2] == "sheet"
        self._check()

    def _check(self) -> None:
        if self._elements > MAX_ELEMENTS or self._attributes > 2 * MAX_ELEMENTS or self._sheets > MAX_SHEETS:
            raise Refused("workbook_too_large")

    def _refuse_doctype(self, *_: object) -> None:
        raise Refused("workbook_damaged")


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows = []
    for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
        if number > LAST_ROW:
            raise Refused("workbook_too_large")
        if values.count(None) < len(values) and any(cells := tuple(map(_text, values))):
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS:
            raise Refused("too_many_rows", most=MAX_ROWS)
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # A workbook spells a control character, such as a line break's first half, as _x000D_.
    return "" if value is None else re.sub(r"_x00[01][0-9A-Fa-f]_", " ", str(value)).strip()
