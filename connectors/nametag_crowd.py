"""Made-up viewers who guess at Name Tag's teams in the demo and in a rehearsal, by comments like TikTok's."""

import random

from games.nametag.calls import Call
from games.nametag.deal import TEAMS, Team
from games.nametag.views import Public
from runtime.service import Batch, Service
from services.live.events import Comment, Person
from services.live.services import LiveServices
from services.nametag.detectives import Detectives

_NAMES = (
    "Intan", "Rizky", "Nia 🌷", "Om Hendra", "Tika", "Mbak Yuni", "Arif", "Cici", "Nurul", "Vera ✨", "Ucok", "Salsa",
    "Wahyu", "Bunda Ratna", "Ilham", "Dinda", "Pak RT", "Mira", "Asep", "Zahra", "Bagas", "Euis", "Made", "Fitri",
)  # fmt: skip
_WORDS: dict[Team, tuple[str, ...]] = {"red": ("merah", "MERAH!", "merah 🔥"), "blue": ("biru", "Biru", "biru 💙")}
GAP = 500
BELIEVES_A_CALL = 0.85


class NameTagCrowd(Service):
    def __init__(self, live: LiveServices, detectives: Detectives) -> None:
        self._live, self._detectives, self._chance = live, detectives, random.Random(live.clock.now())
        self._viewers = [Person(f"made-up-detective-{n}", name) for n, name in enumerate(_NAMES, 1)]
        self._next_at = 0

    def due(self) -> int | None:
        return self._next_at if (seen := self._detectives.room()) and seen.roster.running else None

    def advance(self, batch: Batch) -> None:
        self._next_at = batch.now + GAP
        if (seen := self._detectives.room()) and (text := self._guess(seen)):
            self._live.events.tell(batch, Comment(self._chance.choice(self._viewers), text))

    def _guess(self, seen: Public) -> str | None:
        chance = self._chance
        seat, player = chance.choice(list(enumerate(seen.roster.players, 1)))
        if player.out_as:
            return None
        claims = {entry.event.caller: entry.event.team for entry in seen.log if isinstance(entry.event, Call)}
        team = (chance.random() < BELIEVES_A_CALL and claims.get(player.name)) or chance.choice(TEAMS)
        return f"{chance.choice((player.name, str(seat)))} {chance.choice(_WORDS[team])}"
