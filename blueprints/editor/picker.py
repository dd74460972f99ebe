"""The gift picker: the list of gifts, searched and sorted, and its refresh from TikTok."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, make_response, render_template, request

from blueprints.editor.view import namesakes
from blueprints.editor.words import REFRESH_FAILED
from blueprints.errors import answer
from blueprints.formats import picture_url
from blueprints.parts import part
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

bp = Blueprint("picker", __name__, url_prefix="/gifts")


@bp.get("")
def gifts(refreshed: int | None = None) -> str:
    show, asked = part(Shows).edited, request.values
    stored, listed = show.cards.view.get(asked["card"]), show.gift_list.view.values()
    if stored is None:
        raise Refused("no_such_card")
    words = asked.get("search", "").casefold().split()
    found = (gift for gift in listed if all(_matches(gift, word) for word in words))
    return render_template(
        "editor/_gifts.html",
        gifts=sorted(found, key=ORDERS.get(asked.get("order", ""), ORDERS["cheap"])),
        slot_of={slot.gift: slot.id for slot in stored.card.slots},
        slot=asked.get("slot"),
        namesakes=namesakes(listed),
        refreshed=refreshed,
    )


@bp.get("/pictures")
def pictures() -> dict[str, str]:
    """They are fetched in the background after a refresh, and the open picker asks for them as they come."""
    listed = part(Shows).edited.gift_list.view.values()
    return {str(gift.id): picture_url(gift.picture) for gift in listed if gift.picture}


@bp.post("/refresh")
def refresh() -> Response:
    try:
        fetched = part(LiveLink).link.fetch_gift_list()
    except Refused as problem:
        return answer(problem.code, str(REFRESH_FAILED.get(problem.code, REFRESH_FAILED["failed"])), 409)
    show = part(Shows).edited

    def learn(batch: Batch) -> None:
        for gift in fetched:
            show.gift_list.learn(batch, gift)

    show.loop.call(learn)
    return make_response(gifts(refreshed=len(fetched)))


def _matches(gift: ListedGift, word: str) -> bool:
    return word in gift.name.casefold() or word in (str(gift.diamonds), str(gift.id))
