from collections.abc import Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Chance(Protocol):
    """The part of `random.Random` that the rules use."""

    def choice(self, seq: Sequence[T], /) -> T: ...

    def sample(self, population: Sequence[T], /, k: int) -> list[T]: ...

    def randint(self, a: int, b: int, /) -> int: ...


def shuffled(items: Sequence[T], chance: Chance) -> list[T]:
    return chance.sample(items, k=len(items))
