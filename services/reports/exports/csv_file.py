"""CSV that Excel opens rightly whatever its language.

Indonesian Excel splits on semicolons and English Excel on commas, and a `sep=` line makes both misread UTF-8. Both
split UTF-16 on tabs.
"""

import csv
import io
import re
from datetime import datetime
from typing import IO

from services.reports.exports.sheet import Cell, Sheet

_MONTH = r"(jan|feb|mar|apr|ma[yi]|mei|jun|jul|aug|agu|agt|sep|o[ck]t|nov|de[cs])[a-z]*"
# What a spreadsheet would take for a formula, a number, a date, a truth value or an error.
_NOT_TAKEN_AS_TEXT = re.compile(
    rf"[\s\d!-@＝＋－＠€£¥]|(true|false|benar|salah)\s*$|({_MONTH}|rp)[\s./-]*\d[\d\s.,/-]*$", re.IGNORECASE
)


def write_csv(file: IO[bytes], sheet: Sheet) -> None:
    text = io.TextIOWrapper(file, "utf-16-le", newline="")
    text.write("\ufeff")
    writer = csv.writer(text, csv.excel_tab)
    writer.writerow(sheet.columns)
    writer.writerows(map(_field, row) for row in sheet.rows)
    text.detach()


def _field(cell: Cell) -> Cell:
    if isinstance(cell, str):
        cell = cell.replace("\0", "")
        return f"'{cell}" if _NOT_TAKEN_AS_TEXT.match(cell) else cell
    return cell.isoformat(" ")[:19] if isinstance(cell, datetime) else cell
