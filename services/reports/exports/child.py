"""An export's process: an order on standard input, the file in pieces on standard output."""

import gettext
import io
import os
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, Any

import msgspec

from services.reports.exports.csv_file import write_csv
from services.reports.exports.log import log_lines
from services.reports.exports.order import PIECE, Order
from services.reports.exports.reading import ExportSource, LiveDeleted
from services.reports.exports.tables import Tables
from services.reports.exports.xlsx_file import write_xlsx

PIECE_BYTES = 128 * 1024
_TRANSLATIONS = Path(__file__).resolve().parents[3] / "translations"


class _Pieces(io.RawIOBase):
    def __init__(self, reader: ExportSource, pipe: IO[bytes]) -> None:
        self._reader, self._pipe = reader, pipe

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._pipe.write(PIECE.pack(len(data), self._reader.share_done) + data)
        self._pipe.flush()
        return len(data)


def write_export(order: Order, reader: ExportSource, file: IO[bytes]) -> None:
    if order.form == "log.jsonl":
        assert isinstance(order.of, int), "A log is of one live."
        file.writelines(f"{line}\n".encode() for line in log_lines(reader, order.of))
        return
    language = gettext.translation("messages", _TRANSLATIONS, [order.language], fallback=True)
    tables = Tables(reader, order.of, order.now, language.gettext)
    if order.form == "report.xlsx":
        write_xlsx(file, tables.workbook())
    else:
        write_csv(file, tables.gifts() if order.form == "gifts.csv" else tables.hosts())


def main() -> None:
    order = msgspec.json.decode(sys.stdin.buffer.read(), type=Order)
    with closing(ExportSource(Path(order.database))) as reader, suppress(BrokenPipeError, LiveDeleted):
        pieces = _Pieces(reader, sys.stdout.buffer)
        file = io.BufferedWriter(pieces, PIECE_BYTES)
        write_export(order, reader, file)
        file.flush()
        pieces.write(b"")
    os._exit(0)  # Whatever is still buffered belongs to a file that failed.


if __name__ == "__main__":
    main()
