"""The reports on a range of dates, a live and a round."""

from collections import Counter
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from games.wall.state import Wall
from services.hosts.roster import sole_holders
from services.reports import calendar, series
from services.reports.calendar import Dates
from services.reports.results import Result, open_round, result_of
from services.reports.series import Series
from services.reports.statement import Earnings, Statement, statement_of
from storage.database import last_write
from storage.hosts.roster import load_hosts
from storage.reports import earnings, entries, lives, sums
from storage.reports.lives import Outage, Period, StoredLive, StoredRound
from storage.reports.sums import Split, Supporter
from storage.reports.totals import NOBODY
from storage.wall import memory
from storage.wall.history import Entry

LIVES_A_PAGE = 20
ROUNDS_A_PAGE = 50


class Paging(Struct, frozen=True):
    page: int  # From 1.
    size: int
    total: int

    @property
    def skip(self) -> int:
        return (self.page - 1) * self.size

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // self.size))


class LiveLine(Struct, frozen=True):
    live: StoredLive
    split: Split  # Within the dates asked for.
    cut: bool  # It reaches past those dates.
    rounds: int
    outages: int


class RoundLine(Struct, frozen=True):
    round: StoredRound
    place: int | None  # In its live, from 1.
    result: Result
    split: Split
    ended_in_gap: bool = False  # Gifts sent before its end may be missing from its result.


class DatesReport(Struct, frozen=True):
    dates: Dates
    earnings: Earnings
    statement: Statement
    series: Series
    lives: list[LiveLine]  # Newest first.
    paging: Paging
    rounds_with_no_live: list[RoundLine]
    flagged: int


class LiveReport(Struct, frozen=True):
    live: StoredLive
    earnings: Earnings
    statement: Statement
    series: Series
    rounds: list[RoundLine]
    paging: Paging
    supporters: list[Supporter]
    outages: list[Outage]
    waiting: int  # Diamonds of combos that have not settled, and are in no total yet.
    flagged: int


class RoundReport(Struct, frozen=True):
    line: RoundLine
    live: StoredLive | None
    statement: Statement
    series: Series | None
    supporters: list[Supporter]
    outages: list[Outage]

    @property
    def changed_hands(self) -> bool:
        """Whether some host's votes differ from their diamonds. Without decay, only an edit does that."""
        round, votes = self.line.round, Counter[str]()
        for slot in round.card.slots:
            votes[slot.host or ""] += round.votes[slot.id]
        return +votes != Counter({line.who: line.diamonds for line in self.statement.credited})


class ReportQueries:
    """One snapshot of everything recorded, so that the figures of a live in progress agree with each other."""

    def __init__(self, db: Connection, now: int) -> None:
        self.db, self.now = db, max(now, last_write(db))  # The snapshot may be a moment newer.
        self.zone = calendar.zone_of(db)
        self.roster = load_hosts(db)

    def all_dates(self) -> Dates | None:
        moments = lives.first_and_last_moment(self.db, self.now)
        return Dates(*(calendar.local(moment, self.zone).date() for moment in moments)) if moments else None

    def on_dates(self, dates: Dates, page: int = 1) -> DatesReport:
        period = dates.period(self.zone)
        found = lives.lives_in(self.db, period)[::-1]
        paging = _paging(page, LIVES_A_PAGE, len(found))
        unattached = lives.rounds_with_no_live(self.db, period, LIVES_A_PAGE)
        return DatesReport(
            dates,
            self.earnings_of(period),
            self.statement_of_period(period),
            series.of_dates(self.db, self.zone, dates),
            self.live_lines(found[paging.skip :][:LIVES_A_PAGE], period),
            paging,
            [RoundLine(round, None, result_of(round), Split()) for round in unattached],
            entries.count_flagged(self.db, period),
        )

    def on_live(self, number: int, page: int = 1) -> LiveReport | None:
        live = lives.find_live(self.db, number)
        if live is None:
            return None
        paging = _paging(page, ROUNDS_A_PAGE, self._count_rounds([number])[number])
        combos = self._wall.combos.values() if live.ended_at is None else ()
        return LiveReport(
            live,
            self.earnings_of(number),
            self.statement_of_live(number),
            series.of_live(self.db, self.zone, number, None, live.began_at, self._until(live.ended_at)),
            self.round_lines(number, paging.skip, ROUNDS_A_PAGE),
            paging,
            sums.top_supporters(self.db, number),
            lives.outages_of(self.db, number),
            waiting=sum((combo.count - combo.settled) * combo.first.diamonds for combo in combos),
            flagged=entries.count_flagged(self.db, number),
        )

    def on_round(self, number: int) -> RoundReport | None:
        still_open = self._open_round
        round = still_open if still_open and still_open.number == number else lives.find_round(self.db, number)
        if round is None:
            return None
        if round.live is None:
            return RoundReport(
                RoundLine(round, None, result_of(round), Split()), None, Statement([], [], []), None, [], []
            )
        live = lives.find_live(self.db, round.live)
        if live is None:  # It is being deleted.
            return None
        statement = self.statement_of_round(live.number, number)
        outages = lives.outages_of(self.db, live.number)
        line = _round_line(round, lives.place_in_live(self.db, live.number, number), statement.split, live, outages)
        start, end = round.opened_at, self._until(line.round.closed_at)
        return RoundReport(
            line,
            live,
            statement,
            series.of_live(self.db, self.zone, live.number, number, start, end),
            sums.top_supporters(self.db, live.number, number),
            [outage for outage in outages if outage.began_at <= end and self._until(outage.ended_at) >= start],
        )

    def earnings_of(self, of: int | Period) -> Earnings:
        """A live or a period."""
        hosts, holders = earnings.by_host(self.db, of), sole_holders(self.roster)
        hosts.pop(NOBODY, None)
        return Earnings(hosts, [(taps, holders.get(taps.account)) for taps in earnings.unowned_in(self.db, of)])

    def statement_of_period(self, period: Period) -> Statement:
        return statement_of(sums.shares_of_period(self.db, period), self.roster)

    def statement_of_live(self, live: int) -> Statement:
        return statement_of(sums.shares_of_live(self.db, live), self.roster)

    def statement_of_round(self, live: int, round: int) -> Statement:
        return statement_of(sums.shares_of_round(self.db, live, round), self.roster)

    def live_lines(self, found: list[StoredLive], period: Period) -> list[LiveLine]:
        numbers = [live.number for live in found]
        splits, rounds = sums.splits_by_live(self.db, period, numbers), self._count_rounds(numbers)
        outages = lives.count_outages(self.db, numbers)
        return [
            LiveLine(
                live,
                splits.get(live.number, Split()),
                cut=live.began_at < period.start or self._until(live.ended_at) >= period.end,
                rounds=rounds[live.number],
                outages=outages.get(live.number, 0),
            )
            for live in found
        ]

    def round_lines(self, live: int, skip: int = 0, most: int | None = None) -> list[RoundLine]:
        rounds = lives.rounds_of(self.db, live, skip, most)
        if self._open_round and self._open_round.live == live and len(rounds) != most:
            rounds.append(self._open_round)
        splits = sums.splits_by_round(self.db, live)
        of, outages = lives.find_live(self.db, live), lives.outages_of(self.db, live)
        return [
            _round_line(round, place, splits.get(round.number, Split()), of, outages)
            for place, round in enumerate(rounds, skip + 1)
        ]

    def round_sent_in(self, entry: Entry) -> int | None:
        """For a gift that was recovered after a gap."""
        if entry.sent is None:
            return None
        still_open = self._open_round
        if still_open and still_open.live == entry.live and still_open.opened_at <= entry.sent:
            return still_open.number
        return lives.round_open_at(self.db, entry.live, entry.sent)

    @cached_property
    def _wall(self) -> Wall:
        return memory.load_wall(self.db)

    @cached_property
    def _open_round(self) -> StoredRound | None:
        return open_round(self._wall, self.roster, self.now)

    def _count_rounds(self, among: list[int]) -> dict[int, int]:
        saved, open_in = lives.count_rounds(self.db, among), self._open_round and self._open_round.live
        return {live: saved.get(live, 0) + (live == open_in) for live in among}

    def _until(self, ended_at: int | None) -> int:
        return self.now if ended_at is None else ended_at


def _round_line(round: StoredRound, place: int, split: Split, live: StoredLive | None, gaps: list[Outage]) -> RoundLine:
    closed_at = round.closed_at
    if live and live.last_on_at and closed_at == live.closed_at:  # It was left open, and ends with its live.
        round = replace(round, closed_at=max(round.opened_at, live.last_on_at))
    ended_in_gap = closed_at is not None and any(gap.covers(closed_at) for gap in gaps)
    return RoundLine(round, place, result_of(round), split, ended_in_gap)


def _paging(page: int, size: int, total: int) -> Paging:
    return Paging(max(1, min(page, Paging(1, size, total).pages)), size, total)
