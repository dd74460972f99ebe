"""The reports of one studio: reading them, downloading them and deleting them."""

from collections.abc import Iterator
from contextlib import contextmanager
from zoneinfo import ZoneInfo

from games.refusal import Refused
from runtime.service import StoreFailed
from services.reports import calendar
from services.reports.eraser import Eraser
from services.reports.exports.downloads import Download, Downloads
from services.reports.exports.order import Form, Order
from services.reports.queries import Books
from services.show.services import Studio
from storage.reports.lives import Period


class Reports:
    def __init__(self, studio: Studio) -> None:
        self.studio, self._database = studio, studio.world.database
        self.eraser, self.downloads = Eraser(studio), Downloads()

    def close(self) -> None:
        self.downloads.close()
        self.eraser.close()

    @contextmanager
    def books(self) -> Iterator[Books]:
        with self._database.reading() as db:
            yield Books(db, self.studio.clock.now())

    def zone(self) -> ZoneInfo:
        """The machine's if the store cannot be read: the page of backups must open even then."""
        try:
            with self._database.reading() as db:
                return calendar.zone_of(db)
        except StoreFailed:
            return calendar.machine_zone()

    def choose_zone(self, name: str) -> None:
        if name and name not in calendar.zone_names():
            raise Refused("unknown_zone")
        self.studio.loop.call(lambda batch: calendar.choose_zone(batch.db, name))

    def export(self, form: Form, of: int | Period, language: str, ticket: str) -> Download:
        order = Order(form, of, language, str(self._database.path), self.studio.clock.now())
        return self.downloads.begin(order, ticket)
