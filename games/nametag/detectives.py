"""The audience's guesses at one game, and their points. All that it is told of the game is `Public`."""

from collections import Counter
from heapq import nlargest

from msgspec import Struct

from games.nametag.deal import Team
from games.nametag.guesses import Guess, spellings_of
from games.nametag.views import Public

MOST_POINTS, LEAST_POINTS = 100, 10
POINT_LOST_EVERY = 4_000
MAX_IN_A_GAME = 5_000
MAX_IN_A_LIVE = 20_000
BEST_KEPT = 20  # More than are shown, since the owner may hide some.


class Detective(Struct, frozen=True):
    id: str
    name: str
    avatar_url: str = ""


class Lean(Struct, frozen=True):
    """How many guesses stand on a player, or stood when their team was revealed."""

    red: int = 0
    blue: int = 0


Ranking = tuple[tuple[Detective, int], ...]


class Points:
    """Of equals, whoever scored first ranks higher."""

    def __init__(self) -> None:
        self._points: dict[str, int] = {}
        self._who: dict[str, Detective] = {}
        self.best: Ranking = ()

    def __len__(self) -> int:
        return len(self._points)

    def add(self, won: Ranking) -> None:
        for who, points in won:
            self._points[who.id] = self._points.get(who.id, 0) + points
            self._who[who.id] = who
        if len(self._points) > MAX_IN_A_LIVE:
            self._points = {id: self._points[id] for id in self._first(MAX_IN_A_LIVE // 2)}
            self._who = {id: self._who[id] for id in self._points}
        self.best = tuple((self._who[id], self._points[id]) for id in self._first(BEST_KEPT))

    def _first(self, count: int) -> list[str]:
        return nlargest(count, self._points, key=self._points.__getitem__)


class Guessing:
    def __init__(self, seen: Public, now: int) -> None:
        players = [face.name for face in seen.roster.players]
        self.game = game_of(seen)
        self.spellings = spellings_of(players)
        self.points = Points()
        self._began_at = now
        self._detectives: dict[str, Detective] = {}
        # On each player whose team is still secret: every viewer's guess and its worth, the earliest first.
        self._open: dict[str, dict[str, tuple[Team, int]]] = {name: {} for name in players}
        self._counts = {name: Counter[Team]() for name in players}

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def worth(self, now: int) -> int:
        """What a guess made now wins if it is right."""
        return max(LEAST_POINTS, MOST_POINTS - max(0, now - self._began_at) // POINT_LOST_EVERY)

    def worth_falls_at(self, now: int) -> int | None:
        if not self._open or self.worth(now) == LEAST_POINTS:
            return None
        return now + POINT_LOST_EVERY - (now - self._began_at) % POINT_LOST_EVERY

    def leans(self) -> dict[str, Lean]:
        return {name: Lean(counts["red"], counts["blue"]) for name, counts in self._counts.items()}

    def guess(self, who: Detective, guess: Guess, now: int) -> bool:
        """Returns whether it changed anything. Saying the same again keeps the worth that it had."""
        player, team = guess
        standing = self._open.get(player)
        if standing is None or (who.id not in self._detectives and len(self._detectives) >= MAX_IN_A_GAME):
            return False
        if before := standing.get(who.id):
            if before[0] == team:
                return False
            self._counts[player][standing.pop(who.id)[0]] -= 1
        standing[who.id] = team, self.worth(now)
        self._counts[player][team] += 1
        self._detectives[who.id] = who
        return True

    def settle(self, seen: Public) -> Ranking:
        """Close the guesses on each player whose team has been revealed, and return what the right ones won."""
        revealed = {face.name: face.out_as for face in seen.roster.players if face.out_as}
        if seen.ending:
            revealed = {player.name: player.team for player in seen.ending.players}
        totals = Counter[str]()
        for player, team in revealed.items():
            for id, (guessed, worth) in self._open.pop(player, {}).items():
                if guessed == team:
                    totals[id] += worth
        if seen.ending:
            self._open = {}
        if won := tuple((self._detectives[id], points) for id, points in totals.items()):
            self.points.add(won)
        return won


def game_of(seen: Public) -> tuple[str, str]:
    """Tells one game from every other."""
    return seen.listing.code, seen.board.round.partition(".")[0]
