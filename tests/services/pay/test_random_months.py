"""Whatever the owner does, corrections neither make nor lose a diamond, and a locked payroll never changes."""

import random
from collections import Counter
from contextlib import closing, suppress
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

import msgspec
import pytest
from msgspec.structs import replace

from app import SCRIPT_GAMES, open_show
from connectors.script.player import play_file
from games.pay.payslip import Adjustment
from games.pay.schemes import Scheme, Tier
from games.refusal import Refused
from games.wall.state import Gift
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.live.events import LiveBegan, LiveEnded
from services.pay.payrolls import fingerprint, pay_period, worked_out
from services.pay.use_cases import Pay
from services.reports.assigning import Assignment, select_gifts
from services.reports.calendar import DAY, Dates
from services.reports.exports.log import log_lines
from services.reports.exports.reading import ExportSource
from services.reports.use_cases import Reports
from services.wall.card_step import CardStep
from services.world import World
from storage.reports import earnings, entries, lives
from storage.reports.entries import Search
from storage.reports.lives import Period
from tests.support.show import START, card

HOSTS = ["Ayu", "Budi", "Citra"]
ALL_TIME = Period(0, 2 * START)
WHOLE = Dates(date(2027, 1, 10), date(2027, 3, 31))


class Studio:
    def __init__(self, world, seed):
        self.rng, self.world, self.show = random.Random(seed), world, open_show(world)
        self.reports, self.pay = Reports(self.show), Pay(self.show)
        self.decisions, self.frozen, self.done = [], {}, Counter()
        self.show.put_card(msgspec.convert(card(*HOSTS, mode="unlimited"), CardStep))

    def run(self, steps, **weights):
        for name in self.rng.choices(list(weights), list(weights.values()), k=steps):
            try:
                getattr(self, name)()
                self.done[name] += 1
            except Refused as refusal:
                self.done[refusal.code] += 1
            yield name

    def some_day(self):
        return date(2027, 1, 14) + timedelta(self.rng.randrange(12))

    def gifts(self):
        rng, clock = self.rng, self.world.clock
        if not self.show.lives.on:
            self.show.play(LiveBegan(str(clock.now()), None))
        for _ in range(4):
            clock.move_to(clock.now() + rng.randrange(1, 8_000_000))
            sticker, to = rng.choice([5655, 5269, 1, 1]), rng.choice([None, "802", "777"])
            gift = Gift(None, str(rng.randrange(99)), sticker, rng.choice([1, 2, 1000]), to=to)
            self.show.loop.post(partial(self.show.counter.receive, gift=gift))
        self.show.loop.sync()
        if rng.random() < 0.4:
            self.show.play(LiveEnded())

    def correct(self):
        rng = self.rng
        search = rng.choice([Search(only="unowned"), Search(earner=rng.choice(HOSTS)), Search(row=rng.randrange(30))])
        with self.reports.queries() as queries:
            found = select_gifts(queries.db, search, queries.roster)
        way, hosts = rng.choice(["hosts", "hosts", "nobody", "own"]), rng.choices(HOSTS, k=3)
        assignment = Assignment(str(rng.random()), way, hosts, "Why not", "")
        self.decisions.append(self.reports.assigner.assign(search, assignment, (len(found.matches), found.diamonds)).id)

    def undo(self):
        self.reports.assigner.undo(self.rng.choice(self.decisions or ["none"]), "Undone", "")

    def terms(self):
        rng, host = self.rng, self.rng.choice(HOSTS)
        scheme = Scheme(
            rng.choice(["", host]), self.some_day(), 7, Decimal("62.5"), Decimal(rng.randint(1, 99)), (Tier(9, 5),)
        )
        with suppress(Refused):
            self.pay.save_scheme(scheme)
        self.reports.choose_zone(rng.choice(["Asia/Jakarta", "Asia/Kathmandu", "America/St_Johns"]))
        self.pay.set_day_begins(rng.randrange(24))
        renamed = replace(self.show.roster.view[host], name=f"{host} {rng.randrange(99)}")
        self.show.loop.call(partial(self.show.counter.store_host, host=renamed))
        self.pay.set_worked(host, self.some_day(), rng.random() < 0.5)
        self.pay.adjust(Adjustment(str(rng.random()), host, self.some_day(), "Note", diamonds=rng.choice([-3, 301])))

    def delete(self):
        self.reports.eraser.delete_live(self.rng.randint(1, 6))

    def lock(self):
        first = self.some_day()
        dates = Dates(first, first + timedelta(self.rng.randrange(3)))
        with self.reports.queries() as queries:
            payroll = pay_period(queries.db, dates).payroll
        self.pay.lock(dates, fingerprint(payroll), "")
        self.frozen.setdefault(dates, payroll)


@pytest.fixture(params=range(4))
def studio(request):
    with closing(World(None, Hub(), ScriptedClock(START))) as world:
        yield Studio(world, request.param)


def test_corrections_neither_make_nor_lose_a_diamond_and_replay_from_the_log(studio, tmp_path):
    for _ in studio.run(50, gifts=2, correct=3, undo=1):
        with studio.reports.queries() as queries:
            rows = entries.in_period(queries.db, range(10_000), ALL_TIME)
            report = queries.earnings_of(ALL_TIME)
        assert report.hosts == sum((Counter(row.earnings) for row in rows), Counter())
        assert report.earned + report.unowned == sum(row.diamonds for row in rows)
    assert studio.done["correct"] > 5 < studio.done["gifts"]

    with studio.reports.queries() as queries, closing(ExportSource(studio.world.database.path)) as source:
        for live in lives.lives_in(queries.db, ALL_TIME):
            (tmp_path / "log").write_text("\n".join(log_lines(source, live.number)), "utf-8")
            (look,) = play_file(str(tmp_path / "log"), SCRIPT_GAMES)
            report = queries.earnings_of(live.number)
            assert (look["earned"], look["unowned"]) == (report.hosts, report.unowned)

    for decision in studio.rng.sample(studio.decisions, len(studio.decisions)):
        studio.reports.assigner.undo(decision, "Undone", "")
    with studio.reports.queries() as queries:
        assert {row.assigned for row in entries.in_period(queries.db, range(10_000), ALL_TIME)} == {None}


def test_a_locked_payroll_never_changes_and_no_gift_falls_between_periods(studio):
    for _ in studio.run(60, gifts=6, correct=3, undo=1, terms=4, delete=1, lock=2):
        with studio.reports.queries() as queries:
            assert {dates: pay_period(queries.db, dates).payroll for dates in studio.frozen} == studio.frozen
    assert studio.frozen
    assert studio.done["locked"]

    with studio.reports.queries() as queries:
        received = sum(earnings.by_host(queries.db, ALL_TIME).values())
        for dates, payroll in studio.frozen.items():
            before = worked_out(queries.db, Dates(WHOLE.first, dates.first - DAY))
            after = worked_out(queries.db, Dates(dates.last + DAY, WHOLE.last))
            within = sum(earnings.by_host(queries.db, Period(payroll.edges[0], payroll.edges[-1])).values())
            assert before.received + within + after.received == received
