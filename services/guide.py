"""The first-start guide: whether it is due, and the ready-made card and test gift that it offers."""

import secrets
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import Refused
from games.wall.card import Card
from games.wall.checks import check
from games.wall.kinds import KINDS
from runtime.service import Batch
from services.live.link import LiveLink
from services.show.rehearsal import Rehearsal
from services.show.shows import Shows
from services.stored_value import StoredValue
from services.wall.card_slots import new_card, with_hosts
from storage.hosts.roster import Host
from storage.live.gifts import ListedGift

TEST_GIFT_TIMES = 5


class Progress(Struct, frozen=True):
    state: Literal["new", "begun", "closed"] = "new"
    handle: str | None = None  # Followed only at the end: a live that began meanwhile would forbid the rehearsal.
    card: str | None = None  # The ready-made one, which choosing again replaces.


class Guide(StoredValue[Progress]):
    def __init__(self, shows: Shows, link: LiveLink, rehearsal: Rehearsal, parse_handle: Callable[[str], str]) -> None:
        self._shows, self._show, self._link, self._rehearsal = shows, shows.edited, link, rehearsal
        self._parse_handle = parse_handle
        super().__init__(self._show.loop, "guide", Progress())

    @property
    def is_due(self) -> bool:
        """Someone who has set anything up by themselves is left alone. Damaged data only looks empty."""
        show = self._show
        if show.lives.is_on or show.world.database.damaged:
            return False
        is_untouched = not (show.roster.view or show.cards.view or self._link.view.handle)
        return self.view.state == "begun" or (self.view.state == "new" and is_untouched)

    def begin(self) -> None:
        if self.is_due and self.view.state == "new":
            self._show.loop.call(lambda batch: self._note(batch, state="begun"))

    def name_account(self, typed: str) -> None:
        handle = self._parse_handle(typed)
        self._show.loop.call(lambda batch: self._note(batch, state="begun", handle=handle))

    def put_ready_card_on_air(self, kind: str, name: str) -> None:
        def put(batch: Batch) -> None:
            show, earlier = self._show, self.working.card
            if show.lives.on or show.counter.wall.round.is_open:
                raise Refused("show_is_on")
            card = ready_card(kind, name, show.roster.present, show.gift_list.working.values())
            show.counter.put_on_air(batch, card)
            if earlier in show.cards.working:
                show.cards.delete(batch, earlier)
            self._note(batch, state="begun", card=card.id)

        self._show.loop.call(put)

    def send_test_gift(self) -> None:
        if self._shows.on_air.view.standing.state != "running":
            self._rehearsal.stop()
        self._rehearsal.start()
        crowd, show = self._rehearsal.crowd, self._shows.on_air
        if crowd and (card := show.view.standing.card):
            sticker = next((slot.gift for slot in card.slots if slot.gift), next(iter(show.gift_list.view)))
            self._rehearsal.send(crowd.viewers[0].id, sticker, TEST_GIFT_TIMES, None)

    def close(self) -> None:
        """Finished or skipped."""
        handle = self.view.handle
        self._rehearsal.stop()
        self._show.loop.call(lambda batch: self._note(batch, state="closed", handle=None, card=None))
        if handle and not self._shows.is_demo and self._link.view.status.connection == "off":
            self._link.connect(handle)

    def _note(self, batch: Batch, **changes: object) -> None:
        self.store(batch, replace(self.working, **changes))


def hosts_needed(kind: str) -> int:
    return max(1, KINDS[kind].min_slots, len(KINDS[kind].sides))


def ready_card(kind: str, name: str, hosts: list[Host], gifts: Iterable[ListedGift]) -> Card:
    """A slot for each host, or for one a side. The stickers that we choose cost the same, so that it is fair."""
    rules = KINDS[kind]
    if len(hosts) < hosts_needed(kind):
        raise Refused("more_hosts_needed", least=hosts_needed(kind))
    card = with_hosts(new_card(kind, secrets.token_hex(5), name), hosts[: len(rules.sides) or None])
    cheapest = (gift.id for gift in gifts if gift.diamonds == 1 and gift.combo and rules.uses_stickers)
    free = (id for id in cheapest if all(slot.gift != id for slot in card.slots))
    slots = tuple(replace(slot, gift=slot.gift or next(free, None)) for slot in card.slots)
    check(ready := replace(card, slots=slots, how_to=True))
    return ready
