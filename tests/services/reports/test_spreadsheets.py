import io
import random
from datetime import date
from decimal import Decimal

import pytest
from openpyxl.utils.escape import unescape

from services.reports.exports.csv_file import write_csv
from services.reports.exports.sheet import Rupiah, Sheet
from services.reports.exports.xlsx_file import MAX_COLUMNS, write_xlsx
from tests.support.reports import read_csv, read_xlsx

PIECES = [
    "=",
    "+",
    "@",
    '"',
    "'",
    "\t",
    "\r",
    "\n",
    " ",
    ";",
    ",",
    "<",
    "&",
    "\x01",
    "\uffff",
    "_x0041_",
    "😀",
    "a",
    "1",
]


def odd_names():
    rng = random.Random(2)
    return ["".join(rng.choices(PIECES, k=rng.randint(1, 6))) for _ in range(500)]


def written(write, *arguments):
    file = io.BytesIO()
    write(file, *arguments)
    return file.getvalue()


def names_sheet(names):
    return Sheet("Gifts", {"Name": 10, "Diamonds": 10}, [(name, n) for n, name in enumerate(names)])


def test_any_name_stays_the_same_text_in_xlsx():
    sheet = read_xlsx(written(write_xlsx, [names_sheet(odd_names())]))["Gifts"]

    assert [unescape(cell.value) for cell in sheet["A"][1:]] == odd_names()
    assert {cell.data_type for cell in sheet["A"]} == {"s"}


@pytest.mark.parametrize(("rows", "sizes"), [(0, [0]), (3, [3]), (4, [3, 1]), (6, [3, 3]), (7, [3, 3, 1])])
def test_rows_past_a_sheets_limit_go_on_in_further_sheets(rows, sizes):
    book = read_xlsx(written(write_xlsx, [names_sheet("x" * rows)], 4))

    assert book.sheetnames == ["Gifts", "Gifts 2", "Gifts 3"][: len(sizes)]
    assert [sheet.max_row - 1 for sheet in book] == sizes
    assert [cell.value for sheet in book for cell in sheet["B"][1:]] == list(range(rows))


def test_no_name_breaks_a_csv_row_or_begins_a_formula():
    content = written(write_csv, names_sheet(odd_names()))
    rows = read_csv(content)

    assert content.startswith("\ufeffName\tDiamonds\r\n".encode("utf-16-le"))
    assert [row["Name"].removeprefix("'") for row in rows] == odd_names()
    assert not [row for row in rows if row["Name"][0] in "=+-@\t\r\n "]


@pytest.mark.parametrize("name", ["7301552208841937921", "007", "1/2", "-3", "TRUE", "benar", "Mei 2", "＝1", "#N/A"])
def test_text_that_excel_would_convert_is_marked_as_text_in_csv(name):
    assert read_csv(written(write_csv, names_sheet([name])))[0]["Name"] == f"'{name}"


@pytest.mark.parametrize("name", ["Maya", "Mei", "Salahuddin", "Juni Lestari 2", "🌸", "小明"])
def test_ordinary_names_are_left_as_they_are_in_csv(name):
    assert read_csv(written(write_csv, names_sheet([name])))[0]["Name"] == name


def test_a_sheet_is_as_wide_as_a_spreadsheet_allows_and_never_cut():
    wide = Sheet("Days", {str(n): 5 for n in range(703)}, [range(703)])

    sheet = read_xlsx(written(write_xlsx, [wide]))["Days"]

    assert [cell.value for cell in sheet[2]] == list(range(703))
    assert (sheet["AAA1"].value, sheet.auto_filter.ref) == ("702", "A1:AAA2")
    with pytest.raises(ValueError, match="16384 columns"):
        written(write_xlsx, [Sheet("Days", {"Day": 5}, [range(MAX_COLUMNS + 1)])])


def test_decimals_rupiah_and_days_are_numbers_with_their_own_formats():
    row = Rupiah(-1_500_000), Rupiah("62.5"), Decimal("33.25"), date(2027, 3, 1)

    *numbers, day = read_xlsx(written(write_xlsx, [Sheet("Pay", dict.fromkeys("abcd", 9), [row])]))["Pay"][2]

    assert [(cell.value, cell.number_format) for cell in numbers] == [
        (-1_500_000, '"Rp "#,##0'),
        (62.5, '"Rp "#,##0.0#####'),
        (33.25, "General"),
    ]
    assert day.value.date() == row[-1]
