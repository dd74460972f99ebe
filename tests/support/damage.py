"""Harm to a database file, as a failing disk does it."""

import os
import sqlite3
from contextlib import closing


def halve(path):
    os.truncate(path, path.stat().st_size // 2)


def zero_a_page(path, table):
    """The first leaf of a table or an index, in a database that is closed."""
    with closing(sqlite3.connect(path)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with path.open("r+b") as file:
        while True:
            file.seek((page - 1) * size)
            content = file.read(size)
            if content[0] not in (2, 5):  # An inner page, whose first cell begins with its child's number.
                break
            cell = int.from_bytes(content[12:14])
            page = int.from_bytes(content[cell : cell + 4])
        file.seek((page - 1) * size)
        file.write(bytes(size))
