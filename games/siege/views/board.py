"""The scoreboard for OBS."""

from games.siege.settings import MINUTE, SECOND
from games.siege.state import Kill, key_of
from games.siege.views import sieges
from games.siege.views.sieges import Army, SiegeScore
from games.siege.views.snapshot import Snapshot

SIEGES_SHOWN = 3

Board = tuple[tuple[SiegeScore, tuple[Kill, ...]], ...]


def board(snapshot: Snapshot) -> Board:
    shown = snapshot.headlines[:SIEGES_SHOWN]
    if len(shown) == SIEGES_SHOWN:  # There is no room for kills.
        return tuple((score, ()) for score in shown)
    return tuple((score, sieges.session_kills(snapshot.state.sieges[key_of(score.town)])) for score in shown)


def example(now: int) -> Board:
    """A made-up battle, so that the scoreboard can be placed in OBS before there is a real one."""
    score = SiegeScore(
        number=0,
        kind="conquest",
        town="Jambi",
        banner=(0, 0),
        declared_at=now,
        attack=Army("attack", "Garuda", None, 8450, None),
        defence=Army("defence", "Naga", None, 6900, now + 5 * MINUTE),
        sessions_begun=3,
        in_session=True,
        turns_at=now + 42 * MINUTE,
        holder="attack",
        winner=None,
        surrendered=False,
        captured=False,
    )
    kills = Kill(now, "Dara", ("Wijaya", "Sora"), "attack"), Kill(now - SECOND, "Nambi", ("Jingga",), "defence")
    return ((score, kills),)
