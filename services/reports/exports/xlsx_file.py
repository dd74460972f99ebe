"""XLSX, written as it goes.

The libraries for it put the whole file together before its first byte can be sent, which for a million gifts is
minutes of silence and a copy of every viewer's name in a temporary folder.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import chain, count, islice, product
from string import ascii_uppercase
from typing import IO, TypeVar
from xml.sax.saxutils import quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from services.reports.exports.sheet import Cell, Row, Rupiah, Sheet

T = TypeVar("T")

MAX_ROWS = 1_048_576  # Of a sheet, its headings included.
MAX_COLUMNS = 16_384
MAX_TEXT = 16_000  # A cell holds 32,767 UTF-16 units, and an emoji is two.
_DAY_ZERO = 693_594  # The ordinal of 30 December 1899.

_COLUMNS = ["".join(name) for n in (1, 2, 3) for name in product(ascii_uppercase, repeat=n)][:MAX_COLUMNS]

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# Cell styles, by `s`: 1 text, 2 a quantity, 3 a time, 4 a heading, 5 a day, 6 whole rupiah, 7 rupiah with decimals.
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
<numFmts count="4"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/>
<numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd"/>
<numFmt numFmtId="166" formatCode="&quot;Rp &quot;#,##0"/>
<numFmt numFmtId="167" formatCode="&quot;Rp &quot;#,##0.0#####"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><color rgb="FFFFFFFF"/><name val="Calibri"/></font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FF35205E"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="8"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="3" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1"/>
<xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="166" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="167" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
_FROZEN_HEADINGS = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
)
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# XML cannot hold control characters, so XLSX spells them as _x001F_. Text that only looks so is escaped too.
_NEEDS_ESCAPE = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(file: IO[bytes], sheets: Iterable[Sheet], max_rows: int = MAX_ROWS) -> None:
    """A sheet with too many rows goes on in another: "Gifts", "Gifts 2"."""
    names: list[str] = []
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for sheet in sheets:
            for name, rows in _parts(sheet, max_rows - 1):
                names.append(name)
                with archive.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as part:
                    pieces = _worksheet(sheet, rows)
                    while text := "".join(islice(pieces, 200)):
                        part.write(text.encode())
        for path, xml in _package(names).items():
            archive.writestr(path, _XML + xml)


def _parts(sheet: Sheet, most: int) -> Iterator[tuple[str, Iterable[Row]]]:
    rows = iter(sheet.rows)
    yield sheet.name, islice(rows, most)
    for number, first in zip(count(2), rows):
        yield f"{sheet.name} {number}", chain([first], islice(rows, most - 1))


def _worksheet(sheet: Sheet, rows: Iterable[Row]) -> Iterator[str]:
    widths = "".join(
        f'<col min="{n}" max="{n}" width="{max(width, len(heading) + 4)}" customWidth="1"/>'
        for n, (heading, width) in enumerate(sheet.columns.items(), 1)
    )
    yield f'{_XML}<worksheet xmlns="{_MAIN}">{_FROZEN_HEADINGS}<cols>{widths}</cols><sheetData>'
    headings = (_text(f"{letter}1", name, 4) for letter, name in _lettered(list(sheet.columns)))
    yield f'<row r="1">{"".join(headings)}</row>'
    last = 1
    for last, row in enumerate(rows, 2):
        cells = [_cell(f"{letter}{last}", cell) for letter, cell in _lettered(row)]
        yield f'<row r="{last}">{"".join(cells)}</row>'
    filters = f'<autoFilter ref="A1:{_COLUMNS[len(sheet.columns) - 1]}{last}"/>' if sheet.filters else ""
    yield f"</sheetData>{filters}</worksheet>"


def _lettered(row: Sequence[T]) -> Iterable[tuple[str, T]]:
    if len(row) > MAX_COLUMNS:
        raise ValueError(f"A sheet holds {MAX_COLUMNS} columns, and this row has {len(row)}.")
    return zip(_COLUMNS, row, strict=False)


def _cell(at: str, cell: Cell) -> str:
    if cell is None or cell == "":
        return ""
    if isinstance(cell, str):
        return _text(at, cell, 1)
    if isinstance(cell, int):
        return f'<c r="{at}" s="2"><v>{cell}</v></c>'
    if isinstance(cell, datetime):
        days = cell.toordinal() - _DAY_ZERO + (cell.hour * 3600 + cell.minute * 60 + cell.second) / 86_400
        return f'<c r="{at}" s="3"><v>{days}</v></c>'
    if isinstance(cell, date):
        return f'<c r="{at}" s="5"><v>{cell.toordinal() - _DAY_ZERO}</v></c>'
    return f'<c r="{at}" s="{_style_of(cell)}"><v>{cell:f}</v></c>'


def _style_of(number: Decimal) -> int:
    return (6 if number == int(number) else 7) if isinstance(number, Rupiah) else 0


def _text(at: str, text: str, style: int) -> str:
    escaped = _NEEDS_ESCAPE.sub(_escape, text[:MAX_TEXT])
    space = "" if text == text.strip() else ' xml:space="preserve"'
    return f'<c r="{at}" s="{style}" t="inlineStr"><is><t{space}>{escaped}</t></is></c>'


def _escape(found: re.Match[str]) -> str:
    return _ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_"


def _package(names: list[str]) -> dict[str, str]:
    """The parts that tie the sheets into a workbook."""
    parts = [(f"worksheets/sheet{n}.xml", "worksheet") for n in range(1, len(names) + 1)] + [("styles.xml", "styles")]
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for path, kind in [("workbook.xml", "sheet.main"), *parts]
    )
    sheets = "".join(f'<sheet name={quoteattr(name)} sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1))
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _relationships([("xl/workbook.xml", "officeDocument")]),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/styles.xml": _STYLES,
    }


def _relationships(targets: list[tuple[str, str]]) -> str:
    each = (
        f'<Relationship Id="rId{n}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for n, (path, kind) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(each)}</Relationships>'
