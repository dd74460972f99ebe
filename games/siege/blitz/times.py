"""The times that the owner may choose, in seconds."""

from msgspec import Struct, structs

from games.refusal import Refused
from games.siege.settings import SECOND, Pace

MUSTER = 20 * SECOND  # Before the first session.
BREAK = 12 * SECOND
LIMITS = {"sessions": (1, 7), "session": (10, 900), "banner": (1, 420), "points_every": (1, 60), "respawn": (1, 30)}


class Times(Struct, frozen=True):
    sessions: int = 3
    session: int = 180
    banner: int = 20
    points_every: int = 5
    respawn: int = 8

    def check(self) -> None:
        for name, value in structs.asdict(self).items():
            least, most = LIMITS[name]
            if not least <= value <= most:
                raise Refused("bad_time", cause=name, least=least, most=most)

    @property
    def pace(self) -> Pace:
        return Pace(self.session * SECOND, self.banner * SECOND, self.points_every * SECOND, self.respawn * SECOND)

    @property
    def starts(self) -> tuple[int, ...]:
        return tuple(MUSTER + n * (self.session * SECOND + BREAK) for n in range(self.sessions))

    @property
    def length(self) -> int:
        return self.starts[-1] + self.session * SECOND
