"""Every diamond received is recorded exactly once, whatever else happens."""

from contextlib import closing, suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from app import open_show
from connectors.script.wall import Script
from games.refusal import Refused
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.world import World
from storage.wall.tables import ledger

PRICES = {1: 1, 2: 5, 3: 30, 4: 0}
ACCOUNTS = {"Ayu": "801", "Budi": "802"}


def card_step(name, slots, mode, decay):
    slots = [
        {"id": id, "gift": n + 1, "host": h, "account": ACCOUNTS.get(h)} for n, (id, h) in enumerate(slots.items())
    ]
    return {"do": "card", "name": name, "slots": slots, "mode": mode, "decay": decay, "idle": 3, "duration": 25}


one_of = st.sampled_from
gift_steps = st.fixed_dictionaries(
    {
        "do": st.just("gift"),
        "id": st.none() | st.integers(1, 40).map(str),
        "viewer": one_of(["rina", "sari"]),
        "gift": one_of(list(PRICES)),
        "count": st.integers(1, 9),
        "combo": one_of([None, "k", "k", "j"]),
        "end": st.booleans(),
        "to": one_of([None, None, "801", "777"]),
        "sent": one_of([None, None, None, 0, 20]),
    }
).map(lambda step: step | {"diamonds": PRICES[step["gift"]]})
card_steps = st.builds(
    card_step,
    one_of(["Malam", "Malam", "Final"]),
    st.dictionaries(one_of("abc"), one_of([None, *ACCOUNTS])),
    one_of(["timed", "unlimited"]),
    one_of(["none", "reset", "fade"]),
)
other_steps = one_of(
    [{"do": do} for do in ("start", "start", "pause", "resume", "end", "reset", "live_end", "restart", "restart")]
    + [{"do": "live", "room": room} for room in ("r1", "r1", "r2")]
)
any_step = one_of([gift_steps] * 5 + [card_steps, other_steps, other_steps, other_steps]).flatmap(lambda kind: kind)
scripts = st.lists(st.tuples(one_of([0, 0, 1, 4, 10]), any_step), min_size=25, max_size=60)
OPENING = [
    (0, card_step("Malam", {"a": "Ayu", "b": "Budi"}, "timed", "none")),
    (0, {"do": "live", "room": "r1"}),
    (0, {"do": "start"}),
]


def play(script, restarts):
    """What `look` gave after each step, and the ledger."""
    clock, looks = ScriptedClock(), []
    with closing(World(None, Hub(), clock)) as world:
        wall = Script(open_show(world))
        for seconds, step in script:
            clock.move_to(clock.now() + seconds * 1000)
            with suppress(Refused):
                if step["do"] != "restart":
                    wall.play(step["do"], step)
                elif restarts:
                    world.loop.reload()
            looks.append(wall.look())
        with world.database.reading() as db:
            return looks, db.execute(select(ledger)).all()


def diamonds_sent(script):
    """For each live, from the messages alone."""
    lives, room, on, seen, now, ends, earlier_end = [], None, False, set(), 0, {}, -1
    for n, (seconds, step) in enumerate(script):
        now += seconds
        if on:
            ends[room] = now
        if step["do"] == "live" and step["room"] != room:
            room, seen, earlier_end = step["room"], set(), ends.get(step["room"], -1)
            lives.append({})
        on = {"live": True, "live_end": False}.get(step["do"], on)
        if step["do"] != "gift" or not on or step["id"] in seen:
            continue
        if step["sent"] is None or step["sent"] > earlier_end:
            seen |= {step["id"]} - {None}
            worth_by_recipient = lives[-1].setdefault((step["viewer"], step["gift"], step["combo"] or n), {})
            if step["to"] and None in worth_by_recipient:
                worth_by_recipient[step["to"]] = worth_by_recipient.pop(None)
            to = step["to"] or next(iter(worth_by_recipient), None)
            worth_by_recipient[to] = max(worth_by_recipient.get(to, 0), step["count"] * step["diamonds"])
    return [sum(sum(combo.values()) for combo in live.values()) for live in lives]


@settings(max_examples=40)
@given(scripts)
def test_every_diamond_is_recorded_once_and_a_restart_changes_no_result(steps):
    script = [*OPENING, *steps, (10, {"do": "restart"})]

    looks, rows = play(script, restarts=True)

    sent = diamonds_sent(script)
    assert [sum(row.diamonds for row in rows if row.live == n) for n in range(1, len(sent) + 1)] == sent
    last_live = [row for row in rows if row.live == len(sent)]
    assert looks[-1]["received"] == sent[-1]
    assert looks[-1]["outside"] == sum(row.diamonds for row in last_live if row.round is None)
    assert sum(looks[-1]["hosts"].values()) == sum(row.diamonds for row in last_live if row.round and row.host)
    assert (looks, rows) == play(script, restarts=False)


def night_card(kind, slots, grace, picks):
    settings = {"kind": kind, "duration": 8, "grace": grace, "carry": picks, "comments": picks}
    return card_step(kind, slots, "timed", "none") | settings


night_cards = st.builds(
    night_card,
    one_of(["solo", "knockout", "wall"]),
    st.dictionaries(one_of("abc"), one_of([None, *ACCOUNTS]), min_size=2),
    one_of([0, 3]),
    st.booleans(),
)
night_steps = one_of(
    [{"do": "next"}, {"do": "extend", "seconds": 5}, {"do": "reset"}, {"do": "start"}] * 2
    + [{"do": do, "slot": slot} for do in ("stage", "eliminate", "revive") for slot in "ab"]
    + [{"do": "chat", "viewer": "rina", "text": text} for text in (" ayu", "BUDI")]
    + [{"do": "host", "host": "Citra", "account": account} for account in ("777", "801", None)]
    + [{"do": "assign", "entry": 1, "hosts": hosts, "reason": "x"} for hosts in (["Ayu", "Budi"], [], None)]
)
night_step = one_of([gift_steps] * 3 + [night_cards, night_steps, night_steps, other_steps]).flatmap(lambda kind: kind)


@settings(max_examples=6)
@given(night_cards, st.lists(st.tuples(one_of([0, 0, 1, 4, 10]), night_step), min_size=25, max_size=50))
def test_turns_knockouts_and_corrections_come_out_the_same_with_a_restart_after_every_step(card, steps):
    played = [*OPENING, (0, card), (0, {"do": "start"}), *steps]
    script = [one for step in played for one in (step, (0, {"do": "restart"}))]

    looks, rows = play(script, restarts=True)

    assert all(look["unowned"] >= 0 and min(look["earned"].values(), default=1) > 0 for look in looks)
    assert (looks, rows) == play(script, restarts=False)
