"""Whatever happens in a show, every report agrees with the ledger and the counter, and every log replays to it."""

import json
import random
from collections import Counter
from contextlib import closing, suppress
from datetime import timedelta
from functools import partial

import msgspec
import pytest
from msgspec.structs import replace
from sqlalchemy import select

from app import SCRIPT_GAMES, open_show
from connectors.script.player import play_file
from games.refusal import Refused
from games.wall.kinds import KINDS
from games.wall.standing import look as look_of
from games.wall.state import Gift
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.live.events import Comment, LiveBegan, LiveEnded, Person
from services.reports.calendar import Dates, local
from services.reports.exports.log import log_lines
from services.reports.exports.reading import ExportSource
from services.reports.use_cases import Reports
from services.wall.card_step import CardStep
from services.world import World
from storage.live.tables import lives
from storage.reports.sums import Split, top_supporters_in
from storage.wall.tables import corrections, ledger
from tests.support.show import START

HOSTS = ["Ayu", "Budi", "Citra", "Dewi"]
ACCOUNTS = ["801", "802", "803", "804"]


class RandomShow:
    def __init__(self, world, seed):
        self.rng, self.world, self.services = random.Random(seed), world, open_show(world)
        self.counter, self.reports = self.services.counter, Reports(self.services)
        self.counted = {}  # The counter's own totals of each live.
        self.earned = {}

    def step(self):
        acts = {self.gifts: 10, self.wait: 6, self.control: 6, self.card: 3, self.live: 3, self.tidy: 1}
        acts |= {self.night_control: 4, self.comment: 2, self.correct: 2, self.restore_slot: 1}
        (act,) = self.rng.choices(list(acts), list(acts.values()))
        with suppress(Refused):
            act()
        self.note_totals()

    def note_totals(self):
        self.world.loop.sync()
        if live := self.counter.wall.live:
            self.counted[live.number] = {"received": live.received, "outside": live.outside, "hosts": {**live.credited}}
            self.earned[live.number] = {**live.earned}

    def gifts(self):
        rng = self.rng
        for _ in range(rng.randint(1, 5)):
            gift = Gift(
                rng.choice([None, str(rng.randrange(1, 150))]),
                f"v{rng.randrange(3)}",
                rng.randint(1, 6),
                rng.choice([0, 1, 5, 99]),
                rng.randint(1, 9),
                rng.choice([None, "c1", "c2"]),
                end=rng.random() < 0.2,
                to=rng.choice([None, None, None, "900", *ACCOUNTS]),
                sent=self.world.clock.now() - rng.randrange(20_000) if rng.random() < 0.2 else None,
            )
            self.world.loop.post(partial(self.counter.receive, gift=gift))

    def wait(self):
        pause = self.rng.choice([1, 777, 3_000, 9_999, 10_000, 14_321, 14_321, 40_000_000])
        self.world.clock.move_to(self.world.clock.now() + pause)

    def control(self):
        self.services.control(self.rng.choice(["start", "start", "start", "pause", "resume", "resume", "end", "reset"]))

    def night_control(self):
        action = self.rng.choice(["next", "next", "stage", "extend", "eliminate", "revive"])
        self.services.control(action, slot=f"s{self.rng.randrange(4)}", seconds=self.rng.choice([1, 30]))

    def comment(self):
        self.services.play(Comment(Person(f"v{self.rng.randrange(3)}"), self.rng.choice(HOSTS).upper()))

    def correct(self):
        rng, ids = self.rng, list(self.services.roster.view)
        hosts, entry = rng.choice([None, rng.choices(ids, k=rng.randrange(4) if ids else 0)]), rng.randint(1, 6)
        self.world.loop.call(lambda batch: self.services.corrections.assign_in_latest_live(batch, entry, hosts, "x"))

    def restore_slot(self):
        self.world.loop.call(partial(self.counter.restore_slot, id=f"s{self.rng.randrange(4)}"))

    def card(self):
        rng, id = self.rng, self.rng.choice("AAAB")
        stored = self.services.cards.view.get(id)
        kind = stored.card.kind if stored else rng.choice(list(KINDS))
        accounts = dict(zip(HOSTS, rng.sample([*ACCOUNTS, None], 4), strict=True))
        slots = []
        for n in rng.sample(range(4), rng.randint(2, 4)):
            host, side = rng.choice([HOSTS[n], HOSTS[n], rng.choice(HOSTS), None]), ("left", "right")[len(slots) % 2]
            slots.append({"id": f"s{n}", "gift": n + 1, "host": host, "account": accounts.get(host), "side": side})
        step = {"name": id, "kind": kind, "slots": slots, "duration": rng.choice([20, 60, 86_400]), "idle": 3}
        choices = {"mode": ["timed", "timed", "unlimited"], "decay": ["none", "reset", "fade"], "grace": [0, 5]}
        choices |= {"carry": [False, True], "comments": [False, True]}
        step |= {name: rng.choice(values) for name, values in choices.items() if name in KINDS[kind].settings}
        self.services.put_card(msgspec.convert(step, CardStep))

    def live(self):
        rng = self.rng
        if self.counter.wall.live_on and rng.random() < 0.8:
            self.services.play(LiveEnded())
            return
        if self.counter.wall.live_on:  # Or its waiting combos would settle as the next begins, and not be noted.
            self.world.clock.move_to(self.world.clock.now() + 10_000)
            self.note_totals()
        else:
            for action in ["reset", "start", "extend", "next", "pause", "resume"][: rng.randrange(7)]:
                with suppress(Refused):
                    self.services.control(action, seconds=7)
                self.world.clock.move_to(self.world.clock.now() + rng.randrange(8_000))
        room, owner = rng.choice("123"), rng.choice([None, "900"])
        self.services.play(LiveBegan(room, Person(owner) if owner else None))

    def tidy(self):
        """What no script step can say: a host renamed, a card deleted, a crash."""
        rng, services, on_air = self.rng, self.services, self.counter.wall.card
        if services.roster.view:
            host = replace(rng.choice(list(services.roster.view.values())), name=rng.choice(HOSTS), account="801")
            services.loop.call(lambda batch: self.counter.store_host(batch, host))
        for id in services.cards.view:
            if id != on_air.id:
                services.loop.call(partial(services.cards.delete, id=id))
        services.loop.reload()


@pytest.fixture
def random_show(request):
    with closing(World(None, Hub(), ScriptedClock(START))) as world:
        yield RandomShow(world, request.param)


def assert_log_replays(show, number, path):
    with closing(ExportSource(show.world.database.path)) as reader:
        lines = list(log_lines(reader, number))
    path.write_text("\n".join(lines), "utf-8")
    with show.reports.queries() as queries:
        report = queries.on_live(number)
    split = report.statement.split
    totals = {"received": split.received, "outside": split.outside, "hosts": report.statement.hosts}

    (look,) = play_file(str(path), SCRIPT_GAMES)  # A refused step would be printed too.

    assert {key: look[key] for key in totals} == totals == show.counted[number]
    earnings = {"earned": report.earnings.hosts, "unowned": report.earnings.unowned}
    assert {key: look[key] for key in totals | earnings} == totals | earnings == json.loads(lines[-1])["expect"]
    assert look["earned"] == show.earned[number]


@pytest.mark.parametrize("random_show", range(25), indirect=True)
def test_the_log_of_any_live_replays_to_its_report(random_show, tmp_path):
    for step in range(1, 151):
        random_show.step()
        if step % 50 == 0 and (live := random_show.counter.wall.live_on):
            assert_log_replays(random_show, live.number, tmp_path / "log.jsonl")
    assert random_show.counted
    for number in random_show.counted:
        assert_log_replays(random_show, number, tmp_path / "log.jsonl")


def split_of(rows):
    sums = Counter()
    for row in rows:
        sums["outside" if row.round is None else "unallocated" if row.slot is None else "credited"] += row.diamonds
    return Split(**sums)


def assert_agrees(report, rows):
    hosts = Counter()
    for row in rows:
        hosts[row.host] += row.diamonds if row.round and row.host else 0
    assert report.statement.split == sum(report.series.splits, Split()) == split_of(rows)
    assert report.statement.hosts == +hosts


def assert_top_supporters(supporters, rows):
    given = Counter()
    for row in rows:
        given[row.viewer] += row.diamonds
    assert [supporter.diamonds for supporter in supporters] == sorted(given.values(), reverse=True)


@pytest.mark.parametrize("random_show", range(100, 110), indirect=True)
def test_every_report_agrees_with_the_ledgers_own_rows(random_show):
    random_show.reports.choose_zone(random_show.rng.choice(["Asia/Kathmandu", "America/St_Johns", "Asia/Jakarta"]))
    for _ in range(250):
        random_show.step()

    with random_show.reports.queries() as queries:
        rows = queries.db.execute(select(ledger)).all()
        assert rows
        for number in queries.db.scalars(select(lives.c.number)).all():
            report, of_live = queries.on_live(number), [row for row in rows if row.live == number]
            assert_agrees(report, of_live)
            assert_top_supporters(report.supporters, of_live)
            assert sum(line.split.received for line in report.rounds) == sum(r.diamonds for r in of_live if r.round)
            for line in report.rounds:
                of_round = [row for row in rows if row.round == line.round.number]
                assert_agrees(queries.on_round(line.round.number), of_round)
                assert_top_supporters(queries.on_round(line.round.number).supporters, of_round)
        for first in {local(row.at, queries.zone).date() for row in rows}:
            for last in (first, first + timedelta(days=1), first + timedelta(days=99)):
                within = [row for row in rows if first <= local(row.at, queries.zone).date() <= last]
                report = queries.on_dates(Dates(first, last))
                assert_agrees(report, within)
                assert report.earnings.earned + report.earnings.unowned == split_of(within).received
                assert_top_supporters(top_supporters_in(queries.db, report.dates.period(queries.zone)), within)


@pytest.mark.parametrize("random_show", range(200, 208), indirect=True)
def test_earned_and_unowned_make_up_what_was_received_through_gifts_edits_corrections_and_restarts(random_show):
    for _ in range(120):
        random_show.step()
        standing, live = random_show.services.view.standing, random_show.counter.wall.live
        with random_show.world.database.reading() as db:
            rows = db.execute(select(ledger).where(ledger.c.live == (live.number if live else 0))).all()
            standing_corrections = {c.row: c.hosts for c in db.execute(select(corrections).order_by(corrections.c.id))}
        recount = Counter()
        for row in rows:
            assigned = standing_corrections.get(row.id)
            hosts = list(dict.fromkeys(json.loads(assigned))) if assigned else [row.earner]
            for place, host in enumerate(hosts or [None]):
                recount[host] += len(range(place, row.diamonds, len(hosts) or 1))  # Dealt out one at a time.
        printed = look_of(standing, 0)
        assert (printed["unowned"], printed["earned"]) == (recount.pop(None, 0), dict(+recount))
        assert printed["unowned"] + sum(printed["earned"].values()) == sum(row.diamonds for row in rows)
