"""The one gate between the wall and what goes on air."""

from games.wall.kinds import kind_on_air
from games.wall.scoreboard import Scoreboard, SlotScore, Supporters
from games.wall.standing import Standing
from games.wall.state import Wall


def scoreboard_of(wall: Wall, standing: Standing, supporters: Supporters, now: int) -> Scoreboard:
    """Under fog it is built without the votes and the supporters, so no later field can leak them."""
    card, kind = standing.card, kind_on_air(wall)
    if card is None:
        return Scoreboard(None, standing.countdown)
    if kind.is_fogged(wall, now):
        slots = tuple(SlotScore(slot.id) for slot in card.slots)
        return Scoreboard(card, standing.countdown, slots, fog=True, detail=kind.detail_under_fog(wall))
    slots = tuple(SlotScore(s.slot, s.votes, s.last_gift, s.fading, s.pending) for s in standing.scores)
    plain = Scoreboard(card, standing.countdown, slots, standing.leader)
    return kind.view(wall, card, standing.votes, supporters, plain)
