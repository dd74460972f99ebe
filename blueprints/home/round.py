"""The card on air, as Beranda and the remote show it. A kind of card may bring templates of its own, by its name."""

from flask import current_app
from msgspec import Struct

from blueprints.sockets import Fragment
from games.wall import scores
from games.wall.card import Card, Side
from games.wall.kinds import KINDS
from games.wall.standing import Standing
from games.wall.state import State
from services.show.shows import OnAirShow
from services.wall.card_slots import on_both_sides
from services.wall.views import Layout, SlotView


class Controls(Struct, frozen=True):
    card: Card | None
    state: State
    rounds: int
    winner: str | None
    hidden: bool
    of_kind: tuple[tuple[str, object], ...]  # The kind's part of `look`, without the lists that change with each gift.


class Row(Struct, frozen=True):
    slot: SlotView
    votes: int
    pending: int
    share: float  # Of the most that any slot has.
    crowned: bool
    on_both_sides: bool


class Votes(Struct, frozen=True):
    standing: Standing
    rows: tuple[Row, ...] = ()
    sides: tuple[tuple[Side, int], ...] = ()
    detail: object = None  # The kind's own part of the scoreboard, as the audience sees it.


def round_panels(show: OnAirShow, hidden: bool) -> dict[str, Fragment]:
    wall = show.view
    standing, card = wall.standing, wall.standing.card
    of_kind = tuple((key, value) for key, value in standing.of_kind.items() if not isinstance(value, list | dict))
    controls = Controls(card, standing.state, standing.rounds, standing.winner, hidden, of_kind)
    return {
        "controls": Fragment(_template("controls", card), controls),
        "countdown": Fragment("home/_countdown.html", (standing.countdown, bool(card and card.grace)), show.clock),
        "votes": Fragment(_template("votes", card), _votes(show, wall.layout, standing)),
    }


def _template(part: str, card: Card | None) -> str:
    """Kept for each app, since looking for a template that is not there reads the disk."""
    found: dict[tuple[str, str], str] = current_app.extensions.setdefault("home_templates", {})
    key = part, card.kind if card else ""
    if key not in found:
        names = [f"home/kinds/_{key[1]}_{part}.html", f"home/_{part}.html"]
        found[key] = str(current_app.jinja_env.select_template(names).name)
    return found[key]


def _votes(show: OnAirShow, layout: Layout | None, standing: Standing) -> Votes:
    if layout is None:
        return Votes(standing)
    votes, seen = standing.votes, show.audience.view
    is_finished = standing.state == seen.board.countdown.state == "finished"
    if is_finished and seen.layout and KINDS[layout.card.kind].keeps_result:
        layout, votes = seen.layout, {slot.id: slot.votes or 0 for slot in seen.board.slots}
    card, most = layout.card, max(votes.values(), default=0) or 1
    sides = scores.side_scores(card, votes) if KINDS[card.kind].sides else {}
    crowned = _best_of_leading_side(card, votes, sides) if sides else seen.board.leader
    pending, twice = {score.slot: score.pending for score in standing.scores}, on_both_sides(card)
    rows = (
        Row(slot, votes[slot.id], pending.get(slot.id, 0), votes[slot.id] / most, slot.id == crowned, own.host in twice)
        for slot, own in zip(layout.slots, card.slots, strict=True)
    )
    return Votes(standing, tuple(rows), tuple(sides.items()), seen.board.detail)


def _best_of_leading_side(card: Card, votes: dict[str, int], sides: dict[Side, int]) -> str | None:
    """From the votes, since under fog the audience's view has no leader."""
    if len(set(sides.values())) == 1:
        return None
    leading = max(sides, key=sides.__getitem__)
    return max((slot.id for slot in card.slots if slot.side == leading), key=votes.__getitem__)
