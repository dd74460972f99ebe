"""Layar MC: what the host on the microphone reads out, in large type. Its scores and names are the audience's."""

from flask import Blueprint, abort, render_template, request
from msgspec import Struct
from simple_websocket import Server as Socket

from blueprints.guard import also_for
from blueprints.parts import part
from blueprints.sockets import Fragment, socket_route, stream
from games.moderation import MASK
from games.names import clean_text
from games.wall.card import Side
from games.wall.thanks import BigGift
from services.live.events import Person
from services.live.lives import LIVE_TOPIC
from services.show.big_gifts import BIG_GIFTS_TOPIC
from services.show.comments import COMMENTS_TOPIC
from services.show.follows import FOLLOWS_TOPIC
from services.show.moderation import MODERATION_TOPIC, person_on_air
from services.show.shows import OnAirShow, Shows
from services.show.tonight import TONIGHT_TOPIC
from services.wall.audience import AUDIENCE_TOPIC
from storage.live.gifts import ListedGift

TOPICS = AUDIENCE_TOPIC, BIG_GIFTS_TOPIC, COMMENTS_TOPIC, FOLLOWS_TOPIC, LIVE_TOPIC, MODERATION_TOPIC, TONIGHT_TOPIC
MAX_ROW = 2**62

bp = Blueprint("mc", __name__, url_prefix="/mc")


class SlotLine(Struct, frozen=True):
    name: str
    votes: int | None
    side: Side | None
    leads: bool
    on_stage: bool
    is_out: bool


class GiftLine(Struct, frozen=True):
    gift: BigGift
    name: str
    sticker: ListedGift | None
    host: str
    is_grand: bool


class Gifts(Struct, frozen=True):
    unticked: tuple[GiftLine, ...]
    older: int
    ticked: tuple[GiftLine, ...]
    thanks_from: int
    fog: bool


@bp.get("")
@also_for("mc")
def page() -> str:
    return render_template("mc/page.html", panels=_panels())


@socket_route(bp, "/ws", roles=("mc",))
def updates(ws: Socket) -> None:
    stream(ws, TOPICS, lambda: _panels().values(), pause=0.3)


@bp.post("/tick")
@also_for("mc")
def tick() -> tuple[str, int]:
    """One gift; or all up to it, which spares those that came after the press."""
    id = _gift_id()
    part(Shows).on_air.big_gifts.tick(range(0 if "all" in request.form else id, id + 1))
    return "", 204


@bp.post("/untick")
@also_for("mc")
def untick() -> tuple[str, int]:
    part(Shows).on_air.big_gifts.untick(_gift_id())
    return "", 204


def _gift_id() -> int:
    id = request.form.get("gift", 0, type=int)
    return id if 0 < id < MAX_ROW else abort(400)


def _panels() -> dict[str, Fragment]:
    shows = part(Shows)
    show = shows.on_air
    board, rules = show.audience.view.board, show.moderation.view
    followers = (person_on_air(rules, viewer) for viewer in show.follows.latest)
    comments = (
        (number, person_on_air(rules, comment.viewer).name, clean_text(comment.text))
        for number, comment in show.comments.view
        if not rules.hides(comment.viewer.id) and not rules.bans(comment.text)
    )
    heading = board.card.name if board.card else None, board.countdown, shows.mark, show.lives.is_on
    return {
        "heading": Fragment("mc/_heading.html", heading, show.clock),
        "card": Fragment("mc/_card.html", _slot_lines(show)),
        "gifts": Fragment("mc/_gifts.html", _gifts(show)),
        "supporters": Fragment("mc/_supporters.html", show.tonight.view.supporters),
        "follows": Fragment("mc/_follows.html", tuple(viewer.name for viewer in followers if viewer.name != MASK)),
        "comments": Fragment("mc/_comments.html", tuple(comments)),
    }


def _slot_lines(show: OnAirShow) -> tuple[SlotLine, ...]:
    """The most votes first. Under fog, in the card's order."""
    seen, of_kind = show.audience.view, show.view.standing.of_kind
    votes, out = {slot.id: slot.votes for slot in seen.board.slots}, of_kind.get("out")
    rows = (
        SlotLine(
            name=slot.host.name if slot.host else slot.gift.name if slot.gift else slot.text,
            votes=votes.get(slot.id),
            side=slot.side,
            leads=slot.id == seen.board.leader,
            on_stage=slot.id == of_kind.get("stage"),
            is_out=isinstance(out, list | tuple) and slot.id in out,
        )
        for slot in (seen.layout.slots if seen.layout else ())
    )
    return tuple(sorted(rows, key=lambda row: (row.is_out, -(row.votes or 0))))


def _gifts(show: OnAirShow) -> Gifts:
    listed, rules, settings = show.big_gifts.view, show.moderation.view, show.thanks_settings.view

    def line(gift: BigGift) -> GiftLine:
        name, host = person_on_air(rules, Person(gift.viewer, gift.name)).name, show.roster.view.get(gift.host or "")
        is_grand = gift.diamonds >= settings.grand_from
        return GiftLine(gift, name, show.gift_list.view.get(gift.gift), host.name if host else "", is_grand)

    unticked, ticked = (
        tuple(line(gift) for gift in gifts if not rules.hides(gift.viewer))
        for gifts in (listed.unticked, listed.ticked)
    )
    older = listed.count - len(listed.unticked)
    return Gifts(unticked, older, ticked, settings.thanks_from, show.audience.view.board.fog)
