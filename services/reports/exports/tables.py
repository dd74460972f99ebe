"""The sheets of a live's or a date range's export. All of them tell of the same moment."""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import pairwise

from sqlalchemy import Connection

from services.reports.calendar import LATEST, local, midnight
from services.reports.exports.reading import ExportSource, LiveDeleted
from services.reports.exports.sheet import Cell, Row, Sheet
from services.reports.queries import ReportQueries, RoundLine
from services.reports.statement import Line, Statement
from services.reports.words import Words
from storage.reports import earnings, entries, lives
from storage.reports.entries import Search
from storage.reports.lives import Period, StoredLive
from storage.wall.corrections import Correction, EntryNumbers, corrections_by_row, latest_correction
from storage.wall.history import Entry
from storage.wall.tables import ledger

_TIME, _NAME, _ID, _AMOUNT = 20, 26, 22, 12
_EXACT = 2**53  # Larger totals are rounded.


class Tables:
    def __init__(self, reader: ExportSource, of: int | Period, now: int, translate: Callable[[str], str]) -> None:
        self._reader, self._now, self._, self._words = reader, now, translate, Words(translate)
        self._dated = isinstance(of, Period)
        with reader.snapshot() as db:
            queries = ReportQueries(db, now)
            self._zone = queries.zone
            if isinstance(of, Period):
                self._period, found, self._statement = of, lives.lives_in(db, of), queries.statement_of_period(of)
            elif live := lives.find_live(db, of):
                self._period, found = Period(0, midnight(LATEST, queries.zone)), [live]
                self._statement = queries.statement_of_live(of)
            else:
                raise LiveDeleted
            self._lives = queries.live_lines(found, self._period)
            self._earnings, self._roster = queries.earnings_of(of), {host.id: host for host in queries.roster}
            self._unowned = {live.number: earnings.unowned_of_live(db, live.number, self._period) for live in found}
            self._latest_correction = latest_correction(db)
            corrected = Search(live=of if isinstance(of, int) else None, period=self._period, only="corrected")
            self._is_corrected = bool(entries.all_matching(db, corrected, {}, most=1))
            self._outages = [(live, outage) for live in found for outage in lives.outages_of(db, live.number)]
            self._ids = {live.number: lives.id_range(db, ledger, live.number) for live in found}
            # Rounds are read later, a live at a time. Those of a live in progress would have moved on by then.
            self._rounds_now = {live.number: self._rounds(queries, live) for live in found if live.ended_at is None}
        reader.rows_to_read = sum(map(len, self._ids.values()))

    def workbook(self) -> list[Sheet]:
        sheets = [self.summary(), self.hosts(), self.rounds(), self.gifts()]
        if self._is_corrected:
            self._reader.rows_to_read *= 2
            sheets.append(self.corrections())
        return sheets

    def summary(self) -> Sheet:
        _ = self._
        return Sheet(_("Summary"), {_("Reports"): 34, **{" " * n: _TIME for n in range(1, 10)}}, self._summary(), False)

    def hosts(self) -> Sheet:
        _, words = self._, self._words
        columns = {
            _("Host"): 36, _("Host id or account"): _ID, **dict.fromkeys(words.went.values(), _AMOUNT), _("Note"): 36,
            _("Earned"): _AMOUNT, _("Unowned"): _AMOUNT,
        }  # fmt: skip
        return Sheet(_("Hosts"), columns, self._hosts_with_earnings())

    def rounds(self) -> Sheet:
        _ = self._
        columns = {
            _("Live"): 6, _("Round"): 8, _("Card"): _NAME, _("Kind"): 16, _("Began"): _TIME, _("Ended"): _TIME,
            _("Result"): 30, _("Host"): _NAME, _("Side"): 8, _("Final votes"): _AMOUNT, _("Diamonds"): _AMOUNT,
            _("Note"): 50,
        }  # fmt: skip
        return Sheet(_("Rounds"), columns, self._all_rounds())

    def gifts(self) -> Sheet:
        _ = self._
        columns = {
            _("Time"): _TIME, _("Live"): 6, _("Round"): 8, _("Viewer"): _NAME, _("Username"): 18, _("Viewer id"): _ID,
            _("Gift"): 18, _("Gift id"): 9, _("Count"): 9, _("Diamonds"): _AMOUNT, _("Counted as"): 20, _("Host"): 18,
            _("Host id"): 18, _("Reason"): 36, _("Recipient"): 18, _("Recipient id"): _ID,
            _("Entry"): 8, _("Earned by"): _NAME,
            _("Corrected at"): _TIME, _("Corrected by"): 18, _("Why corrected"): 36,
            _("Sent"): _TIME, _("Sent in round"): 8, _("To be checked"): 36,
        }  # fmt: skip
        return Sheet(_("Gifts"), columns, self._gifts())

    def corrections(self) -> Sheet:
        _ = self._
        columns = {
            _("Corrected at"): _TIME, _("Corrected by"): 18, _("Why corrected"): 36, _("Live"): 6, _("Entry"): 8,
            _("Viewer"): _NAME, _("Gift"): 18, _("Diamonds"): _AMOUNT, _("Before"): _NAME, _("After"): _NAME,
        }  # fmt: skip
        return Sheet(_("Corrections"), columns, self._corrections())

    def _summary(self) -> Iterator[Row]:
        _, words, split = self._, self._words, self._statement.split
        if self._dated:
            yield _("From"), self._time(self._period.start)
            yield _("To"), self._time(self._period.end - 1)
        yield _("Time zone"), self._zone.key
        yield _("Exported"), self._time(self._now)
        yield ()
        yield _("Received"), split.received
        yield from zip(words.went.values(), (split.credited, split.unallocated, split.outside), strict=True)
        yield (words.before_tiktoks_share,)
        yield ()
        yield (
            _("Live"),
            _("TikTok room"),
            _("Began"),
            _("Ended"),
            _("Received"),
            *words.went.values(),
            _("Earned"),
            _("Unowned"),
        )
        for line in self._lives:
            live, split = line.live, line.split
            times = self._time(live.began_at), self._time(live.ended_at) or _("Still on")
            parts, unowned = (split.credited, split.unallocated, split.outside), self._unowned[live.number]
            note = [_("End time estimated")] if live.last_on_at else []
            yield self._name(live), live.room, *times, split.received, *parts, split.received - unowned, unowned, *note
        if self._outages:
            yield ()
            yield (_("Gifts sent while the link was down may be missing."),)
        for live, outage in self._outages:
            yield (
                self._name(live),
                None,
                *map(self._time, (outage.began_at, outage.ended_at)),
                words.outage(outage.cause),
            )
        yield ()
        yield _("Earned by hosts"), self._earnings.earned
        yield _("Unowned"), self._earnings.unowned

    def _hosts_with_earnings(self) -> Iterator[Row]:
        """Whoever has earnings and no other figure comes last."""
        _, earned = self._, dict(self._earnings.hosts)
        unowned = {taps.account: taps for taps, _host in self._earnings.unowned_by_account}
        for line, row in self._hosts(self._statement):
            taps = unowned.pop(line.who, None) if line.is_guest else None
            yield *row, 0 if line.is_guest else earned.pop(line.who, 0), taps.diamonds if taps else 0
        for id, diamonds in earned.items():
            yield self._roster[id].name, id, 0, 0, 0, None, diamonds, 0
        for taps in unowned.values():
            name = taps.name or taps.account if taps.account else _("No avatar tapped")
            yield name, taps.account, 0, 0, 0, None, 0, taps.diamonds

    def _hosts(self, statement: Statement) -> Iterator[tuple[Line, Row]]:
        """Each column adds up to its figure in the summary."""
        _, words = self._, self._words
        outside = {line.who: line for line in statement.outside if line.who and not line.is_guest}
        if for_no_host := sum(line.diamonds for line in statement.outside if not line.who or line.is_guest):
            outside[""] = Line("outside", "", "", for_no_host, 0, None)
        for line in statement.credited:
            meant = outside.pop(line.who, None) if line.who else None
            note = _("Then named %(name)s") % {"name": line.name} if line.name != line.name_now else None
            yield line, (words.who(line), line.who, line.diamonds, 0, meant.diamonds if meant else 0, note)
        for line in statement.unallocated:
            note = _("Now linked to %(name)s") % {"name": line.host.name} if line.host else None
            note = note or (_("Not on the wall") if line.who else None)
            yield line, (words.who(line), line.who, 0, line.diamonds, 0, note)
        for line in outside.values():
            yield line, (words.who(line), line.who, 0, 0, line.diamonds, None)

    def _all_rounds(self) -> Iterator[Row]:
        for line in self._lives:
            rows = self._rounds_now.get(line.live.number)
            if rows is None:
                with self._reader.snapshot() as db:
                    rows = self._rounds(ReportQueries(db, self._now), line.live)
            yield from rows

    def _rounds(self, queries: ReportQueries, live: StoredLive) -> list[Row]:
        _ = self._
        rows: list[Row] = []
        for line in queries.round_lines(live.number):
            round, words = line.round, self._words
            if round.opened_at < self._period.end and (round.closed_at or self._now) >= self._period.start:
                times = self._time(round.opened_at), self._time(round.closed_at)
                about = live.number, line.place, round.card.name, words.kinds[round.card.kind], *times
                result, statement = (
                    words.result(round, line.result),
                    queries.statement_of_round(live.number, round.number),
                )
                is_cut = round.opened_at < self._period.start or (round.closed_at or self._now) >= self._period.end
                note = _("Reaches past the chosen dates, and is shown whole") if is_cut else None
                rows += [(*about, result, *cells, note) for cells in self._in_round(line, statement)]
        return rows

    def _in_round(self, line: RoundLine, statement: Statement) -> Iterator[tuple[Cell, ...]]:
        """A row a slot. A host's diamonds stand beside their first slot, or in a row of their own if they left."""
        words = self._words
        credited = {share.who: share for share in statement.credited}
        for placing in line.result.placings:
            share = credited.pop(line.round.card.slots[placing.place - 1].host or "", None)
            yield (
                words.slot(placing),
                words.sides.get(placing.side or ""),
                placing.votes,
                share.diamonds if share else 0,
            )
        for share in credited.values():
            yield share.name or words.who(share), None, None, share.diamonds
        yield words.went["unallocated"], None, None, statement.split.unallocated

    def _gifts(self) -> Iterator[Row]:
        words = self._words
        unlisted = self._statement.split.received
        for live, ids in self._ids.items():
            with self._reader.snapshot() as db:
                places, numbers = lives.places_of_rounds(db, live), EntryNumbers(db, live)
            for entry, made in self._reader.rows(live, ids, self._with_corrections):
                unlisted -= entry.diamonds
                earners = words.earners(entry.earnings_with(made[-1].hosts if made else None), self._roster)
                yield (
                    self._time(entry.at), live, places.get(entry.round, len(places) + 1) if entry.round else None,
                    entry.viewer_name, entry.viewer_handle, entry.viewer, entry.gift_name, str(entry.gift),
                    entry.count, entry.diamonds, words.went_of(entry), entry.host_name, entry.host,
                    words.reason(entry), entry.recipient_name, entry.recipient,
                    numbers.number_of(entry.id), earners, *(self._signed(made[-1]) if made else (None, None, None)),
                    self._time(entry.sent), self._place_sent_in(entry, places), words.flags(entry),
                )  # fmt: skip
        if unlisted and self._statement.split.received <= _EXACT:
            raise LiveDeleted

    def _place_sent_in(self, entry: Entry, places: dict[int, int]) -> int | None:
        if entry.sent is None:
            return None
        with self._reader.snapshot() as db:
            round = ReportQueries(db, self._now).round_sent_in(entry)
        return places.get(round, len(places) + 1) if round else None

    def _corrections(self) -> Iterator[Row]:
        for live, ids in self._ids.items():
            with self._reader.snapshot() as db:
                numbers = EntryNumbers(db, live)
            for entry, history in self._reader.rows(live, ids, self._only_corrected):
                states = [entry.earnings_with(hosts) for hosts in (None, *(made.hosts for made in history))]
                gift = live, numbers.number_of(entry.id), entry.viewer_name, entry.gift_name, entry.diamonds
                for made, change in zip(history, pairwise(states), strict=True):
                    yield *self._signed(made), *gift, *(self._words.earners(state, self._roster) for state in change)

    def _with_corrections(self, db: Connection, ids: range) -> list[tuple[Entry, list[Correction]]]:
        made = corrections_by_row(db, ids, self._latest_correction)
        return [(entry, made.get(entry.id, [])) for entry in entries.in_period(db, ids, self._period)]

    def _only_corrected(self, db: Connection, ids: range) -> list[tuple[Entry, list[Correction]]]:
        made, period = corrections_by_row(db, ids, self._latest_correction), self._period
        return [
            (entry, made[entry.id])
            for entry in entries.at_rows(db, list(made))
            if period.start <= entry.at < period.end
        ]

    def _signed(self, made: Correction) -> tuple[Cell, ...]:
        return self._time(made.at), made.made_by, made.reason

    def _name(self, live: StoredLive) -> str:
        return f"Live {live.number}" + (f" · @{live.handle}" if live.handle else "")

    def _time(self, moment: int | None) -> datetime | None:
        return None if moment is None else local(moment, self._zone)
