"""XLSX files, sound and otherwise."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

FIRST_SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    """A sheet whose name begins with `hidden` is."""
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name.startswith("hidden") else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def rezipped(archive, changes, method=ZIP_DEFLATED):
    """`changes` maps an entry's name to a function of its bytes, which drops the entry by returning None."""
    file = BytesIO()
    with ZipFile(BytesIO(archive)) as original, ZipFile(file, "w", method) as changed:
        for name in original.namelist():
            if (data := changes.get(name, bytes)(original.read(name))) is not None:
                changed.writestr(name, data)
    return file.getvalue()
