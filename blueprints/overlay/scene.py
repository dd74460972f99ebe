"""What an overlay is told: a set that seldom changes, and scores that change with every gift.

Numbers travel as text, because JavaScript would round a large one.
"""

from msgspec import Struct
from msgspec.structs import replace

from games.wall import arena
from games.wall.card import Card
from games.wall.pk import Duel, Result, Team
from games.wall.standing import Countdown, Standing
from services.show.shows import Shows
from services.wall.views import Layout, SlotView, layout_of
from storage.live.gifts import ListedGift


class Set(Struct, frozen=True):
    card: Card | None = None
    tiles: tuple[SlotView, ...] = ()
    mark: str | None = None  # Says that the votes are not real: demo, rehearsal or sample.
    result: Result | None = None


class SlotScore(Struct, frozen=True, omit_defaults=True):
    id: str
    votes: str | None = None  # None under fog.
    gift: int = 0  # Grows with every gift.
    fading: bool = False


class TeamScore(Struct, frozen=True):
    total: str | None
    supporters: tuple[tuple[str, str], ...]  # Name and votes.


class PkScore(Struct, frozen=True):
    fog: bool
    share: float
    left: TeamScore
    right: TeamScore


class RungScore(Struct, frozen=True):
    id: str
    share: float
    needed: str | None


class Scores(Struct, frozen=True):
    slots: tuple[SlotScore, ...]
    leader: str | None
    pk: PkScore | None
    arena: tuple[RungScore, ...] | None


class Scene(Struct, frozen=True):
    set: Set
    scores: Scores
    countdown: Countdown


def on_air(shows: Shows) -> Scene:
    show = shows.on_air
    view = show.referee.view
    layout, result = view.wall.layout, view.duel.result if view.duel else None
    if layout and result:
        layout = layout_of(replace(layout.card, slots=result.slots), show.roster.view, show.gift_list.view)
    return scene_of(set_of(layout, shows.mark, result) if layout else Set(), view.wall.standing, view.duel)


def set_of(layout: Layout, mark: str | None, result: Result | None = None) -> Set:
    """Leaves out what the gift list relearns from gifts as they arrive, or each one could resend the layout."""
    tiles = (replace(tile, gift=tile.gift and _as_drawn(tile.gift)) for tile in layout.slots)
    return Set(layout.card, tuple(tiles), mark, result)


def scene_of(set: Set, standing: Standing, duel: Duel | None) -> Scene:
    if duel and duel.fog:
        slots, leader = tuple(SlotScore(score.slot) for score in standing.scores), None
    elif duel and duel.result:
        slots, leader = tuple(SlotScore(id, str(votes)) for id, votes in duel.result.votes), duel.result.leader
    else:
        slots = tuple(SlotScore(s.slot, str(s.votes), s.last_gift, s.fading) for s in standing.scores)
        leader = standing.leader
    pk = PkScore(duel.fog, duel.share, _team(duel.left), _team(duel.right)) if duel else None
    rungs = _rungs(standing) if standing.card and standing.card.kind == "arena" else None
    return Scene(set, Scores(slots, leader, pk, rungs), standing.countdown)


def _as_drawn(gift: ListedGift) -> ListedGift:
    return ListedGift(gift.id, gift.name, 0, combo=False, picture=gift.picture)


def _team(team: Team) -> TeamScore:
    return TeamScore(_as_text(team.total), tuple((fan.name, str(fan.votes)) for fan in team.supporters))


def _rungs(standing: Standing) -> tuple[RungScore, ...]:
    rungs = arena.ladder(standing.ranking, standing.votes)
    return tuple(RungScore(rung.slot, round(rung.share, 2), _as_text(rung.needed)) for rung in rungs)


def _as_text(number: int | None) -> str | None:
    return None if number is None else str(number)
