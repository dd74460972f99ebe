"""Made-up comments, likes, follows, shares and viewer counts, for the demo and for rehearsals."""

import random
from collections.abc import Iterator, Sequence
from itertools import count

from services.live.events import AudienceEvent, Comment, Follow, Likes, Person, RoomLikes, Share, ViewerCount

_COMMENTS = ("halo kak 👋", "semangat!", "mantap 🔥", "hadir dari Bandung", "gas terus", "keren banget", "tap tap ❤️")
_NEWCOMERS = ("Lina", "Bayu", "Tika", "Rizky", "Nadia 🌙", "Agus", "Intan", "Reza", "Maya", "Doni")
USUAL_VIEWERS = 240


class MadeUpAudience:
    def __init__(self, regulars: Sequence[Person], seed: int) -> None:
        self._regulars, self._chance = regulars, random.Random(seed)
        self._serials = count(1)
        self._viewers, self._likes = USUAL_VIEWERS // 2, 0

    def next_events(self, host_names: Sequence[str]) -> Iterator[AudienceEvent]:
        """About half a second's worth. Some comments are a host's name, which can make a pick."""
        chance = self._chance
        self._viewers = max(1, self._viewers + chance.randint(-3, 3) + (USUAL_VIEWERS - self._viewers) // 20)
        yield ViewerCount(self._viewers)
        likes = chance.randint(1, 15)
        self._likes += 3 * likes  # TikTok names only some of those who like.
        yield Likes(chance.choice(self._regulars), likes)
        yield RoomLikes(self._likes)
        if chance.random() < 0.5:
            texts = host_names if host_names and chance.random() < 0.3 else _COMMENTS
            yield Comment(chance.choice(self._regulars), chance.choice(texts), f"made-up-{next(self._serials)}")
        if chance.random() < 0.08:
            newcomer = Person(f"made-up-newcomer-{next(self._serials)}", chance.choice(_NEWCOMERS))
            yield Follow(newcomer) if chance.random() < 0.7 else Share(newcomer)
