"""How a bot plays. It is handed a `Sight`, never the game, so no secret of another player can reach it."""

from msgspec import Struct

from games.nametag.calls import Call
from games.nametag.chance import Chance
from games.nametag.deal import LOW, Player, Team, other_team
from games.nametag.game import Game
from games.nametag.resolve import Choice

EARLIEST_MOMENT_MS, LATEST_MOMENT_MS = 5_000, 20_000
# From the shadow-puppet theatre, and unlikely to be a person's name.
NAMES = (
    "Semar", "Petruk", "Gareng", "Bagong", "Hanoman", "Togog",
    "Bilung", "Cakil", "Limbuk", "Cangik", "Jatayu", "Subali",
)  # fmt: skip


class Sight(Struct, frozen=True):
    me: Player
    others: tuple[str, ...]  # Those still in.
    team_count: int
    quiet: int
    claims: tuple[tuple[str, Team], ...]
    calls: tuple[Call, ...]

    @property
    def last_of_team(self) -> bool:
        return self.team_count == 1

    def side(self) -> set[str]:
        believed = [name for name, team in self.claims if team == self.me.team and name in self.others]
        return {self.me.name, *believed[: self.team_count - 1]}

    def plan(self) -> Call | None:
        side = self.side()
        for call in reversed(self.calls):
            if call.team == self.me.team and call.caller in side and call.target in set(self.others) - side:
                return call
        return None


def sight_of(game: Game, name: str) -> Sight:
    me = game.player(name)
    return Sight(
        me=me,
        others=tuple(player.name for player in game.standing() if player is not me),
        team_count=game.alive(me.team),
        quiet=game.quiet,
        claims=tuple(game.claims.items()),
        calls=tuple(game.calls),
    )


def at_its_moment(sight: Sight, chance: Chance) -> tuple[Call | None, Choice | None]:
    """What the bot calls, and, if it is the last of its team, what it chooses. The others choose after each call."""
    me, callers = sight.me, dict(sight.claims)
    if sight.last_of_team:
        target = chance.choice(sight.others)
        if me.name not in callers and len(sight.others) >= 2:
            return Call(me.name, other_team(me.team), target), Choice("hold", target)
        return None, Choice("attack", target)
    if sight.plan():
        return None, None
    side = sight.side()
    outsiders = [name for name in sight.others if name not in side]
    return Call(me.name, me.team, chance.choice([name for name in outsiders if name in callers] or outsiders)), None


def after_a_call(sight: Sight) -> Choice | None:
    me, plan = sight.me, sight.plan()
    if plan and plan.caller == me.name:
        return Choice("hold", plan.target)
    if me.help > LOW and sight.quiet == 0:
        friends = sight.side() - {me.name}
        for call in reversed(sight.calls):
            if call.team != me.team and call.target in friends:
                return Choice("help", call.target)
    return Choice("attack", plan.target) if plan else None
