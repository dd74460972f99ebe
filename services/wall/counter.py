"""The wall's one counter. For every input: apply the rule, journal the step, store the facts and tell its listeners."""

from collections.abc import Iterable

from msgspec.structs import replace
from sqlalchemy import Connection

from games.wall import comments, earnings, edits, gifts, rounds, routing, scores
from games.wall.card import Card
from games.wall.checks import check
from games.wall.standing import standing_of
from games.wall.state import Corrected, CountedAsZero, Fact, Gift, Live, LiveForgotten, Press, Settled, Wall
from runtime.listeners import Listeners
from runtime.service import Batch, Service
from services.hosts.roster import Roster, unless_deleted
from services.live import odd_gifts
from services.live.events import Comment, GiftMessage, LiveBegan, LiveEnded
from services.live.gift_list import GiftList
from services.live.lives import Lives
from services.wall import journal
from services.wall.card_step import CardStep
from services.wall.cards import Cards
from services.wall.facts import store_fact
from services.wall.gift_messages import gift_in
from services.wall.views import Layout, WallView, layout_of
from storage.documents import Document
from storage.hosts.roster import Host
from storage.live.odd_gifts import add_odd_gift
from storage.reports import totals
from storage.wall import history, memory
from storage.wall.cards import StoredCard
from storage.wall.history import Entry

WALL_TOPIC = "wall"
FEED_LENGTH = 20
MAX_UNPRICED = 20
_UNPRICED = Document("unpriced_gifts", tuple[int, ...])


class Counter(Service):
    view: WallView

    def __init__(self, lives: Lives, roster: Roster, gift_list: GiftList, cards: Cards) -> None:
        self._lives, self._roster, self._gift_list, self._cards = lives, roster, gift_list, cards
        self.facts: Listeners[Fact] = Listeners()
        self.wall = Wall()  # The loop's own. Other threads read `view`.
        self._unpriced: tuple[int, ...] = ()
        self._feed: tuple[Entry, ...] = ()
        self._layout: Layout | None = None
        self._layout_sources: object = None
        self._repaint_at: int | None = None
        self._first_new_entry: int | None = None
        self._unsaved = self._unpublished = self._feed_is_stale = False

    def put_card_step(self, batch: Batch, step: CardStep) -> None:
        stored = self._cards.working.get(step.card_id)
        earlier = stored.card if stored else None
        card, accounts = step.card(earlier), step.accounts()
        check(card, earlier)
        edits.check_for_air(self.wall, card)
        ids = {}
        for name, account in accounts.items():
            host = self._roster.linked(name, account)
            self._roster.store(batch, host)
            ids[name] = host.id
        self.put_on_air(batch, replace(card, slots=tuple(replace(s, host=ids.get(s.host or "")) for s in card.slots)))

    def put_on_air(self, batch: Batch, card: Card) -> None:
        """Stores it too. If that card is showing already, it is edited in place."""
        linked = self._with_accounts(card)
        if linked != self.wall.card:
            edits.put_on_air(self.wall, linked, batch.now)
            self._record(batch, "card", journal.card_keys(linked))
        self._cards.store(batch, StoredCard(linked))

    def restore_slot(self, batch: Batch, id: str) -> None:
        """Undo the removal of a slot from the card on air."""
        card = self._with_accounts(edits.with_slot_restored(self.wall, id))
        if host := self.wall.removed[id].slot.host:
            unless_deleted(self._roster.working[host])
        edits.put_on_air(self.wall, card, batch.now, restored=id)
        self._record(batch, "restore_slot", {"slot": id})
        self._cards.store(batch, StoredCard(card))

    def put_host_step(self, batch: Batch, name: str, account: str | None) -> None:
        self.store_host(batch, self._roster.linked(name, account))

    def store_host(self, batch: Batch, host: Host) -> None:
        earlier = self._roster.working.get(host.id)
        self._roster.store(batch, host)
        if host.account != (earlier.account if earlier else None):
            self._record(batch, "host", journal.host_keys(host))
        if self.wall.card:
            self.put_on_air(batch, self.wall.card)

    def control(self, batch: Batch, action: str, slot: str | None = None, seconds: float | None = None) -> None:
        press = Press(action, slot, seconds)
        rounds.control(self.wall, press, batch.now)
        self._record(batch, action, journal.press_keys(press))

    def hear_comment(self, batch: Batch, comment: Comment) -> None:
        hosts = self._roster.working
        if slot := comments.slot_named(self.wall, comment.text, lambda id: hosts[id].name):
            self.pick_by_comment(batch, comment.viewer.id, slot.id)

    def pick_by_comment(self, batch: Batch, viewer: str, slot_id: str) -> None:
        """The log gets the host and the slot, never the viewer's own words."""
        for slot in comments.slots_to_name(self.wall) if self.wall.live_on else ():
            if slot.id == slot_id and routing.pick(self.wall, viewer, slot, memory.choice_of(batch.db, viewer)):
                self._record(batch, "chat", {"viewer": viewer, "text": slot.host, "picked": slot.id})

    def note_correction(self, batch: Batch, corrected: Corrected) -> None:
        if self.wall.live and self.wall.live.number == corrected.live:
            earnings.move(self.wall.live, corrected.before, corrected.after)
            self._feed_is_stale = True
        self.wall.facts.append(corrected)
        self._store_facts(batch)

    def begin_live(self, batch: Batch, event: LiveBegan) -> None:
        live, opening = self._lives.on, []
        assert live, "`Lives` hears it first."
        if self._live_number != live.number:
            if self.wall.live_on:
                self.end_live(batch, LiveEnded())
            opening = journal.opening_steps(batch.db, self.wall, self._roster.working.values(), batch.now)
            memory.forget_live(batch.db)
            self._set_unpriced(batch, ())
            self._feed_is_stale = True
        rounds.begin_live(self.wall, Live(live.number, live.owner, earlier_end=live.earlier_end), batch.now)
        for at, do, keys in opening:
            history.add_step(batch.db, live.number, at, do, keys)
        self._record(batch, "live", {"room": event.room, "owner": event.owner.id if event.owner else None})

    def end_live(self, batch: Batch, event: LiveEnded) -> None:
        rounds.end_live(self.wall, batch.now)
        self._record(batch, "live_end", {})

    def forget_live(self, batch: Batch) -> None:
        """The most recent live, which has ended, is being deleted."""
        if live := self.wall.live:
            self.wall.live, self._feed = Live(live.number, on=False), ()
            memory.forget_live(batch.db)
            self._set_unpriced(batch, ())
            self.wall.facts.append(LiveForgotten())
            self._store_facts(batch)

    def receive(self, batch: Batch, gift: Gift) -> None:
        known = memory.recall(batch.db, self.wall, gift, self._roster.sole_holder(gift.to))
        live = gifts.check(self.wall, gift, known)
        if gifts.belongs_to_earlier_live(live, gift):
            return  # Not journalled either: this live's log is replayed without the earlier one.
        if memory.note_if_new(batch.db, gift):
            gifts.receive(self.wall, live, gift, known, batch.now)
        self._record(batch, "gift", journal.gift_keys(gift))

    def receive_message(self, batch: Batch, message: GiftMessage) -> None:
        live = self._lives.on
        if (gift := gift_in(message, self._gift_list, live)) is None:
            return
        self.receive(batch, gift)
        if gift.labels.flags and live:
            add_odd_gift(batch.db, batch.now, odd_gifts.needed_fields(message, live, gift.labels.flags))
        is_unpriced = message.details is None and message.gift not in self._gift_list.working
        if is_unpriced and message.gift not in self._unpriced:
            self._set_unpriced(batch, (*self._unpriced, message.gift)[-MAX_UNPRICED:])

    def picks(self, batch: Batch) -> dict[str, str]:
        slots = {tally.slot_key: id for id, tally in self.wall.tallies.items()}
        return {
            viewer: slots[slot_key]
            for viewer, slot_key in memory.slot_keys_picked(batch.db).items()
            if slot_key in slots
        }

    def load(self, db: Connection) -> None:
        self.wall = memory.load_wall(db)
        self._unpriced = _UNPRICED.read(db) or ()
        self._read_feed(db)
        self._unsaved, self._unpublished, self._first_new_entry = False, True, None

    def due(self) -> int | None:
        due, repaint = rounds.next_due(self.wall), self._repaint_at
        return due if repaint is None else repaint if due is None else min(due, repaint)

    def advance(self, batch: Batch) -> None:
        counting_to = self.wall.round.duration  # A new turn changes it, and reports no fact.
        rounds.advance(self.wall, batch.now)
        self._repaint_at, self._unpublished = None, True
        if self.wall.facts or self.wall.round.duration != counting_to:
            self._store_facts(batch)

    def save(self, batch: Batch) -> None:
        if self._unsaved:
            memory.save_wall(batch.db, self.wall)
            self._unsaved = False
        if self._first_new_entry:
            totals.add_from(batch.db, self._first_new_entry)
            self._first_new_entry = None
        if self._feed_is_stale:
            self._read_feed(batch.db)

    def publish(self, now: int) -> Iterable[str]:
        card = self.wall.card
        sources = (card, self._roster.version, self._gift_list.version)
        if sources != self._layout_sources:
            self._layout_sources = sources
            self._layout = layout_of(card, self._roster.working, self._gift_list.working) if card else None
        elif not self._unpublished:
            return ()
        self._unpublished = False
        self._repaint_at = scores.next_decay(self.wall, now)
        self.view = WallView(standing_of(self.wall, now), self._layout, self._feed, self._unpriced)
        return [WALL_TOPIC]

    @property
    def _live_number(self) -> int | None:
        return self.wall.live.number if self.wall.live else None

    def _with_accounts(self, card: Card) -> Card:
        hosts = self._roster.working
        slots = (replace(slot, account=hosts[slot.host].account if slot.host else None) for slot in card.slots)
        return replace(card, slots=tuple(slots))

    def _record(self, batch: Batch, do: str, keys: journal.Keys) -> None:
        journal.add_step(batch.db, self.wall, (batch.now, do, keys))
        self._store_facts(batch)

    def _store_facts(self, batch: Batch) -> None:
        """Listeners hear only once all are stored, so that they may call the counter in turn."""
        facts, self.wall.facts = self.wall.facts, []
        self._unsaved = self._unpublished = True
        facts = [store_fact(batch.db, fact, self._roster.working) for fact in facts]
        for fact in facts:
            if isinstance(fact, Settled):
                self._first_new_entry = self._first_new_entry or fact.row
            self._feed_is_stale |= isinstance(fact, Settled | CountedAsZero)
        for fact in facts:
            self.facts.tell(batch, fact)

    def _read_feed(self, db: Connection) -> None:
        self._feed = history.latest_entries(db, self._live_number or 0, FEED_LENGTH)
        self._feed_is_stale = False

    def _set_unpriced(self, batch: Batch, unpriced: tuple[int, ...]) -> None:
        self._unpriced = unpriced
        _UNPRICED.write(batch.db, unpriced)
