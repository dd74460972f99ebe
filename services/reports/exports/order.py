"""What the server and an export's process say to each other."""

import struct
from typing import Literal

from msgspec import Struct

from storage.reports.lives import Period

Form = Literal["report.xlsx", "gifts.csv", "hosts.csv", "log.jsonl"]

# Before each piece of the file: its length, and the share of the work done. A length of 0 ends a whole file.
PIECE = struct.Struct("<If")


class Order(Struct, frozen=True):
    form: Form
    of: int | Period  # A live's number, or a range of dates.
    language: str
    database: str
    now: int
