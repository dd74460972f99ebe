"""The owner's cards: start one as a draft, keep it on Beranda, change it, copy it, put it on air, delete it."""

import re
import secrets
from collections.abc import Sequence
from itertools import count

import regex
from msgspec.structs import replace

from games.refusal import Refused
from games.wall.card import Card
from games.wall.checks import check
from runtime.service import Batch
from services.show.shows import EditedShow
from services.wall.card_changes import MAX_CARD_NAME, Change, Edit, Keep, RemoveSlot, RestoreSlot, SetSetting, apply
from services.wall.card_slots import has_slot, new_card, slot_of
from services.wall.cards import QUICK_PK, Removal
from storage.wall.cards import StoredCard

_COPY_NUMBER = re.compile(r" \(\d+\)$")


class CardLibrary:
    """Holds no state. Each method is one command on the show's loop, and refuses `no_such_card` for a wrong id."""

    def __init__(self, show: EditedShow) -> None:
        self._loop, self._cards, self._counter = show.loop, show.cards, show.counter
        self._roster, self._gift_list = show.roster, show.gift_list

    def put_on_air(self, id: str) -> None:
        """For the card already on air this changes nothing, so a second quick press is harmless."""

        def air(batch: Batch) -> None:
            card = self._kept(id)
            self._cards.note_leaving_air(batch, self._counter.wall.card)
            self._counter.put_on_air(batch, card)

        self._loop.call(air)

    def move(self, id: str, place: int) -> None:
        """To this place in the night's order, from 0."""

        def move(batch: Batch) -> None:
            ids = [other for other in self._in_order() if other != id]
            ids.insert(max(0, min(place, len(ids))), self._kept(id).id)
            self._cards.put_last(batch, ids)

        self._loop.call(move)

    def put_first(self, ids: Sequence[str]) -> None:
        """The night begins with these. The others follow as they were."""

        def reorder(batch: Batch) -> None:
            first = [self._kept(id).id for id in ids]
            self._cards.put_last(batch, list(dict.fromkeys([*first, *self._in_order()])))

        self._loop.call(reorder)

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
        if isinstance(change, RestoreSlot):
            self._loop.call(lambda batch: self._restore(batch, self._stored(id), change.slot))
        else:
            self._loop.call(lambda batch: self._edit(batch, self._stored(id), change))

    def _edit(self, batch: Batch, stored: StoredCard, change: Edit) -> None:
        earlier = stored.card
        cards = [*filter(None, [self._counter.wall.card]), *(one.card for one in self._cards.working.values())]
        card, new_host = apply(change, earlier, self._roster, self._gift_list.working, cards)
        check(card, earlier)
        on_air = self._is_on_air(earlier)
        ends_round = on_air and card.mode != earlier.mode and self._counter.wall.round.is_open
        if ends_round and not (isinstance(change, SetSetting) and change.confirmed):
            raise Refused("confirm_first")
        if new_host:
            self._counter.store_host(batch, new_host)
        self._store(batch, StoredCard(card, draft=stored.draft and not isinstance(change, Keep)))
        if isinstance(change, Keep) and stored.draft:
            self._cards.put_last(batch, [card.id])
        if isinstance(change, RemoveSlot) and has_slot(earlier, change.slot):
            slot = slot_of(earlier, change.slot)
            self._cards.note_removal(Removal(card.id, slot, earlier.slots.index(slot)))

    def _restore(self, batch: Batch, stored: StoredCard, id: str) -> None:
        card, removed = stored.card, self._counter.wall.removed
        if has_slot(card, id):
            return
        with_votes = self._is_on_air(card) and id in removed
        removals = [one for one in self._cards.removals if (one.card, one.slot.id) == (card.id, id)]
        if not (with_votes or removals):
            raise Refused("cannot_restore")
        slot = removed[id].slot if with_votes else removals[-1].slot
        if slot.gift is not None and any(other.gift == slot.gift for other in card.slots):
            raise Refused("gift_in_use", cause="restored")
        if with_votes:
            self._counter.restore_slot(batch, id)
            return
        if slot.host and self._roster.working[slot.host].deleted:
            raise Refused("no_such_host")
        place = removals[-1].place
        restored = replace(card, slots=(*card.slots[:place], slot, *card.slots[place:]))
        check(restored, card)
        self._store(batch, replace(stored, card=restored))

    def _store(self, batch: Batch, stored: StoredCard) -> None:
        if self._is_on_air(stored.card):
            self._counter.put_on_air(batch, stored.card)
        else:
            self._cards.store(batch, stored)

    def _in_order(self) -> list[str]:
        return [id for id, stored in self._cards.working.items() if not stored.draft and id != QUICK_PK]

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
        names = (name if n == 1 else _numbered(stem, n) for n in count(1))
        return next(name for name in names if name not in taken)


def _numbered(stem: str, number: int) -> str:
    ending = f" ({number})"
    return "".join(regex.findall(r"\X", stem)[: MAX_CARD_NAME - len(ending)]).rstrip() + ending


def _new_id() -> str:
    return secrets.token_hex(5)
