"""The server's half of `siege_battle`: two armies, a session that is on, and stopwatches."""

import statistics
import time
from contextlib import closing

from flask import session
from flask_wtf.csrf import generate_csrf

from blueprints.siege.participants import LOGIN
from games.siege import commands, movement, settings
from games.siege.settings import WEEK, SiegeSettings
from runtime.clock import RealClock, ScriptedClock, system_time
from runtime.hub import Hub
from services.siege.accounts import Accounts
from services.siege.realm import RealRealm
from services.world import DATABASE_NAME, World
from storage.documents import Document
from storage.siege.accounts import Account
from tests.support.perang import arrange, state_of
from tests.support.show import Show

BANNER = (21, 20)
PACER = "Pacer"  # Walks a column a second along the top row, so that a screen can tell which second it has.


def percentiles(seconds):
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return f"p50 {cuts[9] * 1000:6.1f}  p95 {cuts[18] * 1000:6.1f}  max {max(seconds) * 1000:6.1f} ms"


def muster(state, names):
    def do(name, *lines):
        for line in lines:
            commands.run(state, movement.find_player(state, name), line)

    movement.enrol(state, PACER, (0, 0))
    for army, town, home in ((names[0::2], "Aceh", (30, 20)), (names[1::2], "Cepu", (20, 20))):
        king, *soldiers = army
        for number, name in enumerate(army):
            movement.arrive(state, movement.enrol(state, name, (22 + number % 6, 16 + number % 9) if number else home))
        do(king, f"/t new {town}", "/sw town togglepeaceful", f"/n new {town}Raya")
        for name in soldiers:
            do(king, f"/t invite {name}")
            do(name, f"/t join {town}")
            do(king, f"/n rank add {name} private")
    movement.teleport(movement.find_player(state, names[0]), BANNER)
    do(names[0], "/banner")


def sign_up(show, name):
    """The headers of a logged-in browser, without the minutes that hashing everyone's password would take."""
    account, accounts = Account(name.casefold(), name, name, "", "stamp"), show.part(Accounts)
    show.part(World).loop.call(lambda batch: accounts._write(batch, account))
    with show.app.test_request_context():
        session[LOGIN], token = [account.key, account.stamp], generate_csrf()
        cookie = show.app.session_interface.get_signing_serializer(show.app).dumps(dict(session))
    return {"Cookie": f"{show.app.config['SESSION_COOKIE_NAME']}={cookie}", "X-CSRFToken": token}


def time_each_second(show, measured):
    loop = show.part(World).loop
    commit = loop._commit

    def timed(jobs, until):
        began, column = time.monotonic(), state_of(show).players["pacer"].cell[0]
        commit(jobs, until)
        state = state_of(show)
        if (reached := state.players["pacer"].cell[0]) != column:
            measured["seconds"].append(time.monotonic() - began)
            measured["due_at"][reached] = time.monotonic() - (show.clock.now() - state.now) / 1000
            measured["cpu"] = time.process_time() - measured.setdefault("cpu_before", time.process_time())

    loop._commit = timed


def time_bare_commits(show):
    note, spans = Document("bench", int), []
    for number in range(40):
        began = time.monotonic()
        show.part(World).loop.call(lambda batch, number=number: note.write(batch.db, number))
        spans.append(time.monotonic() - began)
    return spans


def time_idle_week(path, now):
    with closing(World(path, Hub(), ScriptedClock(now + WEEK))) as world:
        began = time.monotonic()
        realm = RealRealm(world)
        world.loop.sync()
        span = time.monotonic() - began
        assert realm.snapshot.state.sieges["cepu"].winner
        return span


def prepare(data, players):
    """Stores a world whose first session has just begun. Returns the players' logins, and that moment."""
    names = [f"Prajurit{number}" for number in range(players)]
    thursday = settings.next_thursday(SiegeSettings(), system_time())
    with Show(data, ScriptedClock(thursday)) as show:
        arrange(show, lambda state: muster(state, names))
        logins = {name: sign_up(show, name) for name in (PACER, *names)}
        first_session = state_of(show).sieges["cepu"].starts[0]
        show.advance((first_session - show.clock.now()) / 1000)
    return logins, first_session


def serve(pipe, folder, players):
    logins, first_session = prepare(folder / "data", players)
    with Show(folder / "data", RealClock(not_before=first_session)) as show:
        measured = {"seconds": [], "due_at": {}, "bare_commits": time_bare_commits(show)}
        time_each_second(show, measured)
        pipe.send((show.port, logins))
        pipe.recv()
        siege = state_of(show).sieges["cepu"]
        measured["kills"] = (siege.points("attack") + siege.points("defence")) // siege.kill_points
    pipe.send({**measured, "idle_week": time_idle_week(folder / "data" / DATABASE_NAME, show.clock.now())})
