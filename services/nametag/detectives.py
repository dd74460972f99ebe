"""One show's audience guesses at the room on air. Guesses and points are in memory only."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from games.nametag.deal import Team
from games.nametag.detectives import Detective, Guessing, Lean, Points, Ranking, game_of
from games.nametag.guesses import guesses_in
from games.nametag.views import Public
from runtime.service import Batch, Service
from services.live.events import Comment
from services.live.lives import Lives

DETECTIVES_TOPIC = "nametag:detectives"
REDRAW_EVERY = 700  # However many guess.
_UNNAMED = ("", "0")


class LatestGuess(Struct, frozen=True):
    who: Detective
    player: str
    team: Team


class DetectivesView(Struct, frozen=True):
    game: tuple[str, str] | None = None
    leans: Mapping[str, Lean] = {}
    worth: int = 0
    latest: LatestGuess | None = None
    best_of_game: Ranking = ()
    best_of_live: Ranking = ()


class Detectives(Service):
    """It reads rooms only by their published views, so it can learn no secret, and a room may be in another world."""

    def __init__(self, lives: Lives, is_hidden: Callable[[str], bool]) -> None:
        self.view = DetectivesView()
        self._lives, self._is_hidden = lives, is_hidden
        self._sources: tuple[Callable[[], Public | None], ...] = ()
        self._live: int | None = None
        self._drawn_at = 0
        self.forget()

    def forget(self) -> None:
        self._seen: Public | None = None
        self._guessing: Guessing | None = None
        self._latest: LatestGuess | None = None
        self._of_live = Points()
        self._redraw_at: int | None = 0

    def watch(self, source: Callable[[], Public | None]) -> None:
        """Its room, when it has one, goes before those of the sources given earlier."""
        self._sources = (source, *self._sources)

    def room(self) -> Public | None:
        """The room on air, for any thread."""
        for source in self._sources:
            if seen := source():
                return seen
        return None

    def hear_comment(self, batch: Batch, comment: Comment) -> None:
        guessing, viewer = self._guessing, comment.viewer
        if not (guessing and guessing.is_open and self._seen and game_of(self._seen) == guessing.game):
            return
        if viewer.id in _UNNAMED or self._is_hidden(viewer.id):
            return
        who = Detective(viewer.id, viewer.name or viewer.handle, viewer.avatar_url)
        for guess in guesses_in(comment.text, guessing.spellings):
            if guessing.guess(who, guess, batch.now):
                self._latest, self._redraw_at = LatestGuess(who, *guess), self._redraw_by(self._drawn_at + REDRAW_EVERY)

    def due(self) -> int | None:
        return 0 if self.room() is not self._seen or self._live != self._live_on else self._redraw_at

    def advance(self, batch: Batch) -> None:
        if self._live != self._live_on:
            self._live = self._live_on
            self.forget()
        if (seen := self.room()) is self._seen:
            return
        self._seen = seen
        if seen is None or seen.board.phase == "lobby":
            return
        if self._guessing is None or self._guessing.game != game_of(seen):
            self._guessing, self._latest, self._redraw_at = Guessing(seen, batch.now), None, 0
        if won := self._guessing.settle(seen):
            self._of_live.add(won)
            self._redraw_at = 0

    def publish(self, now: int) -> Iterable[str]:
        if self._redraw_at is None or self._redraw_at > now:
            return ()
        before, guessing = self.view, self._guessing
        self._drawn_at, self._redraw_at = now, guessing.worth_falls_at(now) if guessing else None
        self.view = DetectivesView()
        if guessing:
            best = guessing.points.best, self._of_live.best
            self.view = DetectivesView(guessing.game, guessing.leans(), guessing.worth(now), self._latest, *best)
        return () if before == self.view else [DETECTIVES_TOPIC]

    @property
    def _live_on(self) -> int | None:
        return live.number if (live := self._lives.on) else None

    def _redraw_by(self, moment: int) -> int:
        return moment if self._redraw_at is None else min(moment, self._redraw_at)
