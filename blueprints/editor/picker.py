"""The gift picker: the list of gifts, searched and sorted, its refresh from TikTok, and adding one by hand."""

import re
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, make_response, render_template, request

from blueprints.editor.view import namesakes
from blueprints.editor.words import REFRESH_FAILED
from blueprints.errors import answer
from blueprints.formats import picture_url
from blueprints.parts import part
from games.names import clean_name
from games.refusal import Refused
from runtime.service import Batch
from services.live.link import LiveLink
from services.show.shows import Shows
from storage.live.gifts import ListedGift

ORDERS: dict[str, Callable[[ListedGift], Any]] = {
    "cheap": lambda gift: (gift.diamonds, gift.name.casefold()),
    "dear": lambda gift: (-gift.diamonds, gift.name.casefold()),
    "name": lambda gift: (gift.name.casefold(), gift.diamonds),
}

MAX_GIFT_NAME = 40
MAX_GIFT_ID, MAX_PRICE = 999_999_999, 1_000_000
_WHOLE_NUMBER = re.compile(r"\d{1,9}|\d{1,3}(?:[., ]\d{3}){1,2}")

bp = Blueprint("picker", __name__, url_prefix="/gifts")


@bp.get("")
def gifts(refreshed: int | None = None, added: int | None = None) -> str:
    show, asked = part(Shows).edited, request.values
    stored, listed = show.cards.view.get(asked["card"]), show.gift_list.view.values()
    if stored is None:
        raise Refused("no_such_card")
    words = asked.get("search", "").casefold().split()
    found = (gift for gift in listed if all(_matches(gift, word) for word in words))
    order = ORDERS.get(asked.get("order", ""), ORDERS["cheap"])
    return render_template(
        "editor/_gifts.html",
        gifts=sorted(found, key=lambda gift: (gift.id != added, not gift.sendable, order(gift))),
        slot_of={slot.gift: slot.id for slot in stored.card.slots},
        slot=asked.get("slot"),
        namesakes=namesakes(listed),
        refreshed=refreshed,
        added=added,
    )


@bp.get("/pictures")
def pictures() -> dict[str, str]:
    """They are fetched in the background after a refresh, and the open picker asks for them as they come."""
    listed = part(Shows).edited.gift_list.view.values()
    return {str(gift.id): picture_url(gift.picture) for gift in listed if gift.picture}


@bp.post("/refresh")
def refresh() -> Response:
    try:
        fetched = part(LiveLink).fetch_gift_list()
    except Refused as problem:
        return answer(problem.code, str(REFRESH_FAILED.get(problem.code, REFRESH_FAILED["failed"])), 409)
    show = part(Shows).edited

    def learn(batch: Batch) -> None:
        for gift in fetched:
            show.gift_list.learn(batch, gift)

    show.loop.call(learn)
    return make_response(gifts(refreshed=len(fetched)))


@bp.post("/add")
def add() -> str:
    show, form = part(Shows).edited, request.form
    id = _whole_number(form.get("gift", ""), MAX_GIFT_ID, "bad_gift_id")
    name = clean_name(form.get("name", ""), MAX_GIFT_NAME)
    diamonds = _whole_number(form.get("diamonds", ""), MAX_PRICE, "bad_gift_price")
    show.loop.call(lambda batch: show.gift_list.add_by_hand(batch, id, name, diamonds))
    return gifts(added=id)


def _whole_number(typed: str, most: int, refusal: str) -> int:
    typed = typed.strip().removeprefix("#")
    number = int(re.sub(r"\D", "", typed)) if _WHOLE_NUMBER.fullmatch(typed) else 0
    if not 1 <= number <= most:
        raise Refused(refusal)
    return number


def _matches(gift: ListedGift, word: str) -> bool:
    return word in gift.name.casefold() or word in (str(gift.diamonds), str(gift.id))
