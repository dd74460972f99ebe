"""The reports of one show: reading them, downloading them and deleting them."""

from collections.abc import Iterator
from contextlib import contextmanager
from zoneinfo import ZoneInfo

from games.refusal import Refused
from runtime.service import StoreFailed
from services.reports import calendar, offers
from services.reports.assigning import Assigner
from services.reports.eraser import Eraser
from services.reports.exports.downloads import Download, Downloads
from services.reports.exports.order import Form, Order
from services.reports.queries import ReportQueries
from services.show.shows import EditedShow
from storage.reports.lives import Period


class Reports:
    def __init__(self, show: EditedShow) -> None:
        self.show, self._database = show, show.world.database
        self.eraser, self.downloads = Eraser(show), Downloads()
        self.assigner = Assigner(show)

    def close(self) -> None:
        self.downloads.close()
        self.eraser.close()

    @contextmanager
    def queries(self) -> Iterator[ReportQueries]:
        with self._database.reading() as db:
            yield ReportQueries(db, self.show.clock.now())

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
        self.show.loop.call(lambda batch: calendar.choose_zone(batch.db, name))

    def decline_offer(self, account: str, up_to: int) -> None:
        self.show.loop.call(lambda batch: offers.decline(batch.db, account, up_to))

    def export(self, form: Form, of: int | Period, language: str, ticket: str) -> Download:
        order = Order(form, of, language, str(self._database.path), self.show.clock.now())
        return self.downloads.begin(order, ticket)
