"""Play games between bots alone, and check that they seldom draw and favour no team or seat.

uv run python -m bench.nametag_bots [--games N] [--seed N]
"""

import argparse
import random
import sys
from collections import Counter

from games.nametag import bots, play
from games.nametag.deal import MAX_PLAYERS, MIN_PLAYERS, deal
from games.nametag.game import Game
from games.nametag.resolve import ACTIONS, Choice
from games.nametag.room import Member, Room

MOST_DRAWS = 0.15
FAIR_SHARE = (0.45, 0.55)


def bot_game(size: int, chance: random.Random) -> Game:
    members = [Member(name, name, bot=True) for name in bots.NAMES[:size]]
    room = Room("BOTS", "Bots", listed=False, creator=members[0].id, members=members)
    play.start(room, room.creator, 0, chance)
    play.advance(room, sys.maxsize, chance)
    return room.game


def random_game(size: int, chance: random.Random) -> Game:
    """The baseline: everybody picks any action on anybody."""
    game = Game(deal(bots.NAMES[:size], chance), due=0)
    while game.phase != "over":
        names = [player.name for player in game.standing()]
        for name in names if game.phase == "talk" else ():
            game.choose(name, Choice(chance.choice(ACTIONS), chance.choice([one for one in names if one != name])))
        game.step(chance)
    return game


def report(size: int, count: int, chance: random.Random) -> bool:
    games = [bot_game(size, chance) for _ in range(count)]
    won = [game for game in games if game.result != "draw"]
    draws = 1 - len(won) / count
    red = sum(game.result == "red" for game in won) / len(won)
    wins = Counter(seat for game in won for seat, player in enumerate(game.players) if player.team == game.result)
    seats = [wins[seat] / len(won) for seat in range(size)]
    baseline = sum(random_game(size, chance).result == "draw" for _ in range(count)) / count
    passed = draws <= MOST_DRAWS and all(FAIR_SHARE[0] <= share <= FAIR_SHARE[1] for share in (red, *seats))
    print(
        f"{size:2} players: draws {draws:5.1%} (random play {baseline:.1%}), red wins {red:.1%}, "
        f"seats win {min(seats):.1%} to {max(seats):.1%}  {'ok' if passed else 'MISSED'}"
    )
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="games at each size")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    passed = [report(size, options.games, chance) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1, 2)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
