"""From one part of the night to the next: Kartu berikutnya and PK cepat."""

from games.refusal import Refused
from games.wall.card import Card
from games.wall.checks import check
from runtime.service import Batch
from services.show.shows import Shows
from services.wall.cards import QUICK_PK
from services.wall.quick_pk import Pairing, first_quick_card, paired, pairing_of


class Changeovers:
    """Holds no state. Cards change in the edited show, and a rehearsal follows that."""

    def __init__(self, shows: Shows) -> None:
        self._shows, self._show, self._counter = shows, shows.edited, shows.edited.counter

    def next_card(self, start: bool, rounds_seen: int | None, debounce: int) -> None:
        def press(batch: Batch) -> None:
            card = self._show.cards.following(self._counter.wall.card, working=True)
            if card is None:
                raise Refused("no_next_card")
            self._counter.put_on_air(batch, card)

        self._show.press_once("next_card", press, None if self._shows.rehearsal else rounds_seen, debounce)
        if start:
            self._start()

    def quick_pk(self, pairing: Pairing, name: str, start: bool, may_end_round: int | None) -> None:
        """An open round is ended only if the owner was told so when `may_end_round` rounds had been saved."""
        rehearsal = self._shows.rehearsal

        def press(batch: Batch) -> None:
            wall, card = self._counter.wall, self._quick_card(pairing, name)
            is_on_air = wall.card and wall.card.id == QUICK_PK and pairing_of(wall.card) == pairing
            if is_on_air and wall.round.is_open and may_end_round != wall.rounds_saved:
                return  # The same press again.
            if wall.round.is_open and may_end_round != wall.rounds_saved and not rehearsal:
                raise Refused("round_began")
            if wall.card and wall.card.id == QUICK_PK:  # To the rules this is an edit, which would keep the votes.
                self._counter.control(batch, "reset")
            self._show.cards.note_leaving_air(batch, wall.card)
            self._counter.put_on_air(batch, card)

        self._show.loop.call(press)
        if rehearsal:
            rehearsal.control("reset")
        if start:
            self._start()

    def _quick_card(self, pairing: Pairing, name: str) -> Card:
        show, on_air = self._show, self._counter.wall.card
        stored = show.cards.working.get(QUICK_PK)
        card = stored.card if stored else first_quick_card(name, on_air)
        others = [*filter(None, [on_air]), *(one.card for one in show.cards.working.values() if not one.draft)]
        quick = paired(card, pairing, show.roster.working, others, show.gift_list.working)
        check(quick, card)
        return quick

    def _start(self) -> None:
        """An unlimited round needs no start, and a second press finds the round running."""
        show = self._shows.on_air

        def start(batch: Batch) -> None:
            wall = show.counter.wall
            if wall.card and wall.card.mode == "timed" and wall.round.state == "ready":
                show.counter.control(batch, "start")

        show.loop.call(start)
