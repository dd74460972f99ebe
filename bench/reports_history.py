"""Made-up months of shows, put into a data folder through the real counter."""

import random
from contextlib import closing
from functools import partial

import msgspec

from app import open_show
from games.wall.state import Gift, Labels
from runtime.clock import ScriptedClock
from runtime.hub import Hub
from services.live.events import LiveBegan, LiveEnded, Person
from services.live.gift_list import BUILT_IN
from services.wall.card_step import CardStep
from services.world import DATABASE_NAME, World

HOSTS = ["Ayu", "Bima", "Citra", "Dewi", "Eka", "Gilang", "Hana", "Intan"]
HOSTS += [f"{name} {letter}." for letter in "PSWKRM" for name in HOSTS]
VIEWERS = ["Rina", "Joko", "𝓢𝓪𝓻𝓲", "Tono", "Maya 🌸", "Agus", "Wulan", "Rizky", "Putri", "Dimas", "Lestari"]
GIFTS = list(BUILT_IN.values())
HOUR, DAY = 3_600_000, 86_400_000
GIFTS_A_BATCH, SLOTS_A_CARD = 500, 24


def fill(data, gifts, lives, *, until, hosts=24, rounds=12, viewers=100_000, hours=4):
    """One live a day, the last ending by `until`. Every gift is a ledger row of its own."""
    data.mkdir(parents=True, exist_ok=True)
    rng, start = random.Random(1), until - (lives - 1) * DAY - hours * HOUR
    with closing(World(data / DATABASE_NAME, Hub(), ScriptedClock(start))) as world:
        services = open_show(world)
        slots = [
            {"id": f"s{n}", "gift": GIFTS[n % SLOTS_A_CARD].id, "host": HOSTS[n], "account": str(800 + n)}
            for n in range(hosts)
        ]
        teams = [slots[n : n + SLOTS_A_CARD] for n in range(0, hosts, SLOTS_A_CARD)]
        cards = [
            msgspec.convert({"name": f"Malam Minggu {n}", "slots": team, "duration": 86_400}, CardStep)
            for n, team in enumerate(teams, 1)
        ]
        for card in cards:
            services.put_card(card)
        made_up = (_gift(rng, number, hosts, viewers) for number in range(1, gifts + 1))
        for live in range(lives):
            world.clock.move_to(start + live * DAY)
            count = gifts * (live + 1) // lives - gifts * live // lives
            _play_live(services, str(7_400_000_000_000_000_000 + live), cards, made_up, count, rounds, hours * HOUR)


def _play_live(services, room, cards, made_up, count, rounds, length):
    loop, counter, began = services.loop, services.counter, services.clock.now()
    services.play(LiveBegan(room, Person("900")))
    for n in range(count):
        services.clock.move_to(began + length * n // count)
        in_round = n * rounds % count
        if in_round < rounds:
            loop.post(partial(counter.control, action="reset"))
            loop.post(partial(counter.put_card_step, step=cards[n * rounds // count % len(cards)]))
        if 0 <= in_round - count // 20 < rounds:
            loop.post(partial(counter.control, action="start"))
        loop.post(partial(counter.receive, gift=next(made_up)))
        if n % GIFTS_A_BATCH == 0:
            loop.sync()
    services.play(LiveEnded())


def _gift(rng, number, hosts, viewers):
    viewer = int(viewers * rng.random() ** 3)
    listed = GIFTS[int(len(GIFTS) * rng.random() ** 2)]
    to = str(800 + rng.randrange(hosts + 1)) if rng.random() < 0.5 else None
    name = VIEWERS[viewer % len(VIEWERS)]
    labels = Labels(f"{name} {viewer}", f"penonton{viewer}", listed.name, "Tamu" if to else "")
    ids = str(7_500_000_000_000_000_000 + number), str(6_800_000_000_000_000_000 + viewer * 7_919)
    return Gift(*ids, listed.id, listed.diamonds, rng.choice((1, 1, 1, 3, 10)), to=to, labels=labels)
