"""Harm to a database file, as a failing disk does it."""

import os
import sqlite3
from contextlib import closing


def halve(path):
    os.truncate(path, path.stat().st_size // 2)


def zero_a_page(path, table):
    zero(path, first_leaf(path, table))


def zero(path, stretch):
    with path.open("r+b") as file:
        file.seek(stretch.start)
        file.write(bytes(len(stretch)))


def first_leaf(path, table):
    """Where the first page of a table's or an index's rows lies, in a database that is closed."""
    with closing(sqlite3.connect(path)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    whole = path.read_bytes()
    while (content := whole[(page - 1) * size : page * size])[0] in (2, 5):  # An inner page.
        cell = int.from_bytes(content[12:14])
        page = int.from_bytes(content[cell : cell + 4])
    return range((page - 1) * size, page * size)
