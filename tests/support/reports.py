"""Reading reports and their files as their users do."""

import csv
import io
import re
from collections import Counter

import openpyxl


def totals_on(html):
    """The reconciliation at the top of a page."""
    found = re.findall(r'data-total="(\w+)">(.*?)</dd>', html)
    return {name: int(re.sub(r"<.*?>|\D", "", shown)) for name, shown in found}


def hosts_on(html):
    found = re.findall(r'<li data-host="(.*?)">.*?<b>(.*?)</b>', html, re.DOTALL)
    return {host: int(re.sub(r"\D", "", shown)) for host, shown in found}


def text_of(html):
    return " ".join(re.sub(r"<.*?>", " ", html, flags=re.DOTALL).split())


def read_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-16"), newline=""), dialect=csv.excel_tab))


def read_xlsx(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def rows_of(sheet):
    headings, *rows = sheet.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def diamonds_by(rows, column):
    sums = Counter()
    for row in rows:
        sums[row[column]] += int(row["Diamonds"])
    return dict(sums)
