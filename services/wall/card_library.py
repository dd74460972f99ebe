"""The owner's cards: start one as a draft, keep it on Beranda, change it, copy it, put it on air, delete it."""

import re
import secrets
from itertools import count

from msgspec.structs import replace

from games.refusal import Refused
from games.wall.card import Card
from games.wall.checks import check
from runtime.service import Batch
from services.show.shows import EditedShow
from services.wall.card_changes import Change, Keep, SetSetting, apply, new_card
from storage.wall.cards import StoredCard

_COPY_NUMBER = re.compile(r" \(\d+\)$")


class CardLibrary:
    """Holds no state. Each method is one command on the show's loop, and refuses `no_such_card` for a wrong id."""

    def __init__(self, show: EditedShow) -> None:
        self._loop, self._cards, self._counter = show.loop, show.cards, show.counter
        self._roster, self._gift_list = show.roster, show.gift_list

    def put_on_air(self, id: str) -> None:
        """For the card already on air this changes nothing, so a second quick press is harmless."""
        self._loop.call(lambda batch: self._counter.put_on_air(batch, self._kept(id)))

    def open_draft(self, kind: str, name: str) -> str:
        """The id of this kind's one draft, which is made now if there is none."""

        def open_(batch: Batch) -> str:
            drafts = {stored.card.kind: id for id, stored in self._cards.working.items() if stored.draft}
            if kind in drafts:
                return drafts[kind]
            card = new_card(kind, _new_id(), self._unused_name(name))
            self._cards.store(batch, StoredCard(card, draft=True))
            return card.id

        return self._loop.call(open_)

    def duplicate(self, id: str) -> None:
        def copy(batch: Batch) -> None:
            card = self._kept(id)
            self._cards.store(batch, StoredCard(replace(card, id=_new_id(), name=self._unused_name(card.name))))

        self._loop.call(copy)

    def delete(self, id: str) -> None:
        def delete(batch: Batch) -> None:
            if self._is_on_air(self._stored(id).card):
                raise Refused("card_on_air")
            self._cards.delete(batch, id)

        self._loop.call(delete)

    def change(self, id: str, change: Change) -> None:
        """Applied to the card as it is now, so it never undoes what another tab or the API did meanwhile."""
        self._loop.call(lambda batch: self._change(batch, self._stored(id), change))

    def _change(self, batch: Batch, stored: StoredCard, change: Change) -> None:
        earlier = stored.card
        card, new_host = apply(change, earlier, self._roster, self._gift_list.working)
        check(card, earlier)
        on_air = self._is_on_air(earlier)
        ends_round = on_air and card.mode != earlier.mode and self._counter.wall.round.is_open
        if ends_round and not (isinstance(change, SetSetting) and change.confirmed):
            raise Refused("confirm_first")
        if new_host:
            self._counter.store_host(batch, new_host)
        if on_air:
            self._counter.put_on_air(batch, card)
        else:
            self._cards.store(batch, StoredCard(card, draft=stored.draft and not isinstance(change, Keep)))

    def _stored(self, id: str) -> StoredCard:
        if id not in self._cards.working:
            raise Refused("no_such_card")
        return self._cards.working[id]

    def _kept(self, id: str) -> Card:
        stored = self._stored(id)
        if stored.draft:
            raise Refused("no_such_card")
        return stored.card

    def _is_on_air(self, card: Card) -> bool:
        on_air = self._counter.wall.card
        return on_air is not None and on_air.id == card.id

    def _unused_name(self, name: str) -> str:
        taken = {stored.card.name for stored in self._cards.working.values()}
        stem = _COPY_NUMBER.sub("", name) if name in taken else name
        names = (name if n == 1 else f"{stem} ({n})" for n in count(1))
        return next(name for name in names if name not in taken)


def _new_id() -> str:
    return secrets.token_hex(5)
