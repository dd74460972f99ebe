"""Whose turn it is to be thanked: the biggest gift's, while what would wait too long shares one thank-you."""

from collections.abc import Callable

from msgspec import Struct

MAX_WAITING = 5
MAX_PASSED_OVER = 5  # Turns, not seconds, so that no gift loses its own thank-you by waiting out a fog.
NAMED_WHEN_MERGED = 3


class BigGift(Struct, frozen=True):
    """A gift, or a whole combo, that is worth a thank-you."""

    id: int  # Its first row in the ledger since it became big.
    at: int
    viewer: str
    name: str
    gift: int
    gift_name: str
    count: int
    diamonds: int
    host: str | None


class Thank(Struct, frozen=True):
    named: tuple[BigGift, ...]  # The gift; or of merged ones, the biggest of the first few givers.
    gifts: int = 1


class ThanksQueue:
    def __init__(self) -> None:
        self._waiting: dict[int, tuple[BigGift, int]] = {}  # With the turn at which it came.
        self._merged: Thank | None = None
        self._merged_since = self._turn = 0

    def __bool__(self) -> bool:
        return bool(self._waiting or self._merged)

    @property
    def biggest(self) -> BigGift | None:
        return max((gift for gift, _ in self._waiting.values()), key=_rank, default=None)

    def add(self, gift: BigGift) -> None:
        self._waiting[gift.id] = gift, self._turn
        if len(self._waiting) > MAX_WAITING:
            self._merge(min((gift for gift, _ in self._waiting.values()), key=_rank))

    def update(self, gift: BigGift) -> None:
        """A combo went on. Unless it still waits by itself, nothing changes."""
        if gift.id in self._waiting:
            self._waiting[gift.id] = gift, self._waiting[gift.id][1]

    def drop(self, is_hidden: Callable[[str], bool]) -> None:
        self._waiting = {id: entry for id, entry in self._waiting.items() if not is_hidden(entry[0].viewer)}
        self._merged = self._merged and without(self._merged, is_hidden)

    def take(self) -> Thank | None:
        for gift, since in list(self._waiting.values()):
            if self._turn - since > MAX_PASSED_OVER:
                self._merge(gift)
        biggest, is_overdue = self.biggest, self._turn - self._merged_since >= MAX_PASSED_OVER
        self._turn += 1
        if biggest is None or (self._merged and is_overdue):
            merged, self._merged = self._merged, None
            return merged
        del self._waiting[biggest.id]
        return Thank((biggest,))

    def _merge(self, gift: BigGift) -> None:
        del self._waiting[gift.id]
        if self._merged is None:
            self._merged, self._merged_since = Thank((), 0), self._turn
        best: dict[str, BigGift] = {}
        for one in sorted((*self._merged.named, gift), key=_rank, reverse=True):
            best.setdefault(one.viewer, one)
        self._merged = Thank(tuple(best.values())[:NAMED_WHEN_MERGED], self._merged.gifts + 1)


def without(thank: Thank, is_hidden: Callable[[str], bool]) -> Thank | None:
    named = tuple(gift for gift in thank.named if not is_hidden(gift.viewer))
    return Thank(named, thank.gifts) if named else None


def _rank(gift: BigGift) -> tuple[int, int]:
    return gift.diamonds, -gift.id
